// Package heap fits the garbage collector to a short run. Nearly all that tlint allocates for
// sound designs stays live, so collecting costs a seventh of the time and frees little.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// Until its first collection, Go lets the heap grow to this percentage of 4 MB.
const (
	atFirst   = 4000
	perDesign = 3
	atMost    = 50_000
)

// afterwards is how far, in percent, the heap may outgrow what is live.
const afterwards = 300

var (
	mutex   sync.Mutex
	allowed int // 0 unless the first collection is being put off
)

// PutOffCollecting leaves garbage alone until there is more than the designs explain, unless GOGC is set.
func PutOffCollecting() {
	if os.Getenv("GOGC") != "" {
		return
	}
	mutex.Lock()
	defer mutex.Unlock()
	allowed = atFirst
	debug.SetGCPercent(allowed)
	runtime.AddCleanup(new(*int), resume, afterwards)
}

// MakeRoom puts the first collection off further, for designs that are about to be read.
func MakeRoom(designs int) {
	mutex.Lock()
	defer mutex.Unlock()
	if allowed > 0 && designs > 0 {
		allowed = min(allowed+designs*perDesign, atMost)
		debug.SetGCPercent(allowed)
	}
}

func resume(percent int) {
	mutex.Lock()
	defer mutex.Unlock()
	allowed = 0
	debug.SetGCPercent(percent)
}
