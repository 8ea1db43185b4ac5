package rules_test

import (
	"strings"
	"testing"
)

func TestPartialLoad(t *testing.T) {
	const (
		load = `tOracleInput_1 -> tMysqlOutput_1 TABLE="stock"
		`
		whole = load + `
			tMysqlOutput_1 on=tMysqlConnection_1
			tMysqlConnection_1 -ok-> tOracleInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
		`
		inTurns = load + `
			tMysqlOutput_1 on=tMysqlConnection_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false
			tMysqlConnection_1 -ok-> tFileList_1 -iterate-> tOracleInput_1
		`
	)
	check(t, "partial-load",
		fires("committed in chunks", load+`tMysqlOutput_1 COMMIT_EVERY=500`,
			"job/tMysqlOutput_1 @ <node ~ table partly loaded, as it commits every 500 rows"),
		fires("auto-commit", whole+`tMysqlConnection_1 AUTO_COMMIT=true`,
			"job/tMysqlOutput_1 ~ under Auto Commit ~ Untick Auto Commit on"),
		fires("TRUNCATE commits by itself", whole+`tMysqlOutput_1 TABLE_ACTION=TRUNCATE`,
			"job/tMysqlOutput_1 ~ table empty, as ~ Clear table"),
		fires("emptied by an earlier statement", whole+`tPrejob_1 -cok-> tMysqlRow_1 QUERY="truncate table stock"`,
			`job/tMysqlOutput_1 ~ "tMysqlRow_1" ~ with DELETE`),
		quiet("committed in each turn", inTurns),
		fires("emptied, and then committed in each turn", inTurns+`tMysqlConnection_1 -cok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="delete from stock"`,
			`job/tMysqlOutput_1 ~ Commit "tMysqlConnection_1" only once`),
		fires("emptied under a computed name", whole+`
			tMysqlOutput_1 TABLE=context.table
			tPrejob_1 -cok-> tMysqlRow_1 QUERY=´"TRUNCATE TABLE " + context.table´`,
			"job/tMysqlOutput_1 ~ with DELETE"),
		quiet("a work table", load+`
			tMysqlOutput_1 TABLE_ACTION=TRUNCATE
			tOracleInput_1 -ok-> tMysqlInput_1 QUERY="select * from stock" -> tFileOutputDelimited_1`),
		quiet("a work table with a computed name", load+`
			tMysqlOutput_1 TABLE_ACTION=TRUNCATE TABLE=´"work_" + context.user´
			tOracleInput_1 -ok-> tMysqlRow_1 QUERY=´"insert into stock select * from " + context.schema + ".work_" + context.user´`),
		fires("another computed table is read", load+`
			tMysqlOutput_1 TABLE_ACTION=TRUNCATE TABLE=´"work_" + context.user´
			tOracleInput_1 -ok-> tMysqlRow_1 QUERY=´"insert into stock select * from old_" + context.user´`,
			"job/tMysqlOutput_1"),
		quiet("no table yet", load+`tMysqlOutput_1 TABLE=""`),
		quiet("an output with no commit interval", `tOracleInput_1 -> tSnowflakeOutput_1 tcomp`),
		fires("Snowflake commits the emptying with its first batch", strings.ReplaceAll(whole+`
			tMysqlConnection_1 AUTO_COMMIT=false
			tMysqlOutput_1 TABLE_ACTION=CLEAR`, "Mysql", "Snowflake"),
			"job/tSnowflakeOutput_1 ~ table empty ~ Load a staging table"),
		fires("one transaction on PostgreSQL needs Die on error", `tOracleInput_1 -> tPostgresqlOutput_1`,
			"job/tPostgresqlOutput_1 ~ Every writer on that connection then needs Die on error"),
		fires("Auto Commit is set at run time, and nothing commits", load+`
			tMysqlOutput_1 on=tMysqlConnection_1 EXTENDINSERT=false
			tMysqlConnection_1 AUTO_COMMIT=context.auto -ok-> tOracleInput_1`,
			"job/tMysqlOutput_1 ~ partly loaded"),
		quiet("a missing connection", load+`tMysqlOutput_1 on=tMysqlConnection_9`),
		quiet("cleared in one transaction", whole+`tMysqlOutput_1 TABLE_ACTION=CLEAR`),
		quiet("PostgreSQL rolls a TRUNCATE back", strings.ReplaceAll(whole+`tMysqlOutput_1 TABLE_ACTION=TRUNCATE`, "Mysql", "Postgresql")),
		quiet("an upsert", load+`tMysqlOutput_1 DATA_ACTION=INSERT_OR_UPDATE`),
		quiet("typed-in rows", `tFixedFlowInput_1 -> tMysqlOutput_1`),
		quiet("rejects", `tFileInputDelimited_1 DIE_ON_ERROR=false -reject-> tMysqlOutput_1`),
		quiet("a file", `tOracleInput_1 -> tFileOutputDelimited_1`),
	)
}
