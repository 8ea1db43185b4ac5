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

		// A table action commits only if it is DDL.
		then + `tFixedFlowInput_2 -> tMysqlOutput_2 @my TABLE_ACTION=CREATE`: solver.Committed,
		then + `tFixedFlowInput_2 -> tMysqlOutput_2 @my TABLE_ACTION=CLEAR`:  solver.StillPending,
		then + `tMysqlRow_1 QUERY="commit"`:                                  solver.StillPending,
		then + `tMysqlInput_1 @my QUERY=context.query`:                       solver.StillPending,
		// What tlint cannot read may commit.
		then + `tMysqlRow_1 @my QUERY=context.query`:                                                     solver.Committed | solver.StillPending,
		then + `unseen_1 joblet`:                                                                         solver.Committed | solver.StillPending,
		then + `tJava_1 CODE=´Pool.current().commit();´`:                                                 solver.Committed | solver.StillPending,
		then + `tJava_1 CODE=´Pool.current().rollback();´`:                                               solver.RolledBack | solver.StillPending,
		then + `tMysqlConnection_2 -ok-> tJava_1 CODE=´save(globalMap.get("conn_tMysqlConnection_2"));´`: solver.StillPending,
		// A child cannot reach a connection that is not shared.
		then + "tRunJob_1 runs=absent": solver.StillPending,
		// The first fate stands.
		then + "tMysqlCommit_1 @my CLOSE=false -ok-> tMysqlRow_1 @my QUERY=´\"delete from t\"´ -ok-> tMysqlRollback_1 @my": solver.Committed,
		// A write after a close is a fault of its own, and is followed as if that were mended.
		"tMysqlClose_1 @my -ok-> " + myLoad: solver.StillPending,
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

func TestWhatEachDatabaseCommitsByItself(t *testing.T) {
	const ddl = `Row_1 on=c_1 QUERY="create table t (a int)"`
	for _, test := range []struct {
		database, then string
		want           solver.WriteFate
	}{
		{"Oracle", "Close_1 on=c_1", solver.Committed},
		{"Oracle", "Rollback_1 on=c_1", solver.RolledBack},
		{"Oracle", ddl, solver.Committed},
		{"Postgresql", "Close_1 on=c_1", solver.LostOnClose},
		{"Postgresql", ddl, solver.StillPending},
		{"JDBC", ddl, solver.Committed | solver.StillPending}, // it may be any database
	} {
		job := jobOf(t, strings.ReplaceAll("c_1:tDBConnection AUTO_COMMIT=false -ok-> tFixedFlowInput_1 -> x_1:tDBOutput on=c_1\ntFixedFlowInput_1 -ok-> tDB"+test.then, "DB", test.database))
		if got := firstConnection(job).FatesOf(job.Node("x_1")); got != test.want {
			t.Errorf("%s %s: gives %04b, want %04b", test.database, test.then, got, test.want)
		}
	}
}

func TestFateOfRowsThatArePendingAtAFault(t *testing.T) {
	const (
		load    = openPg + "tFixedFlowInput_1 -> tPostgresqlOutput_1 @pg\ntFixedFlowInput_1 -ok-> "
		lenient = `tPostgresqlRow_1 @pg DIE_ON_ERROR=false QUERY="drop table old"`
	)
	for _, test := range []struct {
		sketch, fault string
		want          solver.WriteFate
		rollsBack     bool
	}{
		{load + lenient + " -ok-> tPostgresqlCommit_1 @pg", "tPostgresqlRow_1 skips its work", solver.LostOnCommit, false},
		{load + lenient + " -ok-> tPostgresqlClose_1 @pg", "tPostgresqlRow_1 skips its work", solver.LostOnClose, false},
		{load + "tJava_1 -error-> tPostgresqlRollback_1 @pg", "tJava_1 throws", solver.RolledBack, true},
		{load + "tPostgresqlCommit_1 @pg CLOSE=false -ok-> tJava_1 -error-> tPostgresqlRollback_1 @pg", "tJava_1 throws", 0, true},
		// Rows that come after the abort are refused, and so are lost too.
		{openPg + lenient + " -ok-> tFixedFlowInput_1 -> tPostgresqlOutput_1 @pg DIE_ON_ERROR=false -cok-> tPostgresqlCommit_1 @pg", "tPostgresqlRow_1 skips its work", solver.LostOnCommit, false},
	} {
		job := jobOf(t, shorthands+test.sketch)
		if got := firstConnection(job).Outcome(faultIn(job, test.fault)); got.Fates != test.want || got.RollsBack != test.rollsBack {
			t.Errorf("%s\ngives %05b and rolls back: %v, want %05b and %v", test.sketch, got.Fates, got.RollsBack, test.want, test.rollsBack)
		}
	}
}

func TestRowsMayBeCommittedIfAVariableSetsAutoCommit(t *testing.T) {
	job := jobOf(t, shorthands+"tMysqlConnection_1 AUTO_COMMIT=context.auto -ok-> "+myLoad)
	const want = solver.Committed | solver.StillPending
	if got := firstConnection(job).FatesOf(job.Node("tMysqlOutput_1")); got != want {
		t.Errorf("gives %04b, want %04b", got, want)
	}
}
