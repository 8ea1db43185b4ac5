package rules_test

import "testing"

func TestIneffectiveLoggingJoblet(t *testing.T) {
	const (
		load   = "jl_JobLogging_1\ntOracleInput_1 -> tMysqlOutput_1 DIE_ON_ERROR=true\n"
		used   = load + "joblet jl_JobLogging\n"
		prints = "tLogCatcher_1 -> tLogRow_1\n"
		audit  = "[rules.missing-logging-joblet]\njoblets = [\"jl_Audit\"]"
	)
	check(t, "ineffective-logging-joblet",
		fires("emptied", used+`tLogCatcher_1 off -> tMysqlOutput_1 off`, "jl_JobLogging @ JobletProcess ~ an exception or a tDie ~ no active tLogCatcher"),
		fires("it only prints", used+prints, `jl_JobLogging ~ no write or mail follows "tLogCatcher_1"`),
		fires("it only selects", used+`tLogCatcher_1 -> tMysqlRow_1 QUERY="select 1"`, "jl_JobLogging"),
		fires("it misses tDie", used+`tLogCatcher_1 CATCH_TDIE=false -> tMysqlOutput_1`, "jl_JobLogging ~ record a tDie ~ Tick Catch tDie on"),
		fires("it misses exceptions", used+`tLogCatcher_1 CATCH_JAVA_EXCEPTION=false -> tMysqlOutput_1`, "jl_JobLogging ~ Tick Catch Java Exception on"),
		fires("to tick the box would make a loop", used+`tLogCatcher_1 CATCH_TDIE=false -> tMysqlOutput_1 -cok-> tDie_1`, "jl_JobLogging ~ Add a second tLogCatcher"),
		fires("only statistics are written", used+prints+`tStatCatcher_1 -> tMysqlOutput_1`, "jl_JobLogging"),
		fires("once for two jobs", load+"job other\n"+used+prints, "jl_JobLogging"),
		fires("inside another joblet", "jl_Outer_1\njoblet jl_Outer\njl_JobLogging_1\njoblet jl_JobLogging\n"+prints, "jl_JobLogging"),
		fires("the job has a catcher too", "tLogCatcher_1 -> tFileOutputDelimited_1\n"+used+prints, "jl_JobLogging"),
		fires("a configured name", "jl_Audit_1\njoblet jl_Audit\n"+prints, "jl_Audit").with(audit),
		quiet("no longer asked for", used+prints).with(audit),
		quiet("a write", used+`tLogCatcher_1 -> tMap_1 -> tMysqlOutput_1`),
		quiet("a statement behind a trigger", used+prints+`tLogCatcher_1 -ok-> tMysqlRow_1 QUERY="update runs set failed = 1"`),
		quiet("a mail", used+`tLogCatcher_1 -> tFlowToIterate_1 -iterate-> tSendMail_1`),
		quiet("a child job", used+`tLogCatcher_1 -> tRunJob_1`),
		quiet("a catcher for each", used+"tLogCatcher_1 CATCH_TDIE=false -> tMysqlOutput_1\ntLogCatcher_2 CATCH_JAVA_EXCEPTION=false -> tSendMail_1"),
		quiet("through globalMap", used+"tLogCatcher_1 -> tJavaRow_1 CODE=´globalMap.put(\"error\", input_row.message);´\ntPostjob_1 -cok-> tSendMail_1"),
		quiet("through a tHash pair", used+"tLogCatcher_1 -> tHashOutput_1\ntPostjob_1 -cok-> tHashInput_1 LIST=tHashOutput_1 -> tMysqlOutput_1"),
		quiet("the job reads its tHashOutput", "tPostjob_1 -cok-> tHashInput_1 LIST=jl_JobLogging_1_tHashOutput_1 -> tMysqlOutput_2\n"+used+"tLogCatcher_1 -> tHashOutput_1"),
		quiet("through an output port", used+`tLogCatcher_1 -> OUTPUT_1`),
		quiet("fed through an input port", "tJava_1 -error-> jl_JobLogging_1\njoblet jl_JobLogging\nTRIGGER_INPUT_1 -cok-> tSendMail_1"),
		quiet("it holds a joblet out of sight", used+`jl_Core_1 joblet`),
		quiet("declared to record", used+prints).with("joblets.jl_JobLogging.records = true"),
		quiet("no job uses it", "tJava_1\njoblet jl_JobLogging\n"+prints),
		quiet("only an unused joblet holds it", "joblet jl_Outer\njl_JobLogging_1\njoblet jl_JobLogging\n"+prints),
		quiet("not at hand", `jl_JobLogging_1 joblet`),
	)
}
