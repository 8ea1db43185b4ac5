package rules_test

import "testing"

func TestIgnoredParallelFailure(t *testing.T) {
	const branches = `
			tParallelize_1 DIE_ON_ERROR=false -parallel-> tRunJob_1
			tParallelize_1 -parallel-> tRunJob_2
		`
	check(t, "ignored-parallel-failure",
		fires("once for all branches", branches,
			`job/tParallelize_1 @ DIE_ON_ERROR ~ "tRunJob_1"`),
		fires("one branch is covered", branches+`tRunJob_1 -error-> tDie_1`,
			`job/tParallelize_1 ~ "tRunJob_2"`),
		fires("further down a branch", `tParallelize_1 DIE_ON_ERROR=false -parallel-> tSleep_1 -ok-> tMysqlInput_1`,
			"job/tParallelize_1"),
		fires("a catcher only logs", branches+`tLogCatcher_1 -> tMysqlOutput_1`,
			"job/tParallelize_1"),
		fires("its own error link never fires", branches+`tParallelize_1 -error-> tDie_1`,
			"job/tParallelize_1"),
		fires("around one that dies", `tParallelize_1 DIE_ON_ERROR=false -parallel-> tParallelize_2 DIE_ON_ERROR=true -parallel-> tRunJob_1`,
			"job/tParallelize_1"),
		fires("a branch in a joblet", `
			tParallelize_1 DIE_ON_ERROR=false -parallel-> jl_1
			joblet jl
			TRIGGER_INPUT_1 -ok-> tMysqlInput_1`,
			"job/tParallelize_1"),
		quiet("die on", `tParallelize_1 DIE_ON_ERROR=true -parallel-> tRunJob_1`),
		quiet("every branch reaches a tDie", branches+`
			tRunJob_1 -error-> tDie_1
			tRunJob_2 -cerror-> tDie_2`),
		quiet("an inner one passes the failure to a tDie", `
			tParallelize_1 DIE_ON_ERROR=false -parallel-> tParallelize_2 DIE_ON_ERROR=true -parallel-> tRunJob_1
			tParallelize_2 -error-> tDie_1`),
		quiet("a catcher reaches a tDie", branches+`tLogCatcher_1 CATCH_TDIE=false -> tDie_1`),
		quiet("branches only print or sleep", `
			tParallelize_1 DIE_ON_ERROR=false -parallel-> tSleep_1
			tParallelize_1 -parallel-> tJava_1 CODE=´System.out.println(1);´`),
		quiet("the work follows Synchronize", `tParallelize_1 DIE_ON_ERROR=false -sync-> tRunJob_1`),
	)
}
