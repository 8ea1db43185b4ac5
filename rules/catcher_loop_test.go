package rules_test

import "testing"

func TestCatcherLoop(t *testing.T) {
	check(t, "catcher-loop",
		fires("a row to a tDie", `tLogCatcher_1 CATCH_TDIE=true -> tDie_1`,
			"job/tLogCatcher_1 @ CATCH_TDIE ~ Untick Catch tDie"),
		fires("a trigger to a tWarn", `tLogCatcher_1 -> tLogRow_1 -cok-> tWarn_1`,
			"job/tLogCatcher_1 @ <node ~ Untick Catch tWarn"),
		fires("both", `tLogCatcher_1 -> tMap_1 -> tWarn_1 -> tDie_1`,
			`job/tLogCatcher_1 ~ "tWarn_1"`, `job/tLogCatcher_1 ~ "tDie_1"`),
		fires("through an iteration", `tLogCatcher_1 -> tFlowToIterate_1 -iterate-> tSendMail_1 -cok-> tDie_1`,
			"job/tLogCatcher_1"),
		fires("a RunIf that always holds", `tLogCatcher_1 -if(true)-> tDie_1`,
			"job/tLogCatcher_1"),
		fires("through a port", `
			tLogCatcher_1 -> jl_1
			joblet jl
			INPUT_1 -> tDie_1`,
			"job/tLogCatcher_1"),
		fires("in a joblet of two jobs", `
			jl_1
			job other
			jl_1
			joblet jl
			tLogCatcher_1 -> tDie_1`,
			"jl/tLogCatcher_1"),
		quiet("the box is off", `
			tLogCatcher_1 CATCH_TDIE=false -> tDie_1
			tLogCatcher_2 CATCH_TWARN=false -> tWarn_1`),
		quiet("a filter", `tLogCatcher_1 -> tFilterRow_1 -> tDie_1`),
		quiet("a map's filter", `tLogCatcher_1 -> tMap_1 filter=fatal:´row1.code > 4´ -fatal-> tDie_1`),
		quiet("a RunIf", `tLogCatcher_1 -if(context.strict)-> tDie_1`),
		quiet("an error link", `tLogCatcher_1 -> tMysqlOutput_1 -cerror-> tDie_1`),
		quiet("tAssertCatcher hears no tDie", `tAssertCatcher_1 -> tDie_1`),
	)
}
