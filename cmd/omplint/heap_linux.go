package main

import (
	"runtime/debug"
	"syscall"

	"omplint/internal/addrspace"
)

// useHugePages spares a short run most of its page faults. The block is freed untouched, and the
// heap then grows into its addresses, which keep the advice.
func useHugePages() {
	if _, limited := addrspace.Current(); limited { // the block would count against it
		return
	}
	const size = 256 << 20
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE)
	debug.FreeOSMemory()
}
