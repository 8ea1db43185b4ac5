package memo

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestReachabilityAgreesWithAFreshSearchOnAnyGraph(t *testing.T) {
	const size = 8
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var edges [size][]int
		for range random.IntN(2 * size) {
			from := random.IntN(size)
			edges[from] = append(edges[from], random.IntN(size))
		}
		step := func(key int, next func(int) bool) bool { return key == 0 || slices.ContainsFunc(edges[key], next) }
		var remembered Reachability[int]
		for _, start := range random.Perm(size) {
			seen := []int{start}
			for i := 0; i < len(seen) && i < size*size; i++ {
				seen = append(seen, slices.DeleteFunc(slices.Clone(edges[seen[i]]), func(key int) bool { return slices.Contains(seen, key) })...)
			}
			if got := remembered.From(start, step); got != slices.Contains(seen, 0) {
				t.Fatalf("from %d in %v: got %v", start, edges, got)
			}
		}
	}
}
