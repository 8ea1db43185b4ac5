package flow_test

import (
	"slices"
	"testing"

	"tlint/flow"
	"tlint/talend"
)

func TestADeclarationCoversTheJobletsInsideAJoblet(t *testing.T) {
	loaded := load(t, "outer_1\ninner_1\njoblet outer\ninner_1\njoblet inner\ntJava_1")
	catalogue := talend.NewCatalogue()
	catalogue.Declare(talend.Declared{Kind: talend.DeclaredJoblet, Name: "outer"}, talend.Alerts)
	job := flow.New(loaded, catalogue).Job(itemOf(loaded))
	for name, want := range map[string]bool{"outer_1_inner_1_tJava_1": true, "inner_1_tJava_1": false} {
		if got := job.Node(name).Own.Has(flow.Alerts); got != want {
			t.Errorf("%s alerts: %v, want %v", name, got, want)
		}
	}
}

func TestWhichJobletsAreInlined(t *testing.T) {
	answers(t, func(job *flow.Job) string { return names(job.Nodes) }, map[string]string{
		"jl_1\njoblet jl\ntJava_1\ntJava_2 off": "jl_1_tJava_1",
		"tJava_1\njl_1 off\njoblet jl\ntJava_1": "tJava_1",
		// A joblet that holds itself is inlined once.
		"jl_1\njoblet jl\njl_1":             "jl_1_jl_1",
		"a_1\njoblet a\nb_1\njoblet b\na_1": "a_1_b_1_a_1",
		"joblet job\njob_1":                 "job_1",
		// Each live link needs a live port.
		"tJava_1 -ok-> jl_1\njoblet jl\nTRIGGER_INPUT_1 off\ntJava_1":       "jl_1 tJava_1",
		"jl_1 -ok-> tJava_1\njoblet jl\ntJava_1 -ok-> TRIGGER_OUTPUT_1 off": "jl_1 tJava_1",
		"tJava_1 -!ok-> jl_1\njoblet jl\nTRIGGER_INPUT_1 off\ntJava_1":      "jl_1_tJava_1 tJava_1",
		// A joblet that is checked by itself keeps its ports.
		"joblet job\nINPUT_1 -> tLogRow_1": "INPUT_1 tLogRow_1",
	})
}

// Which of two triggers counts is closed source, so tlint keeps the one that says more.
func TestTheKindOfALinkThroughAPort(t *testing.T) {
	const inside = " jl_1\njoblet jl\nTRIGGER_INPUT_1 "
	answers(t, of("jl_1_x_1", func(node *flow.Node) talend.LinkKind { return node.In[0].Kind }), map[string]talend.LinkKind{
		"tJava_1 -cok->" + inside + "-ok-> x_1:tJava":                  talend.OnComponentOk,
		"tJava_1 -error->" + inside + "-ok-> x_1:tJava":                talend.OnSubjobError,
		"tJava_1 -error->" + inside + "-if(context.a)-> x_1:tJava":     talend.OnSubjobError,
		"tJava_1 -ok->" + inside + "-if(context.a)-> x_1:tJava":        talend.RunIf,
		"tJava_1 -cok->" + inside + "-cerror-> x_1:tJava":              talend.OnComponentError,
		"tMysqlInput_1 -> jl_1\njoblet jl\nINPUT_1 -lookup-> x_1:tMap": talend.Lookup,
	})
}

func TestAConditionCrossesAPort(t *testing.T) {
	answers(t, of("jl_1_tSleep_1", (*flow.Node).Runs), map[string]bool{
		"tJava_1 -ok-> jl_1\njoblet jl\nTRIGGER_INPUT_1 -if(false)-> tSleep_1": false,
		"tJava_1 -if(false)-> jl_1\njoblet jl\nTRIGGER_INPUT_1 -ok-> tSleep_1": false,
		"tJava_1 -ok-> jl_1\njoblet jl\nTRIGGER_INPUT_1 -if(true)-> tSleep_1":  true,
	})
}

func TestALinkTakesThePortThatItNames(t *testing.T) {
	job := jobOf(t, `tMysqlInput_1 -INPUT_2-> jl_1 -OUTPUT_2-> tLogRow_1
joblet jl
INPUT_1 -> tMap_1 -> OUTPUT_1
INPUT_2 -> tMap_2 -> OUTPUT_2`)
	if got := names(slices.Collect(job.Node("tMysqlInput_1").Downstream())); got != "tMysqlInput_1 jl_1_tMap_2 tLogRow_1" {
		t.Errorf("rows pass %q", got)
	}
}

func TestOnlyATriggerIsNotedAsCut(t *testing.T) {
	answers(t, of("x_1", func(node *flow.Node) bool { return node.CutTrigger != nil }), map[string]bool{
		"tJava_1 -ok-> x_1:tJava":        false,
		"tJava_1 -!ok-> x_1:tJava":       true,
		"tJava_1 off -ok-> x_1:tJava":    true,
		"tMysqlInput_1 -!-> x_1:tLogRow": false,
	})
}
