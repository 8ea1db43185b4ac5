package flow_test

import (
	"slices"
	"strings"
	"testing"

	"tlint/flow"
	"tlint/talend"
)

func TestOrderOfSteps(t *testing.T) {
	// A component is named by a letter. "<a" is its begin step, "a>" its end, and "!a" starts its subjob.
	const a = "a_1:tMysqlInput"
	for text, want := range map[string]string{
		a + " -> b_1:tMap -> c_1:tLogRow":                                                                     "<c <b <a a> b> c>",
		a + " -> c_1:tLogRow\na_1 -> b_1:tLogRow":                                                             "<c <b <a a> c> b>",
		a + " -> b_1:tSortRow -> c_1:tLogRow":                                                                 "<b <a a> <c b> c>",
		a + " -> b_1:tMap\nc_1:tMysqlInput -lookup-> b_1":                                                     "<c c> <b <a a> b>",
		a + " -iterate-> b_1:tJava -cok-> c_1:tJava":                                                          "<a <b b> !c a>",
		a + " -iterate-> b_1:tIterateToFlow -> c_1:tLogRow":                                                   "<b <a a> <c b> c>",
		a + " -ok-> d_1:tJava\na_1 -cok-> c_1:tJava\na_1 -> b_1:tLogRow":                                      "<b <a a> !c b> !d",
		a + " -if(context.x)-> c_1:tJava\na_1 -cok-> b_1:tJava":                                               "<a a> !c !b",
		a + " -merge-> u_1:tUnite -> d_1:tLogRow\nc_1:tMysqlInput -merge-> u_1\nb_1:tMysqlInput -merge-> u_1": "<d <u <a a> <c c> <b b> u> d>",
		a + " -merge-> u_1:tUnite -merge-> v_1:tUnite\nb_1:tMysqlInput -merge-> u_1":                          "<v <u <a a> <b b> u> v>",
		a + " -> m_1:tMap\nm_1 -one-> c_1:tLogRow\nm_1 -two-> b_1:tLogRow":                                    "<c <b <m <a a> m> c> b>",
		"a_1:tParallelize -sync-> b_1:tJava\na_1 -parallel-> c_1:tJava":                                       "<a !c !b a>",
		a + " -> jl_1 -> d_1:tLogRow\njoblet jl\nINPUT_1 -> c_1:tLogRow -> OUTPUT_1\nINPUT_1 -> b_1:tLogRow":  "<d <c <b <a a> c> d> b>",
	} {
		if got := spell(jobOf(t, text).Node("a_1").Subjob.Steps()); got != want {
			t.Errorf("%s\nruns %q, want %q", text, got, want)
		}
	}
}

func spell(steps []flow.Step) string {
	var words []string
	for _, step := range steps {
		letter := step.Node.Component.Name[:1]
		words = append(words, map[flow.StepKind]string{flow.Begin: "<" + letter, flow.End: letter + ">", flow.Run: "!" + letter}[step.Kind])
	}
	return strings.Join(words, " ")
}

func TestAMapsBranchesFollowItsOutputs(t *testing.T) {
	loaded := load(t, "tMysqlInput_1 -> m_1:tMap\nm_1 -one-> b_1:tLogRow\nm_1 -two-> c_1:tLogRow")
	for _, component := range loaded.Linted[0].Design().Components {
		if tables := component.MapTables; len(tables) > 0 {
			slices.Reverse(tables)
		}
	}
	job := flow.New(loaded, talend.NewCatalogue()).Job(loaded.Linted[0])
	if got := spell(job.Subjobs[0].Steps()); got != "<c <b <m <t t> m> c> b>" {
		t.Errorf("runs %q", got)
	}
}
