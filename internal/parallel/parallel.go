// Package parallel spreads work over all processors.
package parallel

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// batchesPerProcessor is enough for all processors to finish at about the same time.
const batchesPerProcessor = 32

// Each calls work for every index below count, and returns when all are done. Neighbours go
// to one processor, since neighbouring jobs are mostly copies and share what has been read.
func Each(count int, work func(index int)) {
	processors := runtime.GOMAXPROCS(0)
	batchSize := max(1, count/(batchesPerProcessor*processors))
	var group errgroup.Group
	group.SetLimit(processors)
	for start := 0; start < count; start += batchSize {
		group.Go(func() error {
			for index := start; index < min(start+batchSize, count); index++ {
				work(index)
			}
			return nil
		})
	}
	_ = group.Wait() // work returns no error
}
