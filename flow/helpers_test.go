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

func load(t *testing.T, text string) *estate.Estate {
	t.Helper()
	files := sketch.Must(t, strings.ReplaceAll(text, "´", "`"))
	return estate.Load([]estate.Source{{FS: files, Base: "/", Paths: []string{"."}}}, estate.Options{})
}

// answers asks the same question of the job of each sketch.
func answers[T comparable](t *testing.T, ask func(*flow.Job) T, wanted map[string]T) {
	t.Helper()
	for text, want := range wanted {
		if got := ask(jobOf(t, text)); got != want {
			t.Errorf("%s\ngives %v, want %v", text, got, want)
		}
	}
}

// of turns a question about a component into one about its job.
func of[T any](name string, ask func(*flow.Node) T) func(*flow.Job) T {
	return func(job *flow.Job) T { return ask(job.Node(name)) }
}

func names(nodes []*flow.Node) string {
	var all []string
	for _, node := range nodes {
		all = append(all, node.Name)
	}
	return strings.Join(all, " ")
}

// jobOf returns the flow of the sketch's design named job.
func jobOf(t *testing.T, text string) *flow.Job {
	t.Helper()
	loaded := load(t, text)
	return flow.New(loaded, talend.NewCatalogue()).Job(itemOf(loaded))
}

// itemOf returns the design named job.
func itemOf(loaded *estate.Estate) *estate.Item {
	return loaded.Linted[slices.IndexFunc(loaded.Linted, func(item *estate.Item) bool { return item.Label == "job" })]
}
