package rules_test

import "testing"

func TestCallCycle(t *testing.T) {
	check(t, "call-cycle",
		fires("a job calls itself", `tRunJob_1 runs=job`,
			`job/tRunJob_1 @ componentName="tRunJob" ~ "job" > "job"`),
		fires("once for a ring", `
			job top
			tRunJob_1 runs=b
			job a id=_a
			tRunJob_1 runs=b
			job b id=_b
			tRunJob_1 runs=c
			job c id=_c
			tRunJob_1 runs=a`,
			`a/tRunJob_1 ~ "a" > "b" > "c" > "a"`),
		fires("two rings", `
			job a
			tRunJob_1 runs=a -ok-> tRunJob_2 runs=b
			job b
			tRunJob_1 runs=b`,
			"a/tRunJob_1", "b/tRunJob_1"),
		fires("through a joblet", `
			jl_1
			joblet jl
			tRunJob_1 runs=job`,
			"job/jl_1"),
		fires("through an error link", `tJava_1 -error-> tRunJob_1 runs=job`,
			"job/tRunJob_1"),
		quiet("a diamond", `
			tRunJob_1 runs=b -ok-> tRunJob_2 runs=c
			job b
			tRunJob_1 runs=c
			job c
			tJava_1`),
		quiet("the way back is deactivated", `
			tRunJob_1 runs=b
			job b
			tRunJob_1 runs=job off`),
		quiet("an older version of itself", `
			job a version=0.2
			tRunJob_1 runs=a@0.1
			job a version=0.1
			tJava_1`),
	)
}
