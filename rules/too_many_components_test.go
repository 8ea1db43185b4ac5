package rules_test

import "testing"

func TestTooManyComponents(t *testing.T) {
	const ten = `tA_1 -> tA_2 -> tA_3 -> tA_4 -> tA_5 -> tA_6 -> tA_7 -> tA_8 -> tA_9 -> tA_10
		`
	const twenty = `tA_10 -> tB_1 -> tB_2 -> tB_3 -> tB_4 -> tB_5 -> tB_6 -> tB_7 -> tB_8 -> tB_9 -> tB_10
		`
	check(t, "too-many-components",
		fires("twenty-one", ten+twenty+`tJava_1`,
			"job @ ProcessType ~ 21 active ~ the 20 allowed"),
		fires("a lower limit", ten,
			"job ~ the 9 allowed").with("[rules.too-many-components]\nmax = 9"),
		fires("a joblet counts as one, and has its own canvas", `
			tJava_1 -ok-> jl_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tA_1 -> tA_2 -> tA_3`,
			"jl ~ joblet has 3").with("[rules.too-many-components]\nmax = 2"),
		quiet("twenty", ten+twenty),
		quiet("deactivated ones", ten+twenty+`
			tJava_1 off
			tLogRow_1 dummy`),
	)
}

func TestTooManyComponentsAdvisesNoDeepNesting(t *testing.T) {
	const (
		limit  = "[rules.too-many-components]\nmax = 2\n"
		big    = "job big\ntA_1 -> tA_2 -> tA_3\n"
		middle = "job middle\ntRunJob_1 runs=big\n"
		top    = "job top\ntRunJob_1 runs=middle\n"
		open   = "project SHOP product=´Talend Open Studio for ESB´\n"
		either = "big ~ a child job or a joblet"
	)
	check(t, "too-many-components",
		fires("at the last level", big+middle+top, "big ~ into a joblet. A child job would nest deeper than the 3 levels").with(limit),
		fires("with a level to spare", big+middle, either).with(limit),
		fires("its own calls reach the last level", big+"tRunJob_1 runs=leaf\njob leaf\ntJava_1\n"+middle,
			"big ~ a stage without a tRunJob").with(limit),
		fires("a call from an error branch adds no level", big+middle+"job top\ntJava_1 -error-> tRunJob_1 runs=middle", either).with(limit),
		fires("Open Studio at the last level", open+big+middle+top, "big ~ Split it into two jobs").with(limit),
		fires("Open Studio with a level to spare", open+big+middle, "big ~ Move a stage into a child job.").with(limit),
		fires("Open Studio with calls of its own", open+big+"tRunJob_1 runs=leaf\njob leaf\ntJava_1\n"+middle,
			"big ~ Move a stage without a tRunJob").with(limit),
		fires("Jaspersoft ETL Community", "project SHOP product=´Jaspersoft ETL Community´\n"+big, "big ~ into a child job.").with(limit),
		fires("a cycle adds none", big+"tRunJob_1 runs=big", either).with(limit),
	)
	check(t, "too-many-components deep-nesting",
		fires("a higher limit", big+middle+top, either).with(limit+"[rules.deep-nesting]\nmax = 4"),
	)
}
