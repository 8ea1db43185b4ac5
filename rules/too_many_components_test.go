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
