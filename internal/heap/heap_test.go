package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func percent() int {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

func expectPercent(t *testing.T, when string, want int) {
	t.Helper()
	if got := percent(); got != want {
		t.Errorf("%s: the collector is at %d percent, want %d", when, got, want)
	}
}

func TestRoomGrowsWithTheDesignsUntilTheFirstCollection(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	t.Setenv("GOGC", "")
	PutOffCollecting()
	MakeRoom(1000)
	expectPercent(t, "for 1,000 designs", 7000)
	MakeRoom(1_000_000)
	expectPercent(t, "for a million", 50_000)

	for percent() != afterwards {
		runtime.GC() // a cleanup runs some time after its collection
	}
	MakeRoom(1000)
	expectPercent(t, "after a collection", 300)
}

func TestGOGCIsLeftAlone(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(50))
	t.Setenv("GOGC", "50")
	PutOffCollecting()
	MakeRoom(1000)
	expectPercent(t, "with GOGC set", 50)
}
