package rules_test

import (
	"testing"

	"tlint/internal/sketch"
)

func TestMissingRowCounts(t *testing.T) {
	const metered = "tFileInputDelimited_1 -> tFlowMeter_1 -> tMysqlOutput_1\n"
	const then, count = plainLoad + "tFileInputDelimited_1 -ok-> ", `globalMap.get("tMysqlOutput_1_NB_LINE")`
	check(t, "missing-row-counts",
		fires("no count", plainLoad, "job @ ProcessType ~ NB_LINE results"),
		fires("nobody hears the meter", metered, "job"),
		fires("no meter", plainLoad+"tFlowMeterCatcher_1 -> tMysqlOutput_2", "job"),
		fires("printed", then+"tJava_1 CODE=´System.out.println("+count+");´", "job"),
		fires("Country is no count", then+`tFixedFlowInput_1 VALUES[VALUE=´globalMap.get("Country")´] -> tMysqlOutput_2`, "job"),
		quiet("a counter kept by hand", then+`tFixedFlowInput_1 VALUES[VALUE=´globalMap.get("CountryCount")´] -> tMysqlOutput_2`),
		quiet("a computed key", then+`tJava_1 CODE=´log.info(globalMap.get(name + "_NB_LINE"));´`),
		fires("a count in a comment", then+`tJava_1 CODE=´log.info(globalMap.get(name)); // no rowCount´`, "job"),
		quiet("meter", metered+"tFlowMeterCatcher_1 -> tMysqlOutput_2"),
		quiet("logged", then+"tJava_1 CODE=´log.info("+count+");´"),
		quiet("written", then+"tFixedFlowInput_1 VALUES[VALUE=´"+count+"´] -> tMysqlOutput_2"),
		quiet("no flow", "tFixedFlowInput_1 -> tMysqlOutput_1"),
		quiet("joblet not at hand", plainLoad+"log_1 joblet"),
		quiet("handed to a joblet", then+"jl_1 ROWS=´"+count+"´\njoblet jl\nTRIGGER_INPUT_1 -ok-> tWarn_1"),
		fires("a joblet that gets no count", then+"jl_1 ROWS=context.account\njoblet jl\nTRIGGER_INPUT_1 -ok-> tWarn_1", "job"),
	)
}

func TestMissingRunRecord(t *testing.T) {
	const start, end = "tPrejob_1 -cok-> tFixedFlowInput_1 -> tMysqlOutput_2\n", "tPostjob_1 -cok-> tFixedFlowInput_2 -> tMysqlOutput_3\n"
	check(t, "missing-run-record",
		fires("only errors", plainLoad+caughtToTable, "job @ ProcessType"),
		fires("printed", plainLoad+"tStatCatcher_1 -> tLogRow_1", "job"),
		fires("no end", plainLoad+start+"tPostjob_1 -cok-> tMysqlClose_1", "job ~ not under tPostjob"),
		fires("no start", plainLoad+end, "job ~ not under tPrejob"),
		fires("not the child", "job child\n"+plainLoad+"job parent\ntRunJob_1 runs=child", "parent"),
		quiet("both", plainLoad+start+end),
		quiet("tStatCatcher", plainLoad+"tStatCatcher_1 -> tMysqlOutput_2"),
		quiet("Stats & Logs", plainLoad+"setting ON_STATCATCHER_FLAG=true ON_DATABASE_FLAG=true"),
		quiet("service", "tRESTRequest_1 -> tRESTResponse_1"),
		quiet("empty", "job empty"),
	)
}

func TestRunIDNotPassed(t *testing.T) {
	const call = "job child\ncontext Default run_id=0 batch=0\njob parent\ntRunJob_1 runs=child"
	check(t, "run-id-not-passed",
		fires("not passed", call, `parent/tRunJob_1 @ <node ~ "run_id"`),
		fires("the parent lacks it", call+" TRANSMIT_WHOLE_CONTEXT=true", "parent/tRunJob_1"),
		fires("another name", call+" CONTEXTPARAMS[PARAM_NAME_COLUMN=run_id PARAM_VALUE_COLUMN=pid]", `parent/tRunJob_1 ~ "batch"`).
			with("[rules.run-id-not-passed]\nvariable = 'batch'"),
		quiet("listed", call+" CONTEXTPARAMS[PARAM_NAME_COLUMN=run_id PARAM_VALUE_COLUMN=pid]"),
		quiet("whole context", call+" TRANSMIT_WHOLE_CONTEXT=true\ncontext Default run_id=0"),
		quiet("not declared", "job child\njob parent\ntRunJob_1 runs=child"),
	)
}

func TestConnectionLifecycle(t *testing.T) {
	const opened, closed = "tPrejob_1 -cok-> tMysqlConnection_1\n", "tPostjob_1 -cok-> tMysqlClose_1 on=tMysqlConnection_1\n"
	check(t, "connection-lifecycle",
		fires("neither", "tMysqlConnection_1 -ok-> tMysqlClose_1 on=tMysqlConnection_1", "job/tMysqlConnection_1 @ <node ~ neither"),
		fires("opened late", "tMysqlConnection_1\n"+closed, "job/tMysqlConnection_1 ~ is not opened"),
		fires("left open", opened+"tPostjob_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1 CLOSE=false", "job/tMysqlConnection_1 ~ is not closed"),
		quiet("both", opened+closed),
		quiet("a closing commit", opened+"tPostjob_1 -cok-> tMysqlCommit_1 on=tMysqlConnection_1"),
		quiet("a close that names itself", opened+"tPostjob_1 -cok-> tMysqlClose_1 on=tMysqlClose_1"),
		quiet("a type with no close", "tPrejob_1 -cok-> tSalesforceConnection_1"),
		quiet("a handler's own", "tLogCatcher_1 -cok-> tMysqlConnection_1"),
		quiet("one for each turn", "tForeach_1 -iterate-> tMysqlConnection_1"),
		quiet("shared, and opened for callers", `tPrejob_1 -cok-> tMysqlConnection_1 USE_SHARED_CONNECTION=true`),
		fires("shared, and used by an entry job", `tPrejob_1 -cok-> tMysqlConnection_1 USE_SHARED_CONNECTION=true -ok-> tMysqlRow_1 on=tMysqlConnection_1`, "job/tMysqlConnection_1"),
		quiet("Java closes it", `
			tPrejob_1 -cok-> tMysqlConnection_1
			tPostjob_1 -cok-> tJava_1 CODE=´Object held = globalMap.get("conn_tMysqlConnection_1");´`),
	)
}

func TestConsoleLogging(t *testing.T) {
	check(t, "console-logging",
		fires("tLogRow", "tMysqlInput_1 -> tLogRow_1", "job/tLogRow_1 @ <node"),
		fires("Java", "tJava_1 CODE=´System.out.println(1);´", `job/tJava_1 @ name="CODE"`),
		quiet("handler", "tLogCatcher_1 -> tLogRow_1\ntMysqlRow_1 -error-> tJava_1 CODE=´System.out.println(1);´"),
		quiet("comment", "tJava_1 CODE=´// System.out.println(1);´"),
		quiet("stack trace", "tJava_1 CODE=´try { f(); } catch (Exception e) { e.printStackTrace(); }´"),
		quiet("deactivated", "tMysqlInput_1 -> tLogRow_1 dummy -> tMysqlOutput_1"),
	)
}

func TestDeadComponent(t *testing.T) {
	check(t, "dead-component",
		fires("deactivated", plainLoad+"tJava_1 off", "job/tJava_1 @ <node ~ is deactivated"),
		fires("one for a group", "tMysqlInput_1 off -> tMap_1 -> tLogRow_1\ntJava_1 off", "job/tLogRow_1 ~ are deactivated or never run", "job/tJava_1"),
		fires("stray", plainLoad+"tLogRow_1", "job/tLogRow_1 ~ never runs"),
		fires("behind a false RunIf", "tJava_1 -if(´false´)-> tJava_2", "job/tJava_2"),
		fires("once in a joblet", "joblet log\n"+caughtToTable+"tJava_1 off\njob a\nlog_1\njob b\nlog_1", "log/tJava_1"),
		quiet("handlers and lookups", caughtToTable+"tMysqlInput_1 -> tMap_1 -> tLogRow_1\ntMysqlInput_2 -lookup-> tMap_1\ntMysqlInput_1 -error-> tDie_1"),
		quiet("ports", "joblet clean\nINPUT_1 -> tMap_1 -> OUTPUT_1\njob load\ntMysqlInput_1 -> clean_1 -> tLogRow_1"),
	)
}

func TestHardcodedEnvironment(t *testing.T) {
	check(t, "hardcoded-environment",
		fires("host", `tMysqlConnection_1 HOST="db1"`, `job/tMysqlConnection_1 @ name="HOST" ~ a fixed host in "HOST"`),
		fires("URL", `tREST_1 URL="https://example.com/"+context.page`, "job/tREST_1 ~ a fixed URL"),
		fires("drive", `tFileInputDelimited_1 FILENAME="C:/in/a.csv"`, "job/tFileInputDelimited_1 ~ a fixed path"),
		fires("share", `tFileList_1 DIRECTORY="\\\\files\\in"`, "job/tFileList_1"),
		fires("once a component", `tFileCopy_1 FILENAME="/in/a" DESTINATION="/out"`, `job/tFileCopy_1 ~ "FILENAME" and ~ "DESTINATION"`),
		quiet("variables", `tMysqlConnection_1 HOST=context.host -ok-> tREST_1 URL="https://"+context.host -ok-> tFileList_1 DIRECTORY=context.root+"/in"`),
		quiet("relative", `tFileInputDelimited_1 FILENAME="in/a.csv"`),
		quiet("hidden", `tMysqlInput_1 ~HOST="db1"`),
		quiet("existing connection", `tMysqlConnection_1 -ok-> tMysqlInput_1 on=tMysqlConnection_1 HOST="db1"`),
		quiet("Studio's samples", `tSystem_1 ROOTDIR=false DIRECTORY="C:/Studio" -ok-> tFileDelete_1 FOLDER=false DIRECTORY="C:/Studio" PATH="C:/Studio" TEMP_DIR="C:/Studio"`),
		quiet("no file path", `tRESTClient_1 PATH="/orders" SERVICE_NAMESPACE="http://example.com/ns" -ok-> tFileInputXML_1 LOOP_QUERY="/bills/bill"`),
		quiet("a sample file of typed-in rows", `tFixedFlowInput_1 FILENAME="C:/Studio/in.csv"`),
		fires("a file or folder to delete", `tFileDelete_1 FOLDER_FILE=true PATH="/in"`, "job/tFileDelete_1"),
	)
}

func TestTangledCanvas(t *testing.T) {
	const (
		lenient = "[rules.tangled-canvas]\nmax = 1"
		cross   = "tJava_1 at=0,0 -ok-> tJava_2 at=320,320\ntJava_3 at=320,0 -ok-> tJava_4 at=0,320\n"
	)
	check(t, "tangled-canvas",
		fires("backward", "tJava_1 at=640,320 -ok-> tJava_2 at=320,320 -ok-> tJava_3 at=0,320 -ok-> tJava_4 at=0,0", "job @ ProcessType ~ 3 links running up or left"),
		fires("crossing", cross, "job ~ 1 crossing of links"),
		quiet("within the limit", cross).with(lenient),
		quiet("dead link", cross+"tJava_4 off"),
		quiet("next line", "tMysqlInput_1 at=0,0 -> tLogRow_1 at=320,0 -cok-> tJava_1 at=0,128"),
		quiet("lookup and error link", "tMysqlInput_1 at=0,128 -> tMap_1 at=128,128\ntMysqlInput_2 at=128,320 -lookup-> tMap_1\ntMysqlInput_1 -error-> tDie_1 at=0,0"),
	)
}

func TestJobName(t *testing.T) {
	check(t, "job-name",
		fires("one word", "job test\njob Job1\njob job_2", "test @ ProcessType", "Job1", "job_2"),
		fires("own pattern", "job load_orders\njob j_load", `load_orders ~ "^j_"`).with("[rules.job-name]\npattern = '^j_'"),
		quiet("two words", "job load_orders\njob LoadOrders\njob J010_LOAD\njob ETLMaster\njoblet log"),
	)
}

func TestUndocumentedJob(t *testing.T) {
	check(t, "undocumented-job",
		fires("blank", "job a\njob b purpose=\" \"", "a @ ProcessType", "b"),
		quiet("described", "job a purpose=\"Loads orders\"\njob b description=\"Loads orders\"\njoblet log"),
	)
}

func TestUndocumentedJobWithoutProperties(t *testing.T) {
	files := sketch.Must(t, "job a\ntJava_1\njob b\ntJava_1")
	delete(files, "SHOP/process/a_0.1.properties")
	if findings := lintFiles(t, files, "", "undocumented-job").Findings; len(findings) != 1 || spotOf(findings[0]) != "b" {
		t.Errorf("got %d findings, want one on b", len(findings))
	}
}
