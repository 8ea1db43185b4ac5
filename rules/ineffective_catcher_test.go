package rules_test

import "testing"

func TestIneffectiveCatcher(t *testing.T) {
	check(t, "ineffective-catcher",
		fires("no output", `
			tLogCatcher_1
			tStatCatcher_1`,
			"job/tLogCatcher_1 @ <node ~ no live link", "job/tStatCatcher_1"),
		fires("its output is deactivated", `tLogCatcher_1 -> tLogRow_1 off`,
			"job/tLogCatcher_1"),
		fires("no box ticked", `tLogCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false CATCH_TWARN=false -> tLogRow_1`,
			"job/tLogCatcher_1 @ CATCH_JAVA_EXCEPTION ~ none of its"),
		fires("no box of tAssertCatcher", `tAssertCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TASSERT=false -> tLogRow_1`,
			"job/tAssertCatcher_1"),
		fires("a port that the job leaves unlinked", `
			jl_1
			joblet jl
			tLogCatcher_1 -> OUTPUT_1`,
			"jl/tLogCatcher_1"),
		quiet("a linked port", `
			jl_1 -> tLogRow_1
			joblet jl
			tLogCatcher_1 -> OUTPUT_1`),
		quiet("one box", `tLogCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false -> tLogRow_1`),
		quiet("a trigger", `tLogCatcher_1 -ok-> tSendMail_1`),
		quiet("a catcher without boxes", `tFlowMeterCatcher_1 -> tLogRow_1`),
		quiet("deactivated", `tLogCatcher_1 off`),
		quiet("a joblet out of sight", `jl_1 joblet`),
	)
}
