package rules_test

import "testing"

func TestMissingChildJob(t *testing.T) {
	check(t, "missing-child-job",
		fires("absent", `tRunJob_1 runs=gone`,
			`job/tRunJob_1 @ PROCESS_TYPE_PROCESS ~ "gone" ~ not in the project`),
		fires("unchosen", `tRunJob_1 PROCESS:PROCESS_TYPE_PROCESS:TECHNICAL=`,
			"job/tRunJob_1 ~ none is chosen"),
		fires("in the recycle bin", `
			tRunJob_1 runs=child
			job child deleted`,
			"job/tRunJob_1 ~ recycle bin"),
		fires("a pinned version", `
			tRunJob_1 runs=child@0.1
			job child version=0.2`,
			"job/tRunJob_1 ~ version 0.1"),
		fires("a namesake does not count", `
			tRunJob_1 runs=child PROCESS:PROCESS_TYPE_PROCESS=_old
			job child`,
			"job/tRunJob_1"),
		fires("each child of a dynamic job", `
			tRunJob_1 runs=a;b;c
			job b`,
			"job/tRunJob_1", "job/tRunJob_1"),
		fires("a tRunJob that never runs is still built", `tJava_1 -if(false)-> tRunJob_1 runs=gone`,
			"job/tRunJob_1"),
		fires("in a joblet of two jobs", `
			jl_1
			job other
			jl_1
			joblet jl
			tRunJob_1 runs=gone`,
			"jl/tRunJob_1"),
		quiet("present", `
			tRunJob_1 runs=child -ok-> tRunJob_2 runs=child@0.1
			job child version=0.1
			job child version=0.2`),
		quiet("in a reference project", `
			project LIB
			job child
			project SHOP references=LIB
			job job
			tRunJob_1 runs=LIB:child`),
		quiet("a reference project is not at hand", `
			project SHOP references=LIB
			job job
			tRunJob_1 runs=gone`),
		quiet("deactivated", `tRunJob_1 runs=gone off`),
		fires("a namesake has taken its place", `
			tRunJob_1 PROCESS=load PROCESS:PROCESS_TYPE_PROCESS:TECHNICAL=_old
			job load
			tJava_1`,
			`job/tRunJob_1 ~ Choose "load" again`),
	)
}
