package flow_test

import (
	"slices"
	"strings"
	"testing"

	"tlint/estate"
	"tlint/flow"
	"tlint/internal/sketch"
	"tlint/talend"
)

// jobOf returns the flow of the sketch's design named job.
func jobOf(t *testing.T, text string) *flow.Job {
	t.Helper()
	files := sketch.Must(t, strings.ReplaceAll(text, "´", "`"))
	loaded := estate.Load([]estate.Source{{FS: files, Base: "/", Paths: []string{"."}}}, estate.Options{})
	at := slices.IndexFunc(loaded.Linted, func(item *estate.Item) bool { return item.Label == "job" })
	return flow.New(loaded, talend.NewCatalogue()).Job(loaded.Linted[at])
}
