package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneHeap fits the runtime to a short run, nearly all of whose memory stays live until it ends.
func tuneHeap() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const (
		atFirst    = 4000 // percent of 4 MB, so that most runs never collect
		afterwards = 300
	)
	debug.SetGCPercent(atFirst)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, afterwards)
}
