package solver_test

import (
	"slices"
	"strings"
	"testing"

	"tlint/flow"
	"tlint/solver"
)

func namesOf(nodes []*flow.Node) string {
	var names []string
	for _, node := range nodes {
		names = append(names, node.Name)
	}
	return strings.Join(names, " ")
}

func firstConnection(job *flow.Job) *solver.Solution {
	return new(solver.Solver).ForConnection(job.Connections[0])
}

const myLoad = "tFixedFlowInput_1 -> tMysqlOutput_1 @my\n"

func TestFateOfAWritersRows(t *testing.T) {
	const then = myLoad + "tFixedFlowInput_1 -ok-> "
	for text, want := range map[string]solver.WriteFate{
		myLoad:                      solver.StillPending,
		then + "tMysqlCommit_1 @my": solver.Committed,
		then + "tMysqlClose_1 @my -ok-> tMysqlCommit_1 @my":                                       solver.LostOnClose,
		then + "tMysqlRollback_1 @my CLOSE=false -ok-> tMysqlCommit_1 @my":                        solver.RolledBack,
		then + "tJava_1 -if(context.save)-> tMysqlCommit_1 @my":                                   solver.Committed | solver.StillPending,
		then + `tMysqlRow_1 @my QUERY="commit"`:                                                   solver.Committed,
		then + `tMysqlRow_1 @my QUERY="rollback"`:                                                 solver.RolledBack,
		then + `tMysqlRow_1 @my QUERY="create table t (a int)"`:                                   solver.Committed,
		then + `tMysqlRow_1 @my QUERY="call save()"`:                                              solver.Committed | solver.StillPending,
		then + `tMysqlRow_1 @my QUERY="select 1"`:                                                 solver.StillPending,
		then + `tJava_1 CODE=´save(globalMap.get("conn_tMysqlConnection_1"));´`:                   solver.Committed | solver.StillPending,
		myLoad + "tFixedFlowInput_1 -cok-> tMysqlCommit_1 @my CLOSE=false":                        solver.Committed,
		myLoad + "tFixedFlowInput_1 -cok-> tMysqlCommit_1 @my CLOSE=false\ntMysqlOutput_1 @batch": solver.StillPending,
		myLoad + "tMysqlOutput_1 @batch -cok-> tMysqlCommit_1 @my":                                solver.Committed,
	} {
		job := jobOf(t, shorthands+openMy+text)
		if got := firstConnection(job).FatesOf(job.Node("tMysqlOutput_1")); got != want {
			t.Errorf("%s\ngives %04b, want %04b", text, got, want)
		}
	}
}

func TestCommitsAfterAFailure(t *testing.T) {
	const load = myLoad + "tFixedFlowInput_1 -ok-> tJava_1 -ok-> tMysqlCommit_1 @my CLOSE=false\n"
	for text, want := range map[string]string{
		load: "",
		load + "tPostjob_1 -cok-> tMysqlCommit_2 @my CLOSE=false -ok-> tMysqlCommit_3 @my":               "tMysqlCommit_2",
		load + "tPostjob_1 -cok-> tMysqlCommit_2 @my\ntJava_1 -error-> tMysqlRollback_1 @my CLOSE=false": "",
	} {
		job := jobOf(t, shorthands+openMy+text)
		if got := namesOf(firstConnection(job).CommitsAfter(faultIn(job, "tJava_1 throws"))); got != want {
			t.Errorf("%s\ncommits at %q, want %q", text, got, want)
		}
	}
}

func TestWritesAfterAClose(t *testing.T) {
	for _, test := range []struct {
		sketch, writers string
		always          bool
	}{
		{"tMysqlCommit_1 @my -ok-> " + myLoad, "tMysqlOutput_1", true},
		{myLoad + "tFixedFlowInput_1 -ok-> tMysqlCommit_1 @my", "", false},
		{"tLoop_1 -iterate-> " + myLoad + "tMysqlOutput_1 -cok-> tMysqlCommit_1 @my", "tMysqlOutput_1", false},
	} {
		job := jobOf(t, shorthands+openMy+test.sketch)
		writers := namesOf(slices.Collect(job.Connections[0].WritersAfter(job.Node("tMysqlCommit_1"))))
		always := firstConnection(job).IsAlwaysClosedAt(job.Node("tMysqlOutput_1"))
		if writers != test.writers || always != test.always {
			t.Errorf("%s\ngives %q and %v, want %q and %v", test.sketch, writers, always, test.writers, test.always)
		}
	}
}

func TestSQLThatCommitsOrRollsBackMayDoEither(t *testing.T) {
	job := jobOf(t, shorthands+openMy+myLoad+`tFixedFlowInput_1 -ok-> tMysqlRow_1 @my QUERY="if @ok = 1 commit; else rollback;"`)
	const want = solver.Committed | solver.RolledBack
	if got := firstConnection(job).FatesOf(job.Node("tMysqlOutput_1")); got&want != want {
		t.Errorf("gives %04b, want at least %04b", got, want)
	}
}
