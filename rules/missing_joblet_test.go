package rules_test

import "testing"

func TestMissingJoblet(t *testing.T) {
	check(t, "missing-joblet",
		fires("absent", `jl_1 joblet`,
			`job/jl_1 @ componentName="jl" ~ not in the project`),
		fires("in the recycle bin", `
			jl_1
			joblet jl deleted`,
			"job/jl_1 ~ recycle bin"),
		fires("a pinned version", `
			jl_1 joblet@0.1
			joblet jl version=0.2`,
			"job/jl_1 ~ version 0.1"),
		fires("inside a joblet of two jobs", `
			jl_1
			job other
			jl_1
			joblet jl
			gone_1 joblet`,
			"jl/gone_1"),
		quiet("present", `
			jl_1
			joblet jl
			tJava_1`),
		quiet("it holds itself", `
			jl_1
			joblet jl
			jl_1`),
		quiet("a reference project is not at hand", `
			project SHOP references=LIB
			job job
			jl_1 joblet`),
		quiet("prefixed with another project", `jl_1:LIB:jl joblet`),
		quiet("deactivated", `jl_1 joblet off`),
	)
}
