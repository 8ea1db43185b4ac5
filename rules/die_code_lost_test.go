package rules_test

import "testing"

func TestDieCodeLost(t *testing.T) {
	const postjob = `tPostjob_1 -cok-> tJava_9
		`
	check(t, "die-code-lost",
		fires("a chosen code", postjob+`tJava_1 -error-> tDie_1 CODE=42`,
			`job/tDie_1 @ name="CODE" ~ code 42`),
		fires("once a job", postjob+`
			tJava_1 -error-> tDie_2 CODE=42
			tJava_1 -ok-> tDie_10 CODE=43`,
			"job/tDie_2"),
		fires("a joblet's tPostjob", `
			tDie_1 CODE=42
			jl_1
			joblet jl
			tPostjob_1`,
			"job/tDie_1"),
		quiet("the default", postjob+`
			tJava_1 -error-> tDie_1 CODE=4
			tDie_2`),
		quiet("code 1", postjob+`tDie_1 CODE=1`),
		quiet("it exits the JVM", postjob+`tDie_1 CODE=42 EXIT_JVM=true`),
		quiet("under tPostjob", postjob+`tJava_9 -ok-> tDie_1 CODE=42`),
		quiet("a deactivated tPostjob", `
			tDie_1 CODE=42
			tPostjob_1 off`),
	)
}
