package rules_test

import "testing"

func TestLogSharesTransaction(t *testing.T) {
	const load = `
			tMysqlConnection_1 -ok-> tMysqlInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1
			tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
		`
	const logs = `tLogCatcher_1 -> tMysqlOutput_2 on=tMysqlConnection_1
		`
	check(t, "log-shares-transaction",
		fires("on the load's connection", load+logs,
			`job/tMysqlOutput_2 @ name="CONNECTION" ~ "tMysqlConnection_1"`),
		fires("in a joblet", load+`
			jl_1
			joblet jl
			tLogCatcher_1 -> tMysqlOutput_1 on=tMysqlConnection_1`,
			"jl/tMysqlOutput_1"),
		quiet("its own connection", load+`tLogCatcher_1 -> tMysqlOutput_2`),
		quiet("auto-commit", load+logs+`tMysqlConnection_1 AUTO_COMMIT=true`),
		quiet("no load on it", logs+`tMysqlConnection_1`),
		quiet("the catcher commits", load+logs+`tMysqlOutput_2 -cok-> tMysqlCommit_2 on=tMysqlConnection_1`),
		quiet("the catcher only selects", load+`tLogCatcher_1 -> tMysqlRow_1 on=tMysqlConnection_1 QUERY="select 1"`),
		quiet("a catcher of warnings", load+logs+`tLogCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false`),
	)
}
