package rules_test

import "testing"

func TestMissingConnection(t *testing.T) {
	check(t, "missing-connection",
		fires("absent", `tMysqlInput_1 on=tMysqlConnection_1`,
			`job/tMysqlInput_1 @ name="CONNECTION" ~ not in the job ~ crashes`),
		fires("deactivated", `
			tMysqlConnection_1 off
			tMysqlCommit_1 on=tMysqlConnection_1`,
			"job/tMysqlCommit_1 ~ deactivated ~ does nothing"),
		fires("none chosen", `tMysqlInput_1 USE_EXISTING_CONNECTION=true CONNECTION=`,
			"job/tMysqlInput_1 ~ none is chosen"),
		fires("TCOMP", `tJDBCInput_1 tcomp referencedComponent.componentInstanceId=tJDBCConnection_1 referencedComponent.referenceType=COMPONENT_INSTANCE`,
			"job/tJDBCInput_1 @ PROPERTIES"),
		fires("TCK", `JDBCInput_1 tck on=JDBCConnection_1`,
			"job/JDBCInput_1"),
		fires("a newer rollback", `SnowflakeRollback_1 tck on=SnowflakeConnection_1`,
			"job/SnowflakeRollback_1 ~ no transaction to end"),
		fires("in a deactivated joblet", `
			jl_1 off
			tMysqlInput_1 on=jl_1_tMysqlConnection_1
			joblet jl
			tMysqlConnection_1`,
			"job/tMysqlInput_1 ~ deactivated"),
		fires("a joblet lacks it", `
			jl_1
			tMysqlInput_1 on=jl_1_tMysqlConnection_2
			joblet jl
			tMysqlConnection_1`,
			"job/tMysqlInput_1"),
		quiet("present", `tMysqlConnection_1 -ok-> tMysqlInput_1 on=tMysqlConnection_1`),
		quiet("in a joblet", `
			jl_1
			tMysqlInput_1 on=jl_1_tMysqlConnection_1
			joblet jl
			tMysqlConnection_1`),
		quiet("a joblet uses the job's", `
			tMysqlConnection_1
			jl_1
			joblet jl
			tMysqlInput_1 on=tMysqlConnection_1`),
		quiet("a joblet that no job uses yet", `
			joblet jl
			tMysqlInput_1 on=tMysqlConnection_1`),
		quiet("in a joblet out of sight", `
			jl_1 joblet
			tMysqlInput_1 on=jl_1_tMysqlConnection_1`),
		quiet("a close", `tMysqlClose_1 on=tMysqlConnection_1`),
		quiet("not in effect", `tMysqlInput_1 USE_EXISTING_CONNECTION=false CONNECTION=tMysqlConnection_1`),
	)
}
