package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tlint/flow"
)

func TestWhatCanRun(t *testing.T) {
	answers(t, of("tSleep_1", (*flow.Node).Runs), map[string]bool{
		"tDie_1 -ok-> tSleep_1":                                                                               false,
		"tDie_1 -error-> tSleep_1":                                                                            true,
		"tDie_1 EXIT_JVM=true\ntPostjob_1 -cok-> tSleep_1":                                                    true, // its begin step can throw
		"tJava_1 -cok-> tDie_1\ntJava_1 -ok-> tSleep_1":                                                       false,
		"tJava_1 -ok-> tSleep_1\ntJava_1 -ok-> tDie_1":                                                        true,
		"tJava_1 -if(context.a)-> tDie_1\ntJava_1 -ok-> tSleep_1":                                             true,
		"tJava_1 -if(true)-> tDie_1\ntJava_1 -ok-> tSleep_1":                                                  false,
		"tJava_1 -if(false)-> tSleep_1":                                                                       false,
		"tMysqlInput_1 -> tDie_1\ntMysqlInput_1 -ok-> tSleep_1":                                               true,
		"tFixedFlowInput_1 -> tDie_1\ntFixedFlowInput_1 -ok-> tSleep_1":                                       false,
		"tFixedFlowInput_1 -> tFilterRow_1 -> tDie_1\ntFixedFlowInput_1 -ok-> tSleep_1":                       true,
		"tJava_1 CODE=System.exit(0); -ok-> tSleep_1":                                                         false,
		"tJava_1 CODE=´if (context.a) throw new Exception();´ -ok-> tSleep_1":                                 true,
		"tParallelize_1 DIE_ON_ERROR=true -parallel-> tDie_1\ntParallelize_1 -sync-> tSleep_1":                false,
		"tParallelize_1 DIE_ON_ERROR=false -parallel-> tDie_1\ntParallelize_1 -sync-> tSleep_1":               true,
		"tParallelize_1 DIE_ON_ERROR=true WAIT_FOR=First -parallel-> tDie_1\ntParallelize_1 -sync-> tSleep_1": true,
		"tLogCatcher_1 -cok-> tSleep_1":                                                                       true,

		// A sure throw ends its chain, and a tDie that never runs does not.
		"tJava_1 CODE=´throw new Exception();´ -cok-> tSleep_1": false,
		"tJava_1 -if(false)-> tDie_1\ntJava_1 -ok-> tSleep_1":   true,
		// A failure ends only its own chain.
		"tPrejob_1 -cok-> tDie_1\ntSleep_1":                                    true,
		"tJava_1 -cerror-> tDie_1\ntJava_1 -error-> tSleep_1":                  true,
		"tWarn_1 -ok-> tSleep_1\ntLogCatcher_1 CATCH_TDIE=false -cok-> tDie_1": true,
		// Only a damaged job has a ring of error links.
		"tJava_1 -error-> tJava_2 -error-> tSleep_1 -error-> tJava_2": true,
		// A subjob that never ends does not come back to its fourth caller either.
		"tJava_1 -if(context.a)-> tDie_1\ntJava_1 -if(context.b)-> tDie_1\ntJava_1 -if(context.c)-> tDie_1\ntJava_1 -cok-> tDie_1\ntJava_1 -ok-> tSleep_1":     false,
		"tJava_1 -if(context.a)-> tWarn_1\ntJava_1 -if(context.b)-> tWarn_1\ntJava_1 -if(context.c)-> tWarn_1\ntJava_1 -cok-> tWarn_1\ntJava_1 -ok-> tSleep_1": true,
	})
}

func TestThirtyJoiningBranchesStaySmall(t *testing.T) {
	var text strings.Builder
	for i := 1; i <= 30; i++ {
		fmt.Fprintf(&text, "tJava_%d -if(context.a)-> tSleep_%[1]d -cok-> tJava_%d\ntJava_%[1]d -if(!context.a)-> tWarn_%[1]d -cok-> tJava_%d\n", i, i+1)
	}
	job := jobOf(t, text.String())
	if job.OverLimit() || job.Graph.Size > 10_000 {
		t.Fatalf("has %d steps", job.Graph.Size)
	}
	for i := 1; i <= 30; i++ {
		test, next := job.Node(fmt.Sprint("tJava_", i)), job.Node(fmt.Sprint("tJava_", i+1))
		if !job.Node(fmt.Sprint("tWarn_", i)).RunsNormally() || !test.Precedes(next) || next.Precedes(test) || !next.Subjob.HasSeveralTriggers() {
			t.Errorf("the branches of %s are out of order", test.Name)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := func(count int, pattern string) (text string) {
		for i := range count {
			text += fmt.Sprintf(pattern+"\n", i+1)
		}
		return text
	}
	for text, want := range map[string]string{
		repeat(500, "tMysqlConnection_%d"):                          "",
		repeat(501, "tMysqlConnection_%d"):                          "more than the limit of 500 connections",
		repeat(501, "tLogCatcher_%d"):                               "more than the limit of 500 catchers and joblets that are not at hand",
		repeat(400, "tLogCatcher_%d -> tLogRow_%[1]d\ntWarn_%[1]d"): "more than the limit of 1,000,000 steps, counting a catcher's for each tWarn and tDie",
	} {
		if got := jobOf(t, text).Excess; got != want {
			t.Errorf("%.40q: %q, want %q", text, got, want)
		}
	}
}

func TestSubjobsInOrder(t *testing.T) {
	answers(t, func(job *flow.Job) string {
		var nodes []*flow.Node
		for _, subjob := range job.SubjobsInOrder() {
			nodes = append(nodes, subjob.NodesInOrder()...)
		}
		return names(nodes)
	}, map[string]string{
		"tPostjob_1\ntLogRow_1\ntLogCatcher_1\ntWarn_1\ntPrejob_1":             "tPrejob_1 tWarn_1 tPostjob_1 tLogCatcher_1 tLogRow_1",
		"tMysqlInput_2 -> tMap_1 -> tLogRow_1\ntMysqlInput_1 -lookup-> tMap_1": "tMysqlInput_2 tMap_1 tLogRow_1 tMysqlInput_1",
	})
}

func TestPaths(t *testing.T) {
	answers(t, of("tJava_1", func(start *flow.Node) string {
		may, _ := start.PathTo(flow.Doing(flow.Alerts))
		sure, _ := start.SurePathTo(flow.Is(start.Job.Node("tSendMail_1")))
		return fmt.Sprint(len(may), len(sure), len(slices.Collect(start.Branch())))
	}), map[string]string{
		"tJava_1 -ok-> tJava_2 -cok-> tSendMail_1":           "2 2 3",
		"tJava_1 -ok-> tJava_2 -if(context.a)-> tSendMail_1": "2 0 3",
		"tJava_1 -error-> tSendMail_1":                       "0 0 1",
		"tJava_1 -ok-> tDie_1 -ok-> tSendMail_1":             "0 0 2",
	})
}

func TestWhatStandsBeforeAComponent(t *testing.T) {
	answers(t, of("tDie_1", func(node *flow.Node) string {
		var facts []string
		for fact, holds := range map[string]bool{
			"guarded": node.Guarded(), "optional": node.Optional(), "answers": node.AnswersFailure(),
			"error-path": node.OnErrorPath(), "main": node.OnMainPath(), "swallowed": node.Swallower() != nil, "rethrown": len(node.Rethrowers()) > 0,
		} {
			if holds {
				facts = append(facts, fact)
			}
		}
		slices.Sort(facts)
		return strings.Join(facts, " ")
	}), map[string]string{
		"tJava_1 -if(true)-> tDie_1":                                          "main",
		"tJava_1 -if(context.a)-> tJava_2 -ok-> tDie_1":                       "guarded main optional",
		"tMysqlInput_1 -> tDie_1":                                             "guarded main",
		"tPrejob_1 -cok-> tDie_1":                                             "",
		"tJava_1 -error-> tDie_1":                                             "answers error-path",
		"tLogCatcher_1 CATCH_JAVA_EXCEPTION=false CATCH_TDIE=false -> tDie_1": "answers",
		`tRunJob_1 -if(´((Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE")) != 0´)-> tDie_1`: "answers guarded main",
		"tParallelize_1 DIE_ON_ERROR=false -parallel-> tJava_1 -ok-> tDie_1":                     "main swallowed",
		"tParallelize_1 DIE_ON_ERROR=true -parallel-> tDie_1":                                    "main rethrown",
	})
}

func TestCatchersThatASoundRunCalls(t *testing.T) {
	answers(t, func(job *flow.Job) string {
		var called []*flow.Node
		for step := job.Graph.Entry; step != nil; step = step.Ok {
			if step.Kind == flow.Notify {
				called = append(called, step.Node)
			}
		}
		return names(called)
	}, map[string]string{
		"tJava_1\ntFlowMeterCatcher_1": "tFlowMeterCatcher_1",
		"tJava_1\ntStatCatcher_1":      "tStatCatcher_1 tStatCatcher_1",
		"tJava_1\ntLogCatcher_1":       "",

		"tWarn_1\ntLogCatcher_1":                        "tLogCatcher_1",
		"tWarn_1\ntLogCatcher_1 CATCH_TWARN=false":      "",
		"tJava_1\ntAssertCatcher_1":                     "tAssertCatcher_1",
		"tJava_1\ntAssertCatcher_1 CATCH_TASSERT=false": "",
	})
}

func TestWhetherAJobCanExitTheJVM(t *testing.T) {
	answers(t, func(job *flow.Job) bool { return job.Graph.ExitsJVM }, map[string]bool{
		"tDie_1":                                    false,
		"tDie_1 EXIT_JVM=true":                      true,
		"tJava_1 CODE=System.exit(0);":              true,
		"tJava_1 CODE=´throw new Exception();´":     false,
		"tJava_1 -if(false)-> tDie_1 EXIT_JVM=true": false,
	})
}

func TestWhatAnAssertCatcherHears(t *testing.T) {
	answers(t, of("x_1", (*flow.Node).ReachesAssertCatchers), map[string]bool{
		"x_1:tMysqlInput -error-> tWarn_1": true,
		"x_1:tDie":                         false,
		"x_1:tMysqlInput -> tMysqlOutput_1 -cerror-> tWarn_1":                false,
		"tMysqlInput_1 -> x_1:tMysqlOutput\ntMysqlInput_1 -cerror-> tWarn_1": true,
	})
}
