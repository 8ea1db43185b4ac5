package flow_test

import (
	"slices"
	"testing"

	"tlint/flow"
)

func TestConditionsThatMeanAChildFailed(t *testing.T) {
	const code = `((Integer)globalMap.get("tRunJob_1_CHILD_RETURN_CODE"))`
	when := func(test string) string {
		return "tRunJob_1 DIE_ON_CHILD_ERROR=false -if(´" + code + test + "´)-> tWarn_1"
	}
	answers(t, of("tWarn_1", (*flow.Node).FollowsChildFailure), map[string]bool{
		when(" != 0"):                   true,
		when(" > 0"):                    true,
		when(" == 1"):                   true,
		when(" == 0"):                   false,
		when(" >= 0"):                   false,
		when(" != 0 || context.always"): false,
		when(" != 0 && context.wanted"): true,
	})
}

func TestOnlyTheContextMakesAComponentOptional(t *testing.T) {
	answers(t, of("tWarn_1", (*flow.Node).Optional), map[string]bool{
		"tJava_1 -if(context.a)-> tJava_2 -ok-> tWarn_1":      true,
		`tJava_1 -if(´globalMap.get("a") != null´)-> tWarn_1`: false,
		"tJava_1 -ok-> tWarn_1":                               false,
	})
}

func TestSharedConditions(t *testing.T) {
	answers(t, func(job *flow.Job) bool { return job.Node("tWarn_1").AlwaysRunsWith(job.Node("tWarn_2")) }, map[string]bool{
		"tWarn_1 -if(context.a)-> tWarn_2":                                   true,
		"tWarn_2 -if(context.a)-> tWarn_1":                                   false,
		"tJava_1 -if(context.a)-> tWarn_1 -if(context.b)-> tWarn_2":          true,
		"tJava_1 -if(context.a)-> tWarn_1\ntJava_1 -if(context.b)-> tWarn_2": false,
	})
}

func TestWhatMakesAVariableAFailureFlag(t *testing.T) {
	const bad = `globalMap.get("bad") != null`
	answers(t, func(job *flow.Job) int { return len(slices.Collect(job.FailureFlags())) }, map[string]int{
		"tJava_1 -if(´" + bad + "´)-> tDie_1":                    1,
		"tJava_1 -if(´" + bad + "´)-> tWarn_1":                   0,
		"tDie_2 -if(´" + bad + "´)-> tDie_1":                     0,
		"tJava_1 CODE=´if (" + bad + ") throw new Exception();´": 1,
		"tJava_1 CODE=´if (" + bad + ") tidy();´ -ok-> tDie_1":   0,
		`tDie_1 MESSAGE=´"" + globalMap.get("bad")´`:             0,
	})
}

func TestFillingAListSetsItsFlag(t *testing.T) {
	const (
		list = `tJava_1 CODE=´((java.util.List)globalMap.get("bad"))`
		test = "´\n" + `tPostjob_1 -if(´globalMap.get("bad") != null´)-> tDie_1`
	)
	answers(t, of("tJava_1", func(n *flow.Node) bool { return n.May.Has(flow.Fails) }), map[string]bool{
		list + ".add(1);" + test:       true,
		list + ".addAll(more);" + test: true,
		list + ".clear();" + test:      false,
	})
}
