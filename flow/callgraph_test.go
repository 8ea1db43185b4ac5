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

func TestDepthsAndCyclesDoNotDependOnWhoAsksFirst(t *testing.T) {
	const jobs = 60
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for i := range jobs {
		// The second call may lead a little way back, which makes cycles of many sizes.
		fmt.Fprintf(&text, "job job_%d\ntRunJob_1 runs=job_%d -ok-> tRunJob_2 runs=job_%d\n", i, i+1+random.IntN(9), max(0, i-3+random.IntN(9)))
	}
	loaded := estate.Load([]estate.Source{{FS: sketch.Must(t, text.String()), Base: "/", Paths: []string{"."}}}, estate.Options{})
	type answer struct{ depth, cycle int }
	ask := func(model *flow.Model, at int) answer {
		job := model.Job(loaded.Linted[at])
		return answer{job.Depth(), len(job.Cycle())}
	}

	inOrder, want, longestCycle := flow.New(loaded, talend.NewCatalogue()), [jobs]answer{}, 0
	for at := range want {
		want[at] = ask(inOrder, at)
		longestCycle = max(longestCycle, want[at].cycle)
	}
	if longestCycle < 2 {
		t.Fatal("the graph has no cycle to test")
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
