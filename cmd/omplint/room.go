package main

import (
	"fmt"
	"math"
	"os"
	"syscall"

	"omplint/internal/addrspace"
)

// makeRoom returns how many bytes "ulimit -v" leaves for the heap. Under a limit it first starts
// the program again, since only then can glibc be told not to reserve 64 MiB for each thread.
func makeRoom() int64 {
	limit, limited := addrspace.Current()
	if !limited {
		return math.MaxInt64
	}
	const arenas = "MALLOC_ARENA_MAX"
	if path, err := os.Executable(); err == nil && os.Getenv(arenas) != "1" && os.Setenv(arenas, "1") == nil {
		_ = syscall.Exec(path, os.Args, os.Environ())
	}
	var pages int64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &pages)
	// The rest is for the stacks of threads, and the gaps in the heap.
	return (int64(limit) - pages*int64(os.Getpagesize())) / 4 * 3
}
