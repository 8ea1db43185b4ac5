package rules_test

import "testing"

const (
	plainLoad     = "tFileInputDelimited_1 -> tMysqlOutput_1\n"
	caughtToTable = "tLogCatcher_1 -> tMysqlOutput_9\n"
	caughtToMail  = "tLogCatcher_1 -cok-> tSendMail_1\n"
)

func TestMissingErrorHandler(t *testing.T) {
	check(t, "missing-error-handler",
		fires("nothing", plainLoad, `job @ ProcessType ~ "tFileInputDelimited_1" and "tMysqlOutput_1"`),
		fires("catcher only prints", plainLoad+"tLogCatcher_1 -> tLogRow_1", `job ~ Make "tLogCatcher_1" write`),
		fires("catcher deaf to exceptions", plainLoad+caughtToTable+"tLogCatcher_1 CATCH_JAVA_EXCEPTION=false", "job"),
		fires("one subjob is left out", plainLoad+"tFileInputDelimited_1 -error-> tSendMail_1\ntFileInputDelimited_1 -ok-> tMysqlRow_1", `job ~ of "tMysqlRow_1", here`),
		fires("the parent ignores the child", "job child\n"+plainLoad+"job parent\ntRunJob_1 runs=child DIE_ON_CHILD_ERROR=false\n"+caughtToTable, "child"),
		fires("the failure never leaves the child", "job child\n"+plainLoad+"tFileInputDelimited_1 -error-> tFixedFlowInput_1 -> tLogRow_1\njob parent\ntRunJob_1 runs=child\n"+caughtToTable, "child"),
		fires("a ring", "job a\ntRunJob_1 runs=b -ok-> tMysqlRow_1\njob b\ntRunJob_1 runs=a -ok-> tMysqlRow_1", "a", "b"),
		quiet("catcher", plainLoad+caughtToTable),
		quiet("error link", plainLoad+"tFileInputDelimited_1 -error-> tSendMail_1"),
		quiet("Stats & Logs", plainLoad+"setting ON_LOGCATCHER_FLAG=true ON_FILES_FLAG=true"),
		quiet("joblet", "joblet log\n"+caughtToTable+"job load\nlog_1\n"+plainLoad),
		quiet("joblet not at hand", plainLoad+"log_1 joblet"),
		quiet("grandparent", "job child\n"+plainLoad+"job parent\ntRunJob_1 runs=child\njob top\ntRunJob_1 runs=parent\n"+caughtToTable),
		quiet("the child records its own", "job child\n"+plainLoad+caughtToTable+"job parent\ntRunJob_1 runs=child"),
		quiet("tPostjob stores what was caught", plainLoad+"tLogCatcher_1 -> tBufferOutput_1\ntPostjob_1 -cok-> tBufferInput_1 -> tMysqlOutput_2"),
		quiet("nothing can fail", "tPrejob_1 -cok-> tFixedFlowInput_1 -> tLogRow_1"),
	)
}

func TestMissingAlert(t *testing.T) {
	const viaCustom = plainLoad + "tFileInputDelimited_1 -error-> tPager_1"
	check(t, "missing-alert",
		fires("only recorded", plainLoad+caughtToTable, `job @ ProcessType ~ "tMysqlOutput_1"`),
		fires("mail on success", plainLoad+"tFileInputDelimited_1 -ok-> tSendMail_1", "job"),
		fires("the entry job, not its child", "job child\n"+plainLoad+"job parent\ntRunJob_1 runs=child", "parent"),
		fires("declared only to record", viaCustom, "job").with("[components.tPager]\nrecords = true"),
		quiet("declared to alert", viaCustom).with("[components.tPager]\nalerts = true"),
		quiet("unknown", viaCustom),
		quiet("mail", plainLoad+caughtToMail),
		quiet("webhook", plainLoad+"tLogCatcher_1 -> tRESTClient_1"),
		quiet("webhook in a job", "job page\ntREST_1\njob load\n"+plainLoad+"tFileInputDelimited_1 -error-> tRunJob_1 runs=page"),
		quiet("mail under tPostjob", plainLoad+"tPostjob_1 -if(´errorCode != null´)-> tSendMail_1"),
		quiet("the child mails", "job child\n"+plainLoad+caughtToMail+"job parent\ntRunJob_1 runs=child"),
	)
}

func TestMissingRejectThreshold(t *testing.T) {
	const stored = "tFileInputDelimited_1 -> tMysqlOutput_1 DIE_ON_ERROR=false TABLE=\"orders\" -reject-> "
	const join = "tMysqlInput_1 -> tMap_1 -ok_rows-> tMysqlOutput_1\ntMysqlInput_2 -lookup:dim-> tMap_1 input=dim:inner\n"
	check(t, "missing-reject-threshold",
		fires("stored", stored+"tFileOutputDelimited_1", `job/tMysqlOutput_1 @ REJECT ~ tFileOutputDelimited_1_NB_LINE`),
		fires("an unrelated tDie", stored+"tFileOutputDelimited_1\ntFileInputDelimited_1 -error-> tDie_1", "job/tMysqlOutput_1"),
		fires("join rejects", join+"tMap_1 output=rejected:join-reject -rejected-> tFileOutputDelimited_1", "job/tMap_1"),
		quiet("new rows of an upsert", join+"tMap_1 output=inserts:join-reject -inserts-> tMysqlOutput_2"),
		quiet("written back", stored+`tMysqlOutput_2 TABLE="orders"`),
		quiet("threshold", stored+"tFileOutputDelimited_1 -if(´(Integer)globalMap.get(\"tFileOutputDelimited_1_NB_LINE\") > 9´)-> tDie_1"),
		quiet("later threshold", stored+"tFileOutputDelimited_1\ntFileInputDelimited_1 -ok-> tJava_1 -if(´(Integer)globalMap.get(\"tMysqlOutput_1_NB_LINE_REJECTED\") > 9´)-> tDie_1"),
		quiet("read back", stored+"tFileOutputDelimited_1 FILENAME=\"bad\"\ntFileInputDelimited_1 -ok-> tFileInputDelimited_2 FILENAME=\"bad\" -> tDie_1"),
		quiet("not stored", stored+"tLogRow_1"),
		quiet("the store's count fails the job", `
			tFileInputDelimited_1 DIE_ON_ERROR=false -reject-> tFileOutputDelimited_1
			tFileOutputDelimited_1 -if(´(Integer)globalMap.get("tFileOutputDelimited_1_NB_LINE") > 9´)-> tDie_1`),
	)
}

func TestDroppedJoinRows(t *testing.T) {
	const mapped = "tMysqlInput_1 -> tMap_1 -> tMysqlOutput_1\ntMysqlInput_2 -lookup:dim-> tMap_1\n"
	check(t, "dropped-join-rows",
		fires("inner join", mapped+"tMap_1 input=dim:inner", `job/tMap_1 @ innerJoin="true" ~ "dim"`),
		fires("a plain reject does not get them", mapped+"tMap_1 input=dim:inner output=rest:reject -rest-> tLogRow_1", "job/tMap_1"),
		quiet("outer join", mapped),
		quiet("caught", mapped+"tMap_1 input=dim:inner output=rest:join-reject -rest-> tLogRow_1"),
		quiet("dead lookup", mapped+"tMap_1 input=dim:inner\ntMysqlInput_2 off"),
	)
}

func TestMissingRollback(t *testing.T) {
	const load = "tMysqlConnection_1 -ok-> tFileInputDelimited_1 -> tMysqlOutput_1 on=tMysqlConnection_1\n"
	const committed = load + "tFileInputDelimited_1 -ok-> tMysqlCommit_1 on=tMysqlConnection_1\n"
	check(t, "missing-rollback",
		fires("commit alone", committed, `job/tMysqlOutput_1 @ <node ~ link from "tFileInputDelimited_1"`),
		fires("another connection's", committed+"tMysqlConnection_2\ntFileInputDelimited_1 -error-> tMysqlRollback_1 on=tMysqlConnection_2", "job/tMysqlOutput_1"),
		quiet("error link", committed+"tFileInputDelimited_1 -error-> tMysqlRollback_1 on=tMysqlConnection_1"),
		quiet("catcher", committed+"tLogCatcher_1 -cok-> tMysqlRollback_1 on=tMysqlConnection_1"),
		quiet("auto-commit", committed+"tMysqlConnection_1 AUTO_COMMIT=true"),
		quiet("no commit", load),
		quiet("shared with a parent", "job child\n"+committed+"tMysqlConnection_1 USE_SHARED_CONNECTION=true\njob parent\ntRunJob_1 runs=child"),
	)
}

func TestUnsafeRetry(t *testing.T) {
	const (
		step = "job child\njob job\ntLoop_1 -iterate-> tRunJob_1 runs=child DIE_ON_CHILD_ERROR=false\n" +
			"tRunJob_1 -if(´(Integer)globalMap.get(\"tRunJob_1_CHILD_RETURN_CODE\") == 0´)-> tJava_1 CODE=´globalMap.put(\"done\", true);´\n"
		wait      = "tRunJob_1 -if(´(Integer)globalMap.get(\"tRunJob_1_CHILD_RETURN_CODE\") != 0´)-> tSleep_1\n"
		untilDone = "tLoop_1 WHILELOOP=true DECLARATION=´int i=0´ ITERATION=i++ CONDITION=´globalMap.get(\"done\") == null"
	)
	check(t, "unsafe-retry",
		fires("no wait", step+untilDone+" && i<3´", `job/tLoop_1 @ componentName="tLoop" ~ with no wait,`),
		fires("no bound", step+wait+untilDone+"´", "job/tLoop_1 ~ with no bound,"),
		fires("too many", step+wait+untilDone+" && i<=5´", "job/tLoop_1 ~ more than 5 attempts"),
		fires("endless", "tInfiniteLoop_1 -iterate-> tSystem_1 -if(´(Integer)globalMap.get(\"tSystem_1_EXIT_VALUE\") == 0´)-> tJava_1 CODE=´System.exit(0);´",
			"job/tInfiniteLoop_1 ~ with no bound,"),
		quiet("five", step+wait+untilDone+" && i<5´"),
		quiet("a higher limit", step+wait+untilDone+" && i<9´").with("[rules.unsafe-retry]\nmax = 9"),
		quiet("a limit in a variable", step+wait+untilDone+" && i<context.tries´"),
		quiet("goes on regardless", step+"tLoop_1 FORLOOP=true FROM=1 TO=12 STEP=1"),
		quiet("pages", step+untilDone+"´\ntRunJob_1 CONTEXTPARAMS[PARAM_NAME_COLUMN=page PARAM_VALUE_COLUMN=´globalMap.get(\"tLoop_1_CURRENT_ITERATION\")´]"),
		quiet("the failure is not swallowed", step+untilDone+"´\ntRunJob_1 DIE_ON_CHILD_ERROR=true"),
		quiet("Java counts the attempts", step+wait+untilDone+"´\ntSleep_1 -ok-> tJava_2 CODE=´context.tries++;´"),
		fires("dashes in a message count nothing", step+wait+untilDone+"´\ntSleep_1 -ok-> tJava_2 CODE=´log.warn(\"-- again\");´", "job/tLoop_1 ~ with no bound,"),
		quiet("a routine may wait", step+untilDone+" && i<3´\ntRunJob_1 -cok-> tJava_2 CODE=´Backoff.pause();´"),
	)
}

func TestUnguardedMainLoop(t *testing.T) {
	const larger = plainLoad + "tFileInputDelimited_1 -ok-> tMysqlInput_1 -> tMap_1 -> tMysqlOutput_2\n"
	check(t, "unguarded-main-loop",
		fires("no link", plainLoad, "job/tFileInputDelimited_1 @ <node"),
		fires("no tDie", plainLoad+"tFileInputDelimited_1 -error-> tSendMail_1", `job/tFileInputDelimited_1 ~ starts at "tSendMail_1"`),
		fires("only a lesser flow", larger+"tFileInputDelimited_1 -error-> tDie_1", "job/tMysqlInput_1"),
		quiet("the largest flow", larger+"tMysqlInput_1 -error-> tDie_1"),
		quiet("on a component", plainLoad+"tMysqlOutput_1 -cerror-> tWarn_1 -cok-> tDie_1"),
		quiet("no flow", "tMysqlRow_1 -ok-> tFixedFlowInput_1 -> tMysqlOutput_1"),
		quiet("a service", "tRESTRequest_1 -> tMysqlOutput_1"),
		quiet("one of two equal flows", plainLoad+"tFileInputDelimited_1 -ok-> tMysqlInput_1 -> tMysqlOutput_2\ntMysqlInput_1 -error-> tDie_1"),
	)
}

func TestVagueFailureMessage(t *testing.T) {
	const onError = "job load_orders\ntMysqlRow_1 -cerror-> "
	check(t, "vague-failure-message",
		fires("tDie's sample", `tDie_1 MESSAGE="the end is near"`, `job/tDie_1 @ name="MESSAGE" ~ sample`),
		fires("tWarn's sample", `tWarn_1 MESSAGE="this is a warning"`, "job/tWarn_1 ~ sample"),
		fires("fixed", onError+`tDie_1 MESSAGE="Failed"`, "load_orders/tDie_1 ~ tMysqlRow_1_ERROR_MESSAGE"),
		fires("mail", onError+`tSendMail_1 SUBJECT="Failed" MESSAGE="Sorry"`, "load_orders/tSendMail_1"),
		quiet("normal path", `tWarn_1 MESSAGE="Started"`),
		quiet("names the job", onError+`tDie_1 MESSAGE="Load orders failed"`),
		quiet("a variable", onError+"tSendMail_1 SUBJECT=´jobName + \" failed\"´ MESSAGE=\"Sorry\""),
		quiet("an attachment", onError+`tSendMail_1 SUBJECT="Failed" ATTACHMENTS[FILE="log"]`),
	)
}

func TestAMailAfterATDieAlertsNobody(t *testing.T) {
	check(t, "missing-alert",
		fires("after", `tMysqlInput_1 -error-> tDie_1 -cok-> tSendMail_1`, "job"),
		quiet("before", `tMysqlInput_1 -error-> tSendMail_1 -cok-> tDie_1`),
	)
}
