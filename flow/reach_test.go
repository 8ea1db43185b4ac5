package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"tlint/flow"
)

func TestWhichLinksAreSureOfARow(t *testing.T) {
	const (
		one    = "tFixedFlowInput_1 NB_ROWS=1 -> "
		lookup = "\ntMysqlInput_1 -lookup:ref-> tMap_1"
	)
	answers(t, of("tWarn_1", (*flow.Node).Guarded), map[string]bool{
		one + "tWarn_1":                                    false,
		one + "tSortRow_1 -> tWarn_1":                      false,
		one + "tFilterRow_1 -> tWarn_1":                    true,
		one + "tFilterRow_1 -> tSortRow_1 -> tWarn_1":      true,
		one + "tMysqlOutput_1 -reject-> tWarn_1":           true,
		one + "tMap_1 -> tWarn_1":                          false,
		one + "tMap_1 output=rest:reject -rest-> tWarn_1":  true,
		one + "tMap_1 output=rest:reject -all-> tWarn_1":   false,
		one + "tMap_1 input=ref:inner -> tWarn_1" + lookup: true,
		one + "tMap_1 -> tWarn_1" + lookup:                 false,
		"tMysqlRow_1 -> tWarn_1":                           false,
		"tMysqlSP_1 -> tWarn_1":                            false,
		"tJava_1 -> tWarn_1":                               false,
		"tMysqlInput_1 -> tSortRow_1 -> tWarn_1":           true,
	})
}

func TestTheLastTriggersOfAChain(t *testing.T) {
	last := jobOf(t, "tJava_1 -ok-> tJava_2 -ok-> tJava_3 -ok-> tJava_4").Node("tJava_4")
	for most, want := range map[int]string{0: "", 2: "tJava_2 tJava_3", 9: "tJava_1 tJava_2 tJava_3"} {
		var sources []*flow.Node
		for _, trigger := range last.LastTriggers(most) {
			sources = append(sources, trigger.From)
		}
		if got := names(sources); got != want {
			t.Errorf("the last %d leave %q, want %q", most, got, want)
		}
	}
}

func TestWhichCallsAddALevel(t *testing.T) {
	answers(t, func(job *flow.Job) [2]int { return [2]int{job.Depth(), len(job.LongestChain())} }, map[string][2]int{
		"tJava_1":               {1, 0},
		"tRunJob_1 runs=absent": {1, 0},
		"tRunJob_1 runs=job":    {1, 0},
		"tJava_1 -error-> tRunJob_1 runs=a\njob a\ntJava_1":            {1, 0},
		"tRunJob_1 runs=a\njob a\ntRunJob_1 runs=job":                  {2, 1},
		"tRunJob_1 runs=a\njob a\ntRunJob_1 runs=b\njob b\ntJava_1":    {3, 2},
		"tJava_1 -error-> tRunJob_1 runs=a\njob a\ntRunJob_1 runs=job": {1, 0},
	})
}

func TestTheFirstOfTwoLongestChainsIsShown(t *testing.T) {
	chain := jobOf(t, "tRunJob_1 runs=a -ok-> tRunJob_2 runs=b\njob a\ntJava_1\njob b\ntJava_1").LongestChain()
	if len(chain) != 1 || chain[0].ChildName() != "a" {
		t.Errorf("the chain is %v, want the call of a", chain)
	}
}

func TestAJobMayStandExactlyAtALimit(t *testing.T) {
	repeat := func(count int, pattern string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, pattern, i+1, i+2)
		}
		return text.String()
	}
	nested := func(depth int) string {
		return "ja1x_1\n" + repeat(depth-1, "joblet ja%dx\nja%dx_1\n") + fmt.Sprintf("joblet ja%dx\ntJava_1", depth)
	}
	answers(t, (*flow.Job).OverLimit, map[string]bool{
		repeat(500, "tLogCatcher_%[1]d\n"): false,
		nested(20):                         false,
		nested(21):                         true,
	})
}
