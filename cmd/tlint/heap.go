package main

import "runtime/debug"

// ballast puts off the first collection. It is never touched, so it takes no real memory.
var ballast []byte //nolint:unused // only its size matters

// tuneHeap fits the runtime to a short run, nearly all of whose memory stays live until it ends.
func tuneHeap() {
	debug.SetGCPercent(200)
	ballast = make([]byte, 64<<20)
	preferHugePages()
}
