package flow_test

import (
	"strings"
	"testing"
)

func TestRoots(t *testing.T) {
	for text, want := range map[string]string{
		"tJava_1 -ok-> tJava_2\ntJava_10\ntJava_9":                         "tJava_1 tJava_9 tJava_10",
		"tJava_1 -!ok-> tJava_2":                                           "tJava_1 tJava_2",
		"tPrejob_1 -cok-> tJava_1\ntLogCatcher_1 -> tLogRow_1\ntLogRow_2":  "",
		"tMysqlInput_1 -> tMap_1\ntMysqlInput_2 -lookup-> tMap_1":          "tMysqlInput_1",
		"tMysqlInput_2 -merge-> tUnite_1\ntMysqlInput_1 -merge-> tUnite_1": "tMysqlInput_2",
		"outer_1\njoblet outer\ninner_1\njoblet inner\ntJava_1":            "outer_1_inner_1_tJava_1",
		"tJava_1 -ok-> jl_1\njoblet jl\nTRIGGER_INPUT_1 -ok-> tMysqlRow_1": "tJava_1",
	} {
		var roots []string
		for _, root := range jobOf(t, text).Roots {
			roots = append(roots, root.Name)
		}
		if got := strings.Join(roots, " "); got != want {
			t.Errorf("%s\nhas the roots %q, want %q", text, got, want)
		}
	}
}

func TestSubjobOfALookup(t *testing.T) {
	const load = "tMysqlInput_1 -> tMap_1\n"
	for text, want := range map[string]string{
		load + "tMysqlInput_2 -lookup-> tMap_1":                                         "tMysqlInput_1",
		"project OLD studio=7.1.1\njob job\n" + load + "tMysqlInput_2 -lookup-> tMap_1": "tMysqlInput_2",
		"project OLD studio=7.2.1\njob job\n" + load + "tMysqlInput_2 -lookup-> tMap_1": "tMysqlInput_1",
		load + "tMysqlInput_2 -> tSortRow_1 -lookup-> tMap_1":                           "tMysqlInput_2",
		load + "tMysqlInput_2 -lookup:ref-> tMap_1 input=ref:reload":                    "tMysqlInput_2",
	} {
		if got := jobOf(t, text).Node("tMysqlInput_2").Subjob.Start.Name; got != want {
			t.Errorf("%s\nputs the lookup under %s, want %s", text, got, want)
		}
	}
}

func TestRowsCrossAPortAndAPassThrough(t *testing.T) {
	job := jobOf(t, "tMysqlInput_1 -> tSortRow_1 dummy -> jl_1 -> tLogRow_1\njoblet jl\nINPUT_1 -> tMap_1 -> OUTPUT_1")
	var names []string
	for node := range job.Node("tMysqlInput_1").Downstream() {
		names = append(names, node.Name)
	}
	if got := strings.Join(names, " "); got != "tMysqlInput_1 tSortRow_1 jl_1_tMap_1 tLogRow_1" || len(job.Subjobs) != 1 {
		t.Errorf("rows pass %q in %d subjobs", got, len(job.Subjobs))
	}
}

func TestPrecedes(t *testing.T) {
	for text, want := range map[string]bool{
		"tJava_1 -ok-> tWarn_1 -ok-> tJava_2":                                true,
		"tJava_2 -ok-> tJava_1":                                              false,
		"tJava_1\ntJava_2":                                                   false,
		"tPrejob_1 -cok-> tJava_1\ntJava_2":                                  true,
		"tWarn_1 -cok-> tJava_1\ntWarn_1 -ok-> tJava_2":                      true,
		"tWarn_1 -cok-> tJava_1\ntWarn_1 -cok-> tJava_2":                     true,
		"tParallelize_1 -parallel-> tJava_1\ntParallelize_1 -sync-> tJava_2": true,
		"tWarn_1 -cok-> tJava_1 -ok-> tJava_2\ntWarn_2 -cok-> tJava_1":       true,
		"tWarn_1 -cok-> tJava_1\ntWarn_1 -ok-> tJava_2 -cok-> tJava_1":       true,
	} {
		job := jobOf(t, text)
		if got := job.Node("tJava_1").Precedes(job.Node("tJava_2")); got != want {
			t.Errorf("%s\ntJava_1 precedes tJava_2: %v, want %v", text, got, want)
		}
	}
}
