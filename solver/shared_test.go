package solver_test

import (
	"testing"

	"tlint/solver"
)

const (
	sharing = shorthands + "defaults tMysqlConnection AUTO_COMMIT=false USE_SHARED_CONNECTION=true SHARED_CONNECTION_NAME=\"dw\"\n" +
		"defaults tRunJob DIE_ON_CHILD_ERROR=true\ndefaults tMysqlCommit CLOSE=false\n"
	opens = "tMysqlConnection_1 -ok-> "
)

func TestFateOfRowsOnASharedConnection(t *testing.T) {
	const (
		load      = "job job\n" + opens + myLoad
		runsChild = load + "tFixedFlowInput_1 -ok-> tRunJob_1 runs=child\n"
		child     = "job child\n" + opens
		parent    = load + "job parent\n" + opens
		commit    = "tMysqlCommit_1 @my\n"
		either    = solver.Committed | solver.StillPending
	)
	for name, test := range map[string]struct {
		sketch string
		want   solver.WriteFate
	}{
		"a child commits":             {runsChild + child + commit, solver.Committed},
		"a child rolls back":          {runsChild + child + "tMysqlRollback_1 @my", solver.RolledBack},
		"a child sets Auto Commit":    {runsChild + "job child\ntMysqlConnection_1 AUTO_COMMIT=true", solver.Committed},
		"a grandchild commits":        {runsChild + "job child\ntRunJob_1 runs=leaf\njob leaf\n" + opens + commit, solver.Committed},
		"under another name":          {runsChild + child + commit + `tMysqlConnection_1 SHARED_CONNECTION_NAME="log"`, solver.StillPending},
		"under a computed name":       {runsChild + child + commit + "tMysqlConnection_1 SHARED_CONNECTION_NAME=context.name", either},
		"in another JVM":              {runsChild + "tRunJob_1 USE_INDEPENDENT_PROCESS=true\n" + child + commit, solver.StillPending},
		"a child that is absent":      {runsChild, either},
		"a child that calls back":     {runsChild + "job child\ntRunJob_1 runs=job", either},
		"a parent commits after":      {parent + "tRunJob_1 runs=job -ok-> " + commit, either},
		"a parent commits before":     {parent + "tMysqlCommit_1 @my -ok-> tRunJob_1 runs=job", solver.StillPending},
		"a parent in another JVM":     {parent + "tRunJob_1 runs=job USE_INDEPENDENT_PROCESS=true -ok-> " + commit, solver.StillPending},
		"a grandparent commits":       {parent + "tRunJob_1 runs=job\njob top\n" + opens + "tRunJob_1 runs=parent -ok-> " + commit, either},
		"a line of parents":           {parent + "tRunJob_1 runs=job\njob a\ntRunJob_1 runs=parent\njob b\ntRunJob_1 runs=a\njob c\ntRunJob_1 runs=b", solver.StillPending},
		"a rollback under the commit": {parent + "tRunJob_1 runs=job -ok-> tMysqlRollback_1 @my\njob top\n" + opens + "tRunJob_1 runs=parent -ok-> " + commit, solver.StillPending},

		"a child only opens it":            {runsChild + "job child\ntMysqlConnection_1", solver.StillPending},
		"a child closes it":                {runsChild + child + "tMysqlClose_1 @my", solver.LostOnClose},
		"a child does not share":           {runsChild + child + commit + "tMysqlConnection_1 USE_SHARED_CONNECTION=false", solver.StillPending},
		"a child commits on an error":      {runsChild + child + "tJava_1 -error-> " + commit, solver.StillPending},
		"a computed name, only opened":     {runsChild + "job child\ntMysqlConnection_1 SHARED_CONNECTION_NAME=context.name", solver.StillPending},
		"a computed name, Auto Commit":     {runsChild + "job child\ntMysqlConnection_1 SHARED_CONNECTION_NAME=context.name AUTO_COMMIT=true", either},
		"a second opener commits":          {load + "tFixedFlowInput_1 -ok-> tMysqlConnection_2 -ok-> tMysqlCommit_1 on=tMysqlConnection_2", solver.Committed},
		"only the parent shares":           {load + "tMysqlConnection_1 USE_SHARED_CONNECTION=false\njob parent\n" + opens + "tRunJob_1 runs=job -ok-> " + commit, solver.StillPending},
		"closed before the parent commits": {load + "tFixedFlowInput_1 -ok-> tMysqlClose_1 @my\njob parent\n" + opens + "tRunJob_1 runs=job -ok-> " + commit, solver.LostOnClose},
	} {
		job := jobOf(t, sharing+test.sketch)
		if got := firstConnection(job).FatesOf(job.Node("tMysqlOutput_1")); got != test.want {
			t.Errorf("%s: gives %04b, want %04b", name, got, test.want)
		}
	}
}

func TestAChildTurnsAutoCommitOff(t *testing.T) {
	for boxes, want := range map[[2]string]bool{{"true", "false"}: true, {"true", "true"}: false, {"false", "false"}: false} {
		job := jobOf(t, sharing+"tMysqlConnection_1 AUTO_COMMIT="+boxes[0]+" -ok-> tRunJob_1 runs=child\njob child\ntMysqlConnection_1 AUTO_COMMIT="+boxes[1])
		if got := firstConnection(job).TurnsAutoCommitOff(job.Node("tRunJob_1")); got != want {
			t.Errorf("Auto Commit %v in the parent and the child: %v, want %v", boxes, got, want)
		}
	}
}

func TestAChildClosesASharedConnection(t *testing.T) {
	for child, want := range map[string]bool{
		opens + "tMysqlClose_1 @my":                             true,
		opens + "tMysqlCommit_1 @my":                            false,
		opens + "tJava_1 -if(context.last)-> tMysqlClose_1 @my": false,
	} {
		job := jobOf(t, sharing+opens+"tRunJob_1 runs=child\njob child\n"+child)
		if got := firstConnection(job).IsClosedBy(job.Node("tRunJob_1")); got != want {
			t.Errorf("%s\ncloses it: %v, want %v", child, got, want)
		}
	}
}

func TestAChildDoesNotCloseWhatIsClosedAlready(t *testing.T) {
	job := jobOf(t, sharing+opens+"tMysqlClose_1 @my -ok-> tRunJob_1 runs=child\njob child\ntJava_1")
	if firstConnection(job).IsClosedBy(job.Node("tRunJob_1")) {
		t.Error("the child is taken to close it")
	}
}
