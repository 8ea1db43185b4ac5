package rules_test

import "testing"

func TestPrejobFailureContinues(t *testing.T) {
	const load = `
			tPrejob_1 -cok-> tMysqlRow_1 DIE_ON_ERROR=true QUERY="delete from stock"
			tOracleInput_1 -> tMysqlOutput_1 TABLE="stock"
		`
	check(t, "prejob-failure-continues",
		fires("emptied under tPrejob", load,
			`job/tMysqlRow_1 @ <node ~ "tMysqlOutput_1" adds its rows ~ link it to "tOracleInput_1"`),
		fires("its box is off too", load+`tMysqlRow_1 DIE_ON_ERROR=false`,
			"job/tMysqlRow_1 ~ Tick its Die on error"),
		quiet("another table", load+`tMysqlOutput_1 TABLE="prices"`),
		quiet("the failure exits the JVM", load+`tMysqlRow_1 -error-> tDie_1 EXIT_JVM=true`),
		quiet("a key", load+`tMysqlOutput_1 columns=id:Integer:key`),
		quiet("an upsert", load+`tMysqlOutput_1 DATA_ACTION=UPDATE_OR_INSERT`),
		quiet("the output clears it again", load+`tMysqlOutput_1 TABLE_ACTION=CLEAR`),
		quiet("the load fails too, on PostgreSQL", `
			tPrejob_1 -cok-> tPostgresqlConnection_1 -ok-> tPostgresqlRow_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true QUERY="delete from stock"
			tOracleInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 TABLE="stock"
			tOracleInput_1 -ok-> tPostgresqlCommit_1 on=tPostgresqlConnection_1`),
		quiet("tPrejob only opens the connection", `
			tPrejob_1 -cok-> tMysqlConnection_1 AUTO_COMMIT=true
			tOracleInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1 TABLE="stock"`),
	)
}
