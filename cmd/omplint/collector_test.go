package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestMemoryLimitFollowsTheLiveHeap(t *testing.T) {
	await := func(want string, holds func(limit int64) bool) {
		t.Helper()
		for range 1000 {
			if runtime.GC(); holds(debug.SetMemoryLimit(-1)) {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		t.Fatalf("the limit is %d MiB, want %s", debug.SetMemoryLimit(-1)>>20, want)
	}
	isLeast := func(limit int64) bool { return limit == leastMemoryLimit }

	tuneCollector(math.MaxInt64)
	await("the least", isLeast)
	live := make([]byte, leastMemoryLimit)
	await("twice the live heap", func(limit int64) bool { return limit/leastMemoryLimit == 2 })
	runtime.KeepAlive(live)
	await("the least again", isLeast)
}

// hoard is a program that keeps all that it allocates, like an analysis that is too large.
func hoard() {
	tuneCollector(makeRoom())
	type link struct {
		next *link
		_    [15]int
	}
	for all := new(link); ; {
		all = &link{next: all}
	}
}
