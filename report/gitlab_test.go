package report

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tlint/internal/shared"
)

func TestGitLab(t *testing.T) {
	wantGolden(t, "gitlab.json", render(t, "gitlab", sampleResult(t), Options{}))
	if got := render(t, "gitlab", emptyResult(), Options{}); got != "[]\n" {
		t.Errorf("a clean run gives %q", got)
	}
}

func TestGitLabEntriesPassTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(shared.Path(t, "schemas/gitlab-codequality-entry.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range decode[[4]any](t, render(t, "gitlab", hostileResult(t), Options{})) {
		if err := schema.Validate(entry); err != nil {
			t.Error(err)
		}
	}
}
