package estate

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every index below count, on all processors. Each takes a run of
// neighbours at a time, which for jobs are mostly copies, and shorter runs toward the end.
func Each(count int, work func(index int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	processors := runtime.GOMAXPROCS(0)
	for range min(count, processors) {
		workers.Go(func() {
			for {
				run := max(1, (count-int(taken.Load()))/(4*processors))
				end := int(taken.Add(int64(run)))
				if end-run >= count {
					return
				}
				for index := end - run; index < min(end, count); index++ {
					work(index)
				}
			}
		})
	}
	workers.Wait()
}
