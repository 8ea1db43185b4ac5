package rules_test

import "testing"

func TestIgnoredError(t *testing.T) {
	const testsMessage = `tMysqlRow_1 DIE_ON_ERROR=false QUERY="call refresh()" -if(´globalMap.get("tMysqlRow_1_ERROR_MESSAGE") != null´)-> tDie_1`
	check(t, "ignored-error",
		fires("a lone statement", `tMysqlRow_1 DIE_ON_ERROR=false QUERY="delete from t" -ok-> tJava_1`,
			"job/tMysqlRow_1 @ DIE_ON_ERROR"),
		fires("a statement in a loop", `tLoop_1 -iterate-> tMysqlRow_1 QUERY="call p()"`,
			"job/tMysqlRow_1"),
		fires("TCOMP", `tSnowflakeRow_1 tcomp dieOnError=false`,
			"job/tSnowflakeRow_1 @ PROPERTIES"),
		fires("TCK", `HTTPClient_1 tck configuration.dieOnError=false`,
			"job/HTTPClient_1 @ configuration.dieOnError"),
		fires("a file copy", `tFileCopy_1 FAILON=false`,
			"job/tFileCopy_1 @ FAILON ~ Tick Fail on error"),
		fires("FTP", `tFTPPut_1 DIE_ON_ERROR=false`,
			"job/tFTPPut_1"),
		fires("a whole file", `tFileInputRaw_1 -> tLogRow_1`,
			"job/tFileInputRaw_1"),
		fires("a request", `tHttpRequest_1`,
			"job/tHttpRequest_1 @ <node"),
		fires("a command", `tSystem_1`,
			"job/tSystem_1 @ <node ~ tSystem_1_EXIT_VALUE"),
		fires("an exit value that is only printed", `tSystem_1 -ok-> tJava_1 CODE=´System.out.println(globalMap.get("tSystem_1_EXIT_VALUE"));´`,
			"job/tSystem_1"),
		fires("an unused status", `tREST_1 -> tExtractJSONFields_1 -> tMysqlOutput_1`,
			"job/tREST_1 ~ ERROR_CODE"),
		fires("in a joblet", `
			jl_1
			jl_2
			joblet jl
			tSystem_1`,
			"jl/tSystem_1"),
		quiet("die on", `tMysqlRow_1 DIE_ON_ERROR=true -ok-> tFTPPut_1`),
		quiet("a box that is newer than the job", `tFileCopy_1 -ok-> tFileUnarchive_1`),
		quiet("SQL for each row", `tMysqlInput_1 -> tMysqlRow_1`),
		quiet("in a handler", `tJava_1 -error-> tMysqlRow_1 -ok-> tSystem_1`),
		quiet("deleting a file", `tFileDelete_1 FAILON=false -ok-> tFTPDelete_1 DIE_ON_ERROR=false`),
		quiet("a DROP", `tMysqlRow_1 QUERY="DROP TABLE t"`),
		quiet("an empty listing", `tFileList_1 ERROR=false`),
		quiet("tRESTClient dispatches anyway", `tRESTClient_1 DIE_ON_ERROR=false`),
		quiet("the message is tested", `tMysqlRow_1 -if(´globalMap.get("tMysqlRow_1_ERROR_MESSAGE") != null´)-> tDie_1`),
		quiet("the exit value is tested", `tSystem_1 -ok-> tJava_1 -if(´(Integer) globalMap.get("tSystem_1_EXIT_VALUE") != 0´)-> tDie_1`),
		quiet("the status is filtered on", `tREST_1 -> tMap_1 filter=bad:´row1.ERROR_CODE != null´ -bad-> tDie_1`),
		quiet("the status is tested by tFilterRow", `tREST_1 -> tFilterRow_1 CONDITIONS[INPUT_COLUMN=ERROR_CODE OPERATOR=!= RVALUE=null] -> tDie_1`),
		quiet("the status is stored", `tREST_1 -> tMysqlOutput_1`),
		quiet("a RunIf on its row leads to a tDie", `tMysqlRow_1 QUERY="call check()" -status-> tJavaRow_1 -if(´status.ok == false´)-> tDie_1`),
		fires("a RunIf on something else does", `tMysqlRow_1 QUERY="call check()" -status-> tJavaRow_1 -if(context.strict)-> tDie_1`, "job/tMysqlRow_1"),
		quiet("it answers a child's failure", `tRunJob_1 -if(´((Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE")) != 0´)-> tMysqlRow_1 QUERY="call log()"`),
		fires("it follows a child's success", `tRunJob_1 -if(´((Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE")) == 0´)-> tMysqlRow_1 QUERY="call log()"`, "job/tMysqlRow_1"),
		fires("before Studio 8 a swallowed error sets no message", "project SHOP studio=7.2.1\njob job\n"+testsMessage,
			"job/tMysqlRow_1"),
		quiet("from Studio 8 on it does", testsMessage),
	)
}

func TestIgnoredErrorWantsTheWholeColumnName(t *testing.T) {
	check(t, "ignored-error",
		quiet("the column", `tREST_1 -> tJavaRow_1 CODE=´if (input_row.ERROR_CODE != null) throw new Exception();´`),
		fires("a longer name", `tREST_1 -> tJavaRow_1 CODE=´if (context.LAST_ERROR_CODE != null) throw new Exception();´`, "job/tREST_1"),
	)
}
