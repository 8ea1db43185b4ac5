package rules_test

import "testing"

func TestUncommittedWrite(t *testing.T) {
	const load = `tMysqlConnection_1 AUTO_COMMIT=false -ok-> tMysqlInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1
		`
	const shared = `tMysqlConnection_1 USE_SHARED_CONNECTION=true SHARED_CONNECTION_NAME="dw"
		`
	const committingParent = `
			job parent
			tMysqlConnection_1 USE_SHARED_CONNECTION=true SHARED_CONNECTION_NAME="dw" -ok-> tRunJob_1 runs=job -ok-> tMysqlCommit_1 on=tMysqlConnection_1
		`
	const batched = `
			tMysqlOutput_1 EXTENDINSERT=true
			tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false
		`
	const writesAfterChild = shared + `
			tMysqlConnection_1 AUTO_COMMIT=true -ok-> tRunJob_1 runs=child -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="insert into runs values (1)"
			job child
		`
	check(t, "uncommitted-write",
		fires("no commit", load,
			`job/tMysqlConnection_1 @ AUTO_COMMIT ~ "tMysqlOutput_1"`),
		fires("once a connection", load+`tMysqlInput_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="update t set a = 1"`,
			"job/tMysqlConnection_1"),
		fires("only closed", load+`tPostjob_1 -cok-> tMysqlClose_1 on=tMysqlConnection_1`,
			"job/tMysqlConnection_1"),
		fires("the commit is deactivated", load+`tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 off`,
			"job/tMysqlConnection_1"),
		fires("another connection is committed", load+`tMysqlInput_1 -ok-> tMysqlConnection_2 -ok-> tMysqlCommit_1 on=tMysqlConnection_2`,
			"job/tMysqlConnection_1"),
		fires("the commit comes first", load+`tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="delete from t"`,
			`job/tMysqlConnection_1 ~ "tMysqlRow_1" ~ closed by then`),
		fires("committed only on error", load+`tMysqlInput_1 -error-> tMysqlCommit_1 on=tMysqlConnection_1`,
			"job/tMysqlConnection_1"),
		fires("committed only when a catcher hears a failure", load+`tLogCatcher_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1`,
			"job/tMysqlConnection_1"),
		fires("an error branch writes, and the commit is on the path that failed", load+`
			tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
			tMysqlInput_1 -error-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="insert into log values (1)"`,
			`job/tMysqlConnection_1 ~ "tMysqlRow_1"`),
		fires("TCOMP", `tJDBCConnection_1 tcomp useAutoCommit=true autocommit=false -ok-> tMysqlInput_1 -> tJDBCOutput_1 tcomp referencedComponent.componentInstanceId=tJDBCConnection_1 referencedComponent.referenceType=COMPONENT_INSTANCE`,
			"job/tJDBCConnection_1 @ PROPERTIES"),
		fires("TCK", `JDBCConnection_1 tck configuration.useAutoCommit=true configuration.autoCommit=false -ok-> tMysqlInput_1 -> JDBCOutput_1 tck on=JDBCConnection_1`,
			"job/JDBCConnection_1 @ configuration.autoCommit"),
		fires("shared, but nobody commits", load+shared,
			"job/tMysqlConnection_1"),
		fires("shared with a parent in another process", load+shared+committingParent+`tRunJob_1 USE_INDEPENDENT_PROCESS=true`,
			"job/tMysqlConnection_1"),
		fires("shared under another name", load+shared+committingParent+`tMysqlConnection_1 SHARED_CONNECTION_NAME="log"`,
			"job/tMysqlConnection_1"),
		fires("on a joblet's connection", `
			jl_1
			tMysqlInput_1 -> tMysqlOutput_1 on=jl_1_tMysqlConnection_1
			joblet jl
			tPrejob_1 -cok-> tMysqlConnection_1`,
			`job/tMysqlOutput_1 @ name="CONNECTION"`),
		quiet("committed", load+`tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("committed under tPostjob", load+`tPostjob_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("committed by a catcher of the job's tWarn", load+`
			tMysqlInput_1 -ok-> tWarn_1
			tLogCatcher_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("an error branch joins the commit", load+`
			tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
			tMysqlInput_1 -error-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="insert into log values (1)" -ok-> tMysqlCommit_1`),
		quiet("committed in a joblet", load+`
			tMysqlInput_1 -ok-> jl_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("auto-commit", load+`tMysqlConnection_1 AUTO_COMMIT=true`),
		quiet("Snowflake commits by default", `SnowflakeConnection_1 tck -ok-> tMysqlInput_1 -> SnowflakeOutput_1 tck on=SnowflakeConnection_1`),
		quiet("JDBC left to its driver", `JDBCConnection_1 tck configuration.useAutoCommit=false configuration.autoCommit=false -ok-> tMysqlInput_1 -> JDBCOutput_1 tck on=JDBCConnection_1`),
		quiet("its own connection", `tMysqlConnection_1 -ok-> tMysqlInput_1 -> tMysqlOutput_1 USE_EXISTING_CONNECTION=false CONNECTION=tMysqlConnection_1`),
		quiet("SQL commits", load+`tMysqlInput_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="commit"`),
		quiet("Java commits", load+`tMysqlInput_1 -ok-> tJava_1 CODE=´((java.sql.Connection) globalMap.get("conn_tMysqlConnection_1")).commit();´`),
		quiet("a parent commits", load+shared+committingParent),
		quiet("a child commits", load+shared+`
			tMysqlInput_1 -ok-> tRunJob_1 runs=child
			job child
			tMysqlConnection_1 USE_SHARED_CONNECTION=true SHARED_CONNECTION_NAME="dw" -ok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("no such setting", `tHiveConnection_1 -ok-> tHiveRow_1 on=tHiveConnection_1 QUERY="insert into t values (1)"`),
		quiet("Oracle, closed", `
			tOracleConnection_1 -ok-> tMysqlInput_1 -> tOracleOutput_1 on=tOracleConnection_1
			tPostjob_1 -cok-> tOracleClose_1 on=tOracleConnection_1`),
		quiet("only selects", `tMysqlConnection_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="select 1"`),
		quiet("SQL that cannot be read", `tMysqlConnection_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY=context.sql`),
		quiet("a joblet that no job uses yet", `
			joblet jl
			tMysqlConnection_1 -ok-> tMysqlInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1`),
		quiet("an error branch only deletes", load+`
			tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
			tMysqlInput_1 -error-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="delete from orders where run = 1"`),
		quiet("committed by a catcher that hears the closing tWarn", load+`
			tMysqlInput_1 -ok-> tWarn_1
			tLogCatcher_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("a scratch table", load+`
			tMysqlOutput_1 TABLE="Work" TABLE_ACTION=DROP_IF_EXISTS_AND_CREATE
			tMysqlInput_1 -ok-> tMysqlInput_2 on=tMysqlConnection_1 QUERY="select * from work" -> tFileOutputDelimited_1`),
		fires("a new table that is only counted", load+`
			tMysqlOutput_1 TABLE="orders" TABLE_ACTION=DROP_IF_EXISTS_AND_CREATE
			tMysqlInput_1 -ok-> tMysqlInput_2 on=tMysqlConnection_1 QUERY="select count(*) from orders" -> tLogRow_1`,
			"job/tMysqlConnection_1"),
		quiet("Java turns auto-commit on first", `
			tMysqlConnection_1 -ok-> tJava_1 CODE=´((java.sql.Connection)globalMap.get("conn_tMysqlConnection_1")).setAutoCommit(true);´
			tJava_1 -ok-> tMysqlInput_1 -> tMysqlOutput_1 on=tMysqlConnection_1`),
		fires("a later statement names its table at run time", load+`
			tMysqlInput_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY=´"delete from " + context.t´`,
			"job/tMysqlConnection_1"),
		fires("the reader's OnComponentOk commits before the last batch", load+batched+`tMysqlInput_1 -cok-> tMysqlCommit_1`,
			`job/tMysqlConnection_1 ~ last batch only after "tMysqlCommit_1" ~ OnSubjobOk from "tMysqlInput_1"`),
		quiet("the writer's OnComponentOk commits after it", load+batched+`tMysqlOutput_1 -cok-> tMysqlCommit_1`),
		quiet("the reader's OnComponentOk commits rows that are not batched", load+`tMysqlInput_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		quiet("a reject link turns batching off", load+batched+`
			tMysqlOutput_1 -reject-> tLogRow_1
			tMysqlInput_1 -cok-> tMysqlCommit_1`),
		fires("closed before the commit", load+`tMysqlInput_1 -ok-> tMysqlClose_1 on=tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`,
			`job/tMysqlConnection_1 ~ "tMysqlClose_1" ends that transaction ~ Link the commit first`),
		fires("closed before the commit, under tPostjob", load+`tPostjob_1 -cok-> tMysqlClose_1 on=tMysqlConnection_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1`,
			"job/tMysqlConnection_1"),
		fires("rolled back before the commit", load+`tMysqlInput_1 -ok-> tMysqlRollback_1 on=tMysqlConnection_1 CLOSE=false -ok-> tMysqlCommit_1 on=tMysqlConnection_1`,
			`job/tMysqlConnection_1 ~ only from an error link`),
		quiet("rolled back only on a condition", load+`
			tMysqlInput_1 -if(context.dry)-> tMysqlRollback_1 on=tMysqlConnection_1
			tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		fires("the commit is the first of two sibling triggers", `
			tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false
		`+load, "job/tMysqlConnection_1"),
		quiet("the commit is the second", load+`tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		fires("the parent commits before it runs the child", load+shared+`
			job parent
		`+shared+`tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false -ok-> tRunJob_1 runs=job`,
			"job/tMysqlConnection_1"),
		quiet("a later child commits", load+shared+`
			job parent
			tRunJob_1 runs=job -ok-> tRunJob_2 runs=finish
			job finish
		`+shared+`tMysqlConnection_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1`),
		fires("a child turns Auto Commit off", writesAfterChild+shared,
			`job/tMysqlConnection_1 ~ the child of "tRunJob_1" turns Auto Commit off`),
		quiet("a child leaves it on", writesAfterChild+shared+`tMysqlConnection_1 AUTO_COMMIT=true`),
		quiet("a later TRUNCATE commits by itself", load+`tMysqlInput_1 -ok-> tMysqlRow_1 on=tMysqlConnection_1 QUERY="truncate table stage"`),
		quiet("a catcher's log is left to its own rule", load+`
			tMysqlInput_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1
			tLogCatcher_1 -> tMysqlOutput_2 on=tMysqlConnection_1`),
	)
}
