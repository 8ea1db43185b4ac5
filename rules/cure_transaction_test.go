package rules_test

import (
	"slices"

	"tlint/flow"
	"tlint/solver"
	"tlint/talend"
)

func writesAfterClose(s solved) bool {
	connection := s.node("tMysqlOutput_1").Connection
	for _, closer := range connection.Closers() {
		if slices.Contains(slices.Collect(connection.WritersAfter(closer)), s.node("tMysqlOutput_1")) {
			return true
		}
	}
	return s.Solver.ForConnection(connection).IsAlwaysClosedAt(s.node("tMysqlOutput_1"))
}

// losesLogRow holds if the load can fail and leave nothing in the table of tMysqlOutput_2.
func losesLogRow(s solved) bool {
	return s.left("tMysqlOutput_2", s.throws("tMysqlOutput_1")) == solver.Untouched
}

func rollsBackNothing(s solved) bool {
	return slices.ContainsFunc(s.job.Connections, func(connection *flow.Connection) bool {
		outcome := s.Solver.ForConnection(connection).Outcome(s.throws("tOracleInput_1"))
		return outcome.RollsBack && outcome.Fates&solver.RolledBack == 0
	})
}

func needsTransactionUnderAutoCommit(s solved) bool {
	connection := s.job.Connections[0]
	needsOne := len(connection.Commits)+len(connection.Rollbacks) > 0 || slices.ContainsFunc(connection.Writers, (*flow.Node).ReturnsToSavepoint)
	return needsOne && connection.AutoCommit == talend.On
}

const (
	loadsMysql = `tOracleInput_1 -> tMysqlOutput_1 TABLE="t" DIE_ON_ERROR=true
		`
	onConnection = `
		tPrejob_1 -cok-> tMysqlConnection_1
		tMysqlOutput_1 on=tMysqlConnection_1
		`
	commitsLoad = `tOracleInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
		`
	inOneTransaction = onConnection + commitsLoad
	rollsBackLoad    = `tOracleInput_1 -error-> tMysqlRollback_1 on=tMysqlConnection_1 -ok-> tDie_1
		`
	logsApart = `tMysqlConnection_1 -ok-> tMysqlConnection_2 AUTO_COMMIT=true
		tMysqlOutput_2 on=tMysqlConnection_2`
	sharesWithChild = `defaults tMysqlConnection USE_SHARED_CONNECTION=true SHARED_CONNECTION_NAME="dw"
		tRunJob_1 runs=child -ok-> ` + loadsMysql + onConnection
)

var transactionCures = []cureCase{
	{rule: "uncommitted-write", name: "no commit", sketch: loadsMysql + onConnection,
		harm: neverCommitted("tMysqlOutput_1"), cures: []cure{
			adding("after the last write, with OnSubjobOk", commitsLoad),
			adding("tick Auto Commit on it if a partial load is acceptable", "tMysqlConnection_1 AUTO_COMMIT=true"),
		}},
	{rule: "uncommitted-write", name: "the last batch", sketch: loadsMysql + onConnection + `tMysqlOutput_1 EXTENDINSERT=true
		tOracleInput_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false`,
		harm: neverCommitted("tMysqlOutput_1"), cures: []cure{
			swapping(`with OnSubjobOk from "tOracleInput_1"`, "tOracleInput_1 -cok->", "tOracleInput_1 -ok->"),
		}},
	{rule: "uncommitted-write", name: "closed first", sketch: loadsMysql + onConnection + `
		tOracleInput_1 -ok-> tMysqlClose_1 on=tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`,
		harm: neverCommitted("tMysqlOutput_1"), cures: []cure{
			swapping("Link the commit first", "tMysqlClose_1", "tMysqlCommit_1", "tMysqlCommit_1", "tMysqlClose_1"),
		}},
	{rule: "uncommitted-write", name: "rolled back first", sketch: loadsMysql + onConnection + `
		tOracleInput_1 -ok-> tMysqlRollback_1 on=tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`,
		harm: either(neverCommitted("tMysqlOutput_1"), exitsZero("tOracleInput_1")), cures: []cure{
			swapping("only from an error link, and end that branch in a tDie", "-ok-> tMysqlRollback_1 on=tMysqlConnection_1", "").and(rollsBackLoad),
		}},
	{rule: "uncommitted-write", name: "a child turns Auto Commit off", sketch: sharesWithChild + `tMysqlConnection_1 AUTO_COMMIT=true
		job child
		tMysqlConnection_1 AUTO_COMMIT=false`,
		harm: neverCommitted("tMysqlOutput_1"), cures: []cure{
			adding("Tick Auto Commit on that connection in the child too", "tMysqlConnection_1 AUTO_COMMIT=true"),
			swapping("link a tDBCommit after the last write", "job child", commitsLoad+"job child"),
		}},
	{rule: "uncommitted-write", name: "in an error branch", sketch: loadsMysql + inOneTransaction + `
		tOracleInput_1 -error-> tFixedFlowInput_1 -> tMysqlOutput_2 on=tMysqlConnection_1`,
		harm: either(losesLogRow, leftUnfinished("tMysqlOutput_1", "tOracleInput_1")), cures: []cure{
			adding("a connection of its own with Auto Commit on", logsApart),
			swapping("roll back first, then write and commit", "-error->", "-error-> tMysqlRollback_1 on=tMysqlConnection_1 CLOSE=false -ok->").
				and("tFixedFlowInput_1 -ok-> tMysqlCommit_2 on=tMysqlConnection_1"),
		}},

	{rule: "commit-after-failure", name: "under tPostjob", sketch: loadsMysql + onConnection + "tPostjob_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1",
		harm: either(leftUnfinished("tMysqlOutput_1", "tOracleInput_1"), exitsZero("tOracleInput_1")), cures: []cure{
			swapping("Commit with OnSubjobOk after the last write. On error, roll back and end in a tDie", "tPostjob_1 -cok->", "tOracleInput_1 -ok->").and(rollsBackLoad),
			swapping("only close under tPostjob", "tMysqlCommit_1", "tMysqlClose_1").and(commitsLoad + rollsBackLoad),
		}},
	{rule: "commit-after-failure", name: "for the log", sketch: loadsMysql + inOneTransaction + `
		tLogCatcher_1 -> tMysqlOutput_2 on=tMysqlConnection_1 -cok-> tMysqlCommit_2 on=tMysqlConnection_1`,
		harm: either(leftUnfinished("tMysqlOutput_1", "tOracleInput_1"), losesLogRow), cures: []cure{
			swapping("Give error logging a connection of its own with Auto Commit on", "-cok-> tMysqlCommit_2 on=tMysqlConnection_1", "").and(logsApart),
		}},

	{rule: "connection-used-after-close", name: "an early commit", sketch: loadsMysql + onConnection + "tMysqlCommit_2 on=tMysqlConnection_1 CLOSE=true -ok-> tOracleInput_1",
		harm: writesAfterClose, cures: []cure{
			adding(`Untick Close Connection on "tMysqlCommit_2", and commit and close after the last write`, commitsLoad+"tMysqlCommit_2 CLOSE=false"),
			adding("close the connection under tPostjob", commitsLoad+`tMysqlCommit_1 CLOSE=false
				tMysqlCommit_2 CLOSE=false
				tPostjob_1 -cok-> tMysqlClose_1 on=tMysqlConnection_1`),
		}},
	{rule: "connection-used-after-close", name: "on a row link", sketch: loadsMysql + onConnection + "tMysqlOutput_1 -> tMysqlCommit_1 on=tMysqlConnection_1",
		harm: writesAfterClose, cures: []cure{
			swapping("Start a commit with OnSubjobOk, not a row link", "tMysqlOutput_1 ->", "tOracleInput_1 -ok->"),
		}},
	{rule: "connection-used-after-close", name: "an early close", sketch: loadsMysql + inOneTransaction + "tMysqlClose_1 on=tMysqlConnection_1 -ok-> tOracleInput_1",
		harm: writesAfterClose, cures: []cure{
			swapping("after the last write and its commit", "-ok-> tOracleInput_1", "").and("tMysqlCommit_1 -ok-> tMysqlClose_1"),
			swapping("or under tPostjob", "-ok-> tOracleInput_1", "").and("tPostjob_1 -cok-> tMysqlClose_1"),
		}},
	{rule: "connection-used-after-close", name: "a child closes it", sketch: sharesWithChild + commitsLoad + `job child
		tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=true`,
		harm: writesAfterClose, cures: []cure{
			adding("In the child, untick Close Connection", "tMysqlCommit_1 CLOSE=false"),
			swapping("open the connection again after", "runs=child -ok->", "runs=child -ok-> tMysqlConnection_2 -ok->",
				"tMysqlOutput_1 on=tMysqlConnection_1", "tMysqlOutput_1 on=tMysqlConnection_2",
				commitsLoad, "tOracleInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_2\n"),
		}},

	{rule: "log-shares-transaction", name: "a catcher", sketch: loadsMysql + inOneTransaction + "tLogCatcher_1 -> tMysqlOutput_2 on=tMysqlConnection_1",
		harm: losesLogRow, cures: []cure{
			adding(`Give "tMysqlOutput_2" a connection of its own with Auto Commit on`, logsApart),
			swapping(`Untick "Use an existing connection"`, "tMysqlOutput_2 on=tMysqlConnection_1", "tMysqlOutput_2"),
		}},

	{rule: "useless-rollback", name: "Auto Commit", sketch: loadsMysql + onConnection + rollsBackLoad + "tMysqlConnection_1 AUTO_COMMIT=true",
		harm: rollsBackNothing, cures: []cure{
			adding("and commit after the load", commitsLoad+"tMysqlConnection_1 AUTO_COMMIT=false"),
			swapping("delete the rollback", "tMysqlRollback_1 on=tMysqlConnection_1 -ok->", ""),
		}},
	{rule: "useless-rollback", name: "another connection", sketch: loadsMysql + inOneTransaction + rollsBackLoad + `
		tMysqlConnection_1 -ok-> tMysqlConnection_2
		tMysqlRollback_1 on=tMysqlConnection_2`,
		harm: rollsBackNothing, cures: []cure{
			adding("Choose the connection that the load uses", "tMysqlRollback_1 on=tMysqlConnection_1"),
		}},

	{rule: "partial-load", name: "committed in chunks", sketch: loadsMysql,
		harm: leftUnfinished("tMysqlOutput_1", "tOracleInput_1"), cures: []cure{
			adding("on one connection that has Auto Commit off and is committed once after the load", inOneTransaction),
		}},
	{rule: "partial-load", name: "TRUNCATE", sketch: loadsMysql + "tMysqlOutput_1 TABLE_ACTION=TRUNCATE",
		harm: leftUnfinished("tMysqlOutput_1", "tOracleInput_1"), cures: []cure{
			adding("and set Action on table to Clear table", inOneTransaction+"tMysqlOutput_1 TABLE_ACTION=CLEAR"),
		}},
	{rule: "partial-load", name: "emptied by a statement", sketch: `tMysqlRow_1 QUERY="truncate table t" -ok-> ` + loadsMysql,
		harm: leftUnfinished("tMysqlRow_1", "tOracleInput_1"), cures: []cure{
			adding("and empty the table with DELETE", inOneTransaction+`tMysqlRow_1 on=tMysqlConnection_1 QUERY="delete from t"`),
			swapping("load a staging table, and swap it in", `TABLE="t"`, `TABLE="staging"`, `tMysqlRow_1 QUERY="truncate table t" -ok-> `, "").
				and(`tOracleInput_1 -ok-> tMysqlRow_1 QUERY="rename table t to old, staging to t"`),
		}},

	{rule: "always-fails", name: "a commit", sketch: loadsMysql + inOneTransaction + "tMysqlConnection_1 AUTO_COMMIT=true",
		harm: needsTransactionUnderAutoCommit, cures: []cure{
			adding("Untick Auto Commit on", "tMysqlConnection_1 AUTO_COMMIT=false"),
			swapping("delete the commit", commitsLoad, ""),
		}},
	{rule: "always-fails", name: "a rollback", sketch: loadsMysql + onConnection + rollsBackLoad + "tMysqlConnection_1 AUTO_COMMIT=true",
		harm: needsTransactionUnderAutoCommit, cures: []cure{
			adding("and commit after the load, or", commitsLoad+"tMysqlConnection_1 AUTO_COMMIT=false"),
			swapping("delete the rollback", "tMysqlRollback_1 on=tMysqlConnection_1 -ok->", ""),
		}},
	{rule: "always-fails", name: "a save point", sketch: `
		tPostgresqlConnection_1 AUTO_COMMIT=true -ok-> tMysqlInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=false SAVE_POINT=true`,
		harm: either(needsTransactionUnderAutoCommit, losesGoodRows("tPostgresqlOutput_1")), cures: []cure{
			adding("Untick Use save point", "tPostgresqlOutput_1 SAVE_POINT=false"),
			swapping("Untick Auto Commit and commit after the load", "AUTO_COMMIT=true", "AUTO_COMMIT=false").
				and("tMysqlInput_1 -ok-> tPostgresqlCommit_1 on=tPostgresqlConnection_1"),
		}},
}
