package rules_test

import "testing"

func TestUnknownChildContext(t *testing.T) {
	const child = `
			job child
			context Default day=1 host=db
			job job
			tRunJob_1 runs=child
		`
	const transmitting = `
		context Prod day=1
		tRunJob_1 runs=child TRANSMIT_WHOLE_CONTEXT=true PROCESS:PROCESS_TYPE_CONTEXT=Prod
		job child
		context Default day=2 spare=3
		`
	check(t, "unknown-child-context",
		fires("a variable", child+`tRunJob_1 CONTEXTPARAMS[PARAM_NAME_COLUMN=day PARAM_VALUE_COLUMN=1][PARAM_NAME_COLUMN=Day PARAM_VALUE_COLUMN=1]`,
			`job/tRunJob_1 @ value="Day" ~ "Day" ~ "child"`),
		fires("a context", child+`tRunJob_1 PROCESS:PROCESS_TYPE_CONTEXT=Prod`,
			`job/tRunJob_1 @ PROCESS_TYPE_CONTEXT ~ "Prod"`),
		fires("in a joblet", child+`
			jl_1
			joblet jl
			tRunJob_1 runs=child PROCESS:PROCESS_TYPE_CONTEXT=Prod`,
			"jl/tRunJob_1"),
		quiet("both are there", child+`tRunJob_1 PROCESS:PROCESS_TYPE_CONTEXT=Default CONTEXTPARAMS[PARAM_NAME_COLUMN=day PARAM_VALUE_COLUMN=1]`),
		quiet("the child's joblet declares it", `
			tRunJob_1 runs=child CONTEXTPARAMS[PARAM_NAME_COLUMN=day PARAM_VALUE_COLUMN=1]
			job child
			jl_1
			joblet jl
			context Default day=1`),
		quiet("the parent supplies every value", child+`
			context Prod day=2 host=dw
			tRunJob_1 PROCESS:PROCESS_TYPE_CONTEXT=Prod TRANSMIT_WHOLE_CONTEXT=true`),
		quiet("one child of a dynamic job has it", child+`
			tRunJob_1 runs=other;child CONTEXTPARAMS[PARAM_NAME_COLUMN=day PARAM_VALUE_COLUMN=1]
			job other`),
		quiet("the child is not at hand", `tRunJob_1 runs=gone CONTEXTPARAMS[PARAM_NAME_COLUMN=day PARAM_VALUE_COLUMN=1]`),
		quiet("the whole context covers all that the child uses", transmitting+`tJava_1 CODE=run(context.day);`),
		fires("the child uses a variable that the parent lacks", transmitting+`tJava_1 CODE=run(context.spare);`, "job/tRunJob_1"),
		quiet("a child that only orchestrates", `
			tRunJob_1 runs=child PROCESS:PROCESS_TYPE_CONTEXT=Prod
			job child
			context Default day=2
			tRunJob_1 runs=load
			job load
			tJava_1`),
		quiet("a child without variables", "tRunJob_1 runs=child PROCESS:PROCESS_TYPE_CONTEXT=Prod\njob child\ntJava_1"),
	)
}
