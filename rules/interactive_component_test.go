package rules_test

import "testing"

func TestInteractiveComponent(t *testing.T) {
	check(t, "interactive-component",
		fires("a dialog", `tJava_1 -ok-> tMsgBox_1`, `job/tMsgBox_1 @ componentName="tMsgBox"`),
		fires("on an error path", `tJava_1 -error-> tMsgBox_1`, "job/tMsgBox_1"),
		fires("in a joblet of two jobs", "jl_1\njob other\njl_1\njoblet jl\ntMsgBox_1", "jl/tMsgBox_1"),
		quiet("deactivated", `tJava_1 -ok-> tMsgBox_1 off`),
		quiet("switched off by a RunIf", `tJava_1 -if(false)-> tMsgBox_1`),
		quiet("behind a context switch", `tJava_1 -if(context.interactive)-> tJava_2 -ok-> tMsgBox_1`),
		fires("behind a test of the data", `tJava_1 -if(´globalMap.get("n") == null´)-> tMsgBox_1`, "job/tMsgBox_1"),
	)
}
