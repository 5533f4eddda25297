package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"omplint/cmd/omplint/internal/guard"
)

const leastMemoryLimit = 896 << 20

// tuneCollector trades memory for time, up to a point: the analysis makes much short-lived garbage.
// The heap must stay within room.
func tuneCollector(room int64) {
	debug.SetGCPercent(400)
	followLiveHeap(room)
}

// followLiveHeap sets the memory limit now and after each collection. If a large program's live
// data outgrew the limit, the collector would never pause.
func followLiveHeap(room int64) {
	// A pointer keeps the object from sharing its block with small ones that live on.
	runtime.AddCleanup(new(*byte), followLiveHeap, room)

	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	if live > room/4*3 {
		guard.Refuse("raise the limit, or check fewer files at a time")
	}
	debug.SetMemoryLimit(min(room, max(leastMemoryLimit, 2*live)))
}
