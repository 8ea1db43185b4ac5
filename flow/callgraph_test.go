package flow_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"tlint/estate"
	"tlint/flow"
	"tlint/internal/sketch"
	"tlint/talend"
)

func TestDepthsAndRingsDoNotDependOnWhoAsksFirst(t *testing.T) {
	const jobs = 60
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for i := range jobs {
		// The second call may lead a little way back, which makes rings of many sizes.
		fmt.Fprintf(&text, "job job_%d\ntRunJob_1 runs=job_%d -ok-> tRunJob_2 runs=job_%d\n", i, i+1+random.IntN(9), max(0, i-3+random.IntN(9)))
	}
	loaded := estate.Load([]estate.Source{{FS: sketch.Must(t, text.String()), Base: "/", Paths: []string{"."}}}, estate.Options{})
	type answer struct{ depth, ring int }
	ask := func(model *flow.Model, at int) answer {
		job := model.Job(loaded.Linted[at])
		return answer{job.Depth(), len(job.Ring())}
	}

	inOrder, want, longestRing := flow.New(loaded, talend.NewCatalogue()), [jobs]answer{}, 0
	for at := range want {
		want[at] = ask(inOrder, at)
		longestRing = max(longestRing, want[at].ring)
	}
	if longestRing < 2 {
		t.Fatal("the graph has no ring to test")
	}
	for range 20 {
		model := flow.New(loaded, talend.NewCatalogue())
		var askers sync.WaitGroup
		for _, at := range random.Perm(jobs) {
			askers.Go(func() {
				if got := ask(model, at); got != want[at] {
					t.Errorf("%s: got %+v, want %+v", loaded.Linted[at].Label, got, want[at])
				}
			})
		}
		askers.Wait()
	}
}
