package flow_test

import (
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
