package flow_test

import (
	"fmt"
	"testing"

	"tlint/flow"
)

func TestCallers(t *testing.T) {
	answers(t, func(job *flow.Job) string {
		facts := fmt.Sprint("entry=", job.IsEntry())
		for call := range job.Callers() {
			facts += fmt.Sprintf(" %s in-process=%t cycle=%t", call.Node.Name, call.InProcess(), job.IsInCycleWith(call.Node.Job))
		}
		return facts
	}, map[string]string{
		"tJava_1":            "entry=true",
		"tRunJob_1 runs=job": "entry=true tRunJob_1 in-process=true cycle=true",
		"tJava_1\njob parent\ntRunJob_1 runs=job USE_INDEPENDENT_PROCESS=true": "entry=false tRunJob_1 in-process=false cycle=false",
		"tJava_1\njob parent\njl_1\njoblet jl\ntRunJob_1 runs=job":             "entry=false jl_1_tRunJob_1 in-process=true cycle=false",
		"tJava_1\njob parent\ntDie_1 -ok-> tRunJob_1 runs=job":                 "entry=true",
	})
}

func TestPasses(t *testing.T) {
	answers(t, of("tRunJob_1", func(node *flow.Node) bool { return node.Passes("day") }), map[string]bool{
		"context Default day=1\ntRunJob_1":                             false,
		"context Default day=1\ntRunJob_1 TRANSMIT_WHOLE_CONTEXT=true": true,
		"tRunJob_1 TRANSMIT_WHOLE_CONTEXT=true":                        false,
		"tRunJob_1 TRANSMIT_WHOLE_CONTEXT=true\nunseen_1 joblet":       true,
		"tRunJob_1 CONTEXTPARAMS[PARAM_NAME_COLUMN=day]":               true,
	})
}

func TestAJobletsResultsAreRenamedWithItsComponents(t *testing.T) {
	job := jobOf(t, "jl_1\njoblet jl\n"+`tRunJob_1 -if(´globalMap.get("tRunJob_1_CHILD_RETURN_CODE") != null´)-> tDie_1`)
	if !job.Node("jl_1_tRunJob_1").OutcomeTested() || len(job.Readings("tRunJob_1_CHILD_RETURN_CODE")) > 0 {
		t.Error("the key has kept its name")
	}
}
