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
	)
	check(t, "partial-load",
		fires("committed in chunks", load+`tMysqlOutput_1 COMMIT_EVERY=500`,
			"job/tMysqlOutput_1 @ <node ~ table partly loaded, as it commits every 500 rows"),
		fires("auto-commit", whole+`tMysqlConnection_1 AUTO_COMMIT=true`,
			"job/tMysqlOutput_1 ~ under Auto Commit"),
		fires("TRUNCATE commits by itself", whole+`tMysqlOutput_1 TABLE_ACTION=TRUNCATE`,
			"job/tMysqlOutput_1 ~ table empty, as ~ Clear table"),
		fires("emptied by an earlier statement", whole+`tPrejob_1 -cok-> tMysqlRow_1 QUERY="truncate table stock"`,
			`job/tMysqlOutput_1 ~ "tMysqlRow_1" ~ with DELETE`),
		fires("committed in each turn", load+`
			tMysqlOutput_1 on=tMysqlConnection_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false
			tMysqlConnection_1 -ok-> tFileList_1 -iterate-> tOracleInput_1`,
			"job/tMysqlOutput_1 ~ a commit can run before"),
		quiet("cleared in one transaction", whole+`tMysqlOutput_1 TABLE_ACTION=CLEAR`),
		quiet("PostgreSQL rolls a TRUNCATE back", strings.ReplaceAll(whole+`tMysqlOutput_1 TABLE_ACTION=TRUNCATE`, "Mysql", "Postgresql")),
		quiet("an upsert", load+`tMysqlOutput_1 DATA_ACTION=INSERT_OR_UPDATE`),
		quiet("typed-in rows", `tFixedFlowInput_1 -> tMysqlOutput_1`),
		quiet("rejects", `tFileInputDelimited_1 DIE_ON_ERROR=false -reject-> tMysqlOutput_1`),
		quiet("a file", `tOracleInput_1 -> tFileOutputDelimited_1`),
	)
}
