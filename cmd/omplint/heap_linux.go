package main

import (
	"runtime/debug"
	"syscall"
)

// useHugePages spares a short run most of its page faults. The block is freed untouched, and the
// heap then grows into its addresses, which keep the advice.
func useHugePages() {
	const size = 256 << 20
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
