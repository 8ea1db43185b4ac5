package rules_test

import "testing"

func TestDeepNesting(t *testing.T) {
	const threeLevels = `
			job b
			tRunJob_1 runs=c
			job c
			tRunJob_1 runs=d
			job d
			tJava_1
			job a
		`
	check(t, "deep-nesting",
		fires("four levels", threeLevels+`tRunJob_1 runs=b`,
			`a/tRunJob_1 @ componentName="tRunJob" ~ 4 levels ~ "a" > "b" > "c" > "d"`),
		fires("at the longest chain", threeLevels+`tRunJob_1 runs=d -ok-> tRunJob_2 runs=b -ok-> tRunJob_3 runs=c`,
			"a/tRunJob_2"),
		fires("once for each entry job, and never for a child", threeLevels+`
			tRunJob_1 runs=b
			job top
			tRunJob_1 runs=a
			job other
			tRunJob_1 runs=b`,
			"top/tRunJob_1 ~ 5 levels", "other/tRunJob_1"),
		fires("a deleted caller leaves an entry job", threeLevels+`
			tRunJob_1 runs=b
			job top deleted
			tRunJob_1 runs=a`,
			"a/tRunJob_1"),
		fires("a dynamic job", threeLevels+`tRunJob_1 runs=d;b`,
			"a/tRunJob_1"),
		fires("through a joblet", threeLevels+`
			jl_1
			joblet jl
			tRunJob_1 runs=b`,
			"a/jl_1"),
		fires("into a ring", `
			tRunJob_1 runs=b
			job b
			tRunJob_1 runs=c
			job c
			tRunJob_1 runs=d
			job d
			tRunJob_1 runs=b`,
			"job/tRunJob_1 ~ 4 levels"),
		fires("a lower limit", threeLevels,
			"b/tRunJob_1 ~ the 2 allowed").with("[rules.deep-nesting]\nmax = 2"),
		quiet("three levels", threeLevels+`tRunJob_1 runs=c`),
		quiet("from an error link", threeLevels+`tJava_1 -error-> tRunJob_1 runs=b`),
		quiet("from a catcher", threeLevels+`tLogCatcher_1 -> tRunJob_1 runs=b`),
		quiet("deactivated", threeLevels+`tRunJob_1 runs=b off`),
	)
}
