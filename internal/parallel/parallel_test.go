package parallel_test

import (
	"sync/atomic"
	"testing"

	"tlint/internal/parallel"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	for _, count := range []int{0, 1, 63, 1000, 4097} {
		visits := make([]atomic.Int32, count)
		parallel.Each(count, func(index int) { visits[index].Add(1) })
		for index := range visits {
			if got := visits[index].Load(); got != 1 {
				t.Fatalf("of %d, index %d was visited %d times", count, index, got)
			}
		}
	}
}
