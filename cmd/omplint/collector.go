package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const leastMemoryLimit = 512 << 20

// tuneCollector trades memory for time, up to a point: the analysis makes much short-lived garbage.
func tuneCollector() {
	debug.SetGCPercent(400)
	followLiveHeap()
}

// followLiveHeap sets the memory limit now and after each collection. If a large program's live
// data outgrew the limit, the collector would never pause.
func followLiveHeap() {
	// A pointer keeps the object from sharing its block with small ones that live on.
	runtime.AddCleanup(new(*byte), func(struct{}) { followLiveHeap() }, struct{}{})

	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(leastMemoryLimit, 2*int64(live[0].Value.Uint64())))
}
