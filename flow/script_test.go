package flow_test

import (
	"testing"

	"tlint/code"
	"tlint/flow"
)

func TestWhereAKeyIsRead(t *testing.T) {
	const read = `globalMap.get("day")`
	answers(t, func(job *flow.Job) int { return len(job.Readings("day")) }, map[string]int{
		"tSleep_1 PAUSE=´" + read + "´":                                                    1,
		"tJava_1 -if(´" + read + " != null´)-> tSleep_1":                                   1,
		"tRunJob_1 CONTEXTPARAMS[PARAM_NAME_COLUMN=day PARAM_VALUE_COLUMN=´" + read + "´]": 1,
		"tMysqlInput_1 -> tMap_1 expression=´" + read + "´ -> tLogRow_1":                   1,
		"tMysqlInput_1 -> tMap_1 filter=out:´" + read + " != null´ -out-> tLogRow_1":       1,
		"tJavaFlex_1 CODE_START=start(); CODE_END=´end(" + read + ");´":                    1,
		"tJava_1 CODE=´use(context.day);´":                                                 0,
		"tJava_1 -if(false)-> tSleep_1 PAUSE=´" + read + "´":                               0,
		// A joblet renames only the keys of its own components.
		"jl_1\njoblet jl\ntSleep_1 PAUSE=´" + read + "´": 1,
	})
}

func TestAJobletCanReadAResultOfItsJob(t *testing.T) {
	const reader = "tMysqlInput_1\njl_1\njoblet jl\n" + `tSleep_1 PAUSE=´globalMap.get("tMysqlInput_1_NB_LINE")´`
	answers(t, func(job *flow.Job) int { return len(job.Readings("tMysqlInput_1_NB_LINE")) }, map[string]int{
		reader:                         1,
		reader + "\ntMysqlInput_1":     0,
		reader + "\ntMysqlInput_1 off": 0,
	})
}

func TestWhatSetsAKey(t *testing.T) {
	type setting struct {
		setters string
		anyKey  bool
	}
	answers(t, func(job *flow.Job) setting {
		return setting{names(job.Setters(code.Variable{Scope: code.Global, Name: "day"})), job.SetsComputedKey()}
	}, map[string]setting{
		`tJava_1 CODE=´globalMap.put("day", 1);´`:                    {"tJava_1", false},
		`tSetGlobalVar_1 VARIABLES[KEY="day" VALUE=1]`:               {"tSetGlobalVar_1", false},
		`tMysqlInput_1 -> tFlowToIterate_1 MAP[KEY="day" VALUE=day]`: {"tFlowToIterate_1", false},
		// A later key that is a literal does not undo a computed one.
		`tSetGlobalVar_1 VARIABLES[KEY=context.key VALUE=1][KEY="day" VALUE=1]`:                       {"tSetGlobalVar_1", true},
		`tJava_1 CODE=´globalMap.put(context.key, 1);´ -ok-> tJava_2 CODE=´globalMap.put("day", 1);´`: {"tJava_2", true},
	})
}

func TestKeyOwner(t *testing.T) {
	for key, want := range map[string]string{
		"tDBOutput_1_NB_LINE":       "tDBOutput_1",
		"jl_1_tDBOutput_12_NB_LINE": "jl_1_tDBOutput_12",
		"tDBOutput_1":               "",
		"tDBOutput_1_":              "",
		"batch_1_size":              "",
		"batch1_SIZE":               "",
		"batch__SIZE":               "",
	} {
		if got := flow.KeyOwner(key); got != want {
			t.Errorf("%s belongs to %q, want %q", key, got, want)
		}
	}
}

func TestALineOfAProgramIsFoundInItsPart(t *testing.T) {
	script := jobOf(t, "tJavaFlex_1 CODE_START=´a();\nb();´ CODE_MAIN=c(); CODE_END=´d();\ne();´").Nodes[0].Scripts[0]
	for line, want := range map[int]struct {
		part string
		line int
	}{2: {"CODE_START", 2}, 3: {"CODE_MAIN", 1}, 5: {"CODE_END", 2}} {
		if part, got := script.Line(line); part.Name != want.part || got != want.line {
			t.Errorf("line %d is line %d of %s, want %v", line, got, part.Name, want)
		}
	}
}
