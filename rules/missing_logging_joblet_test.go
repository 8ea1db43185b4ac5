package rules_test

import "testing"

func TestMissingLoggingJoblet(t *testing.T) {
	check(t, "missing-logging-joblet",
		fires("no joblet", `tJava_1`,
			`job @ ProcessType ~ "jl_JobLogging"`),
		fires("the project has none", `tJava_1`,
			`job ~ Create the joblet "jl_JobLogging" ~ name your own ~ "tlint init"`),
		fires("Open Studio can have none", "project SHOP product=´Talend Open Studio for ESB´\njob job\ntJava_1",
			`job ~ has no joblets ~ missing-error-handler`),
		fires("the project has it", "tJava_1\njoblet jl_JobLogging\ntLogCatcher_1 -> tMysqlOutput_1",
			`job ~ log. Drag "jl_JobLogging" from the Palette`),
		fires("it is in the recycle bin", "tJava_1\njoblet jl_JobLogging deleted\ntLogCatcher_1 -> tMysqlOutput_1",
			`job ~ Restore "jl_JobLogging"`),
		fires("a project out of sight may have it", "project SHOP references=LIB\njob job\ntJava_1",
			`job ~ Drag "jl_JobLogging" ~ If there is no such joblet, create it`),
		fires("deactivated", `
			tJava_1
			jl_JobLogging_1 joblet off`,
			`job @ componentName="jl_JobLogging" ~ is deactivated`),
		fires("another joblet", `
			jl_Other_1
			joblet jl_Other
			tLogCatcher_1 -> tLogRow_1`,
			"job"),
		fires("deactivated inside another joblet", `
			jl_Outer_1
			joblet jl_Outer
			tJava_1
			jl_JobLogging_1 joblet off`,
			"job"),
		fires("a child needs its own", `
			jl_JobLogging_1 joblet
			tRunJob_1 runs=child
			job child
			tJava_1`,
			"child"),
		fires("entry jobs only", `
			tRunJob_1 runs=child
			job child
			tJava_1`,
			"job").with("[rules.missing-logging-joblet]\nscope = \"entry\""),
		fires("the default name no longer counts", `jl_JobLogging_1 joblet`,
			`job ~ "Audit" or "Log"`).with("[rules.missing-logging-joblet]\njoblets = [\"Audit\", \"Log\"]"),
		quiet("any configured name", `Log_1 joblet`).with("[rules.missing-logging-joblet]\njoblets = [\"Audit\", \"Log\"]"),
		quiet("present", `
			jl_JobLogging_1
			joblet jl_JobLogging
			tLogCatcher_1 -> tLogRow_1`),
		quiet("its definition is not at hand", `jl_JobLogging_1 joblet`),
		quiet("from another project", `jl_JobLogging_1:LIB:jl_JobLogging joblet`),
		quiet("inside another joblet", `
			jl_Outer_1
			joblet jl_Outer
			jl_JobLogging_1 joblet`),
		quiet("one of two is active", `
			jl_JobLogging_1 joblet off
			jl_JobLogging_2 joblet`),
		quiet("a joblet out of sight may hold it", `
			project SHOP references=LIB
			job job
			jl_Outer_1 joblet`),
		quiet("an empty job", `job empty`),
		quiet("a joblet needs none", `
			joblet jl
			tJava_1`),
	)
}
