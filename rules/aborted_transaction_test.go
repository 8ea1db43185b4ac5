package rules_test

import (
	"strings"
	"testing"
)

func TestAbortedTransaction(t *testing.T) {
	const (
		rejects = `tMysqlInput_1 -> tPostgresqlOutput_1 DIE_ON_ERROR=false -reject-> tFileOutputDelimited_1
		`
		load = `
			tPostgresqlConnection_1 -ok-> tMysqlInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true
			tPostgresqlRow_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=false QUERY="update runs set done = 1"
			tPostgresqlCommit_1 on=tPostgresqlConnection_1
		`
		afterLoad = load + `tMysqlInput_1 -ok-> tPostgresqlRow_1 -ok-> tPostgresqlCommit_1
		`
		existing = `
			tPostgresqlOutput_1 on=tPostgresqlConnection_1
			tPostgresqlConnection_1 -ok-> tMysqlInput_1 -ok-> tPostgresqlCommit_1 on=tPostgresqlConnection_1
		`
	)
	check(t, "aborted-transaction",
		fires("a reject link", rejects,
			`job/tPostgresqlOutput_1 @ DIE_ON_ERROR ~ of up to 10,000 rows ~ tick Use save point`),
		fires("a savepoint does nothing beside a batch", rejects+`tPostgresqlOutput_1 SAVE_POINT=true USE_BATCH_SIZE=true`,
			"job/tPostgresqlOutput_1 ~ untick Use Batch"),
		fires("on an existing connection", rejects+existing,
			`job/tPostgresqlOutput_1 ~ transaction of "tPostgresqlConnection_1"`),
		fires("Greenplum has no savepoint", strings.ReplaceAll(rejects+existing, "Postgresql", "Greenplum"),
			"job/tGreenplumOutput_1 ~ Delete the reject link"),
		quiet("a savepoint", rejects+`tPostgresqlOutput_1 SAVE_POINT=true`),
		quiet("Commit every 0", rejects+`tPostgresqlOutput_1 COMMIT_EVERY=0`),
		quiet("Commit every 1", rejects+`tPostgresqlOutput_1 COMMIT_EVERY=1`),
		quiet("auto-commit", rejects+existing+`tPostgresqlConnection_1 AUTO_COMMIT=true`),
		quiet("a commit after each row", rejects+existing+`tPostgresqlOutput_1 -> tPostgresqlCommit_2 on=tPostgresqlConnection_1 CLOSE=false`),
		quiet("the rejects fail the job", rejects+existing+`tFileOutputDelimited_1 -> tDie_1`),
		quiet("one row", rejects+`tMysqlInput_1 QUERY="select count(*) from t"`),
		quiet("MySQL", strings.ReplaceAll(rejects, "Postgresql", "Mysql")),
		quiet("no reject link", `tMysqlInput_1 -> tPostgresqlOutput_1 DIE_ON_ERROR=false`),
		fires("a statement after a load", afterLoad,
			"job/tPostgresqlRow_1 @ DIE_ON_ERROR ~ the commit discards"),
		fires("a DROP", afterLoad+`tPostgresqlRow_1 QUERY="drop table work"`,
			"job/tPostgresqlRow_1 ~ IF EXISTS"),
		quiet("the load is committed first", load+`tMysqlInput_1 -ok-> tPostgresqlCommit_2 on=tPostgresqlConnection_1 CLOSE=false -ok-> tPostgresqlRow_1 -ok-> tPostgresqlCommit_1`),
		quiet("never committed", afterLoad+`tPostgresqlCommit_1 off`),
		quiet("a later step throws", afterLoad+`tPostgresqlRow_1 -cok-> tPostgresqlRow_2 on=tPostgresqlConnection_1 DIE_ON_ERROR=true QUERY="delete from t"`),
		quiet("the error is tested", afterLoad+`tPostgresqlRow_1 -if(´globalMap.get("tPostgresqlRow_1_ERROR_MESSAGE") != null´)-> tWarn_1`),
		quiet("in an error branch", load+`tMysqlInput_1 -error-> tPostgresqlRow_1 -ok-> tPostgresqlCommit_1`),
		quiet("a statement on its own connection", `tPostgresqlRow_1 DIE_ON_ERROR=false QUERY="delete from t"`),
	)
	check(t, "aborted-transaction ignored-error", fires("it replaces ignored-error", afterLoad, "aborted-transaction:job/tPostgresqlRow_1"))
}
