package rules_test

import "testing"

func TestFailureExitsZero(t *testing.T) {
	check(t, "failure-exits-zero",
		fires("a mail", `tMysqlInput_1 -error-> tSendMail_1`,
			`job/tMysqlInput_1 @ SUBJOB_ERROR ~ exits 0 ~ "tSendMail_1"`),
		fires("a tWarn", `tRunJob_1 -cerror-> tWarn_1`,
			"job/tRunJob_1 @ COMPONENT_ERROR"),
		fires("a log table", `tMysqlInput_1 -error-> tFixedFlowInput_1 -> tMysqlOutput_1`,
			"job/tMysqlInput_1"),
		fires("log4j", `tMysqlInput_1 -error-> tJava_1 CODE=´log.error("failed");´`,
			"job/tMysqlInput_1"),
		fires("a child job", `
			tMysqlInput_1 -error-> tRunJob_1 runs=notify
			job notify
			tSendMail_1`,
			"job/tMysqlInput_1"),
		fires("a recording catcher", `
			tMysqlInput_1 -error-> tSleep_1
			tLogCatcher_1 -> tMysqlOutput_1`,
			"job/tMysqlInput_1"),
		fires("the child's failure is ignored", `
			tMysqlInput_1 -error-> tRunJob_1 runs=abort DIE_ON_CHILD_ERROR=false
			job abort
			tDie_1`,
			"job/tMysqlInput_1"),
		fires("into a joblet", `
			tMysqlInput_1 -error-> jl_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tSendMail_1`,
			"job/tMysqlInput_1"),
		fires("out of a joblet", `
			jl_1 -error-> tSendMail_1
			joblet jl
			tMysqlInput_1 -ok-> TRIGGER_OUTPUT_1`,
			"job/tSendMail_1"),
		quiet("nothing is recorded", `tMysqlInput_1 -error-> tSleep_1`),
		quiet("a tDie follows", `tMysqlInput_1 -error-> tSendMail_1 -ok-> tDie_1`),
		quiet("a tDie follows the joblet", `
			tMysqlInput_1 -error-> jl_1 -ok-> tDie_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tSendMail_1 -ok-> TRIGGER_OUTPUT_1`),
		quiet("the child dies", `
			tMysqlInput_1 -error-> tRunJob_1 runs=abort
			job abort
			tDie_1`),
		quiet("a catcher turns the tWarn into a tDie", `
			tMysqlInput_1 -error-> tWarn_1
			tLogCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false -> tDie_1`),
		quiet("another link dies", `
			tMysqlInput_1 -cerror-> tSendMail_1
			tMysqlInput_1 -error-> tDie_1`),
		quiet("it answers a caller", `tMysqlInput_1 -error-> tWarn_1 -ok-> tFixedFlowInput_1 -> tRESTResponse_1`),
		quiet("an unknown component", `tMysqlInput_1 -error-> tSendMail_1 -ok-> tAcmeAbort_1`),
		quiet("no error link", `
			tMysqlInput_1
			tLogCatcher_1 -> tMysqlOutput_1`),
		quiet("the branch throws on PostgreSQL's aborted transaction", `
			tPostgresqlConnection_1 -ok-> tFixedFlowInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true
			tPostgresqlOutput_1 -cerror-> tPostgresqlRow_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true QUERY="insert into log values (1)"`),
		fires("it rolls back first", `
			tPostgresqlConnection_1 -ok-> tFixedFlowInput_1 -> tPostgresqlOutput_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true
			tPostgresqlOutput_1 -cerror-> tPostgresqlRollback_1 on=tPostgresqlConnection_1 CLOSE=false
			tPostgresqlRollback_1 -ok-> tPostgresqlRow_1 on=tPostgresqlConnection_1 DIE_ON_ERROR=true QUERY="insert into log values (1)"`,
			"job/tPostgresqlOutput_1"),
	)
}
