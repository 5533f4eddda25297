// Package guard keeps Go's runtime from dying with a dump under "ulimit -v".
//
// Other packages can use up a small address space as they initialise, so this one must come before
// them. Go's order ensures that as long as it imports neither "os" nor anything that does.
package guard

import (
	"runtime"
	"syscall"

	"omplint/internal/addrspace"
)

const (
	// least lets a worker parse an ordinary file. Go reserves 1.2 GiB of it, and libclang maps 0.2.
	least addrspace.Limit = 1_700_000 << 10
	// perCore leaves most of the rest to the heap: a core brings about two threads, with 8 MiB of stack each.
	perCore = 64 << 20
)

func init() {
	limit, limited := addrspace.Current()
	if !limited {
		return
	}
	if limit < least {
		Refuse("omplint needs " + least.String() + " or more")
	}
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), 2+int((limit-least)/perCore)))
}

// Refuse ends the process with one line. Its workers then end by themselves.
func Refuse(remedy string) {
	limit, _ := addrspace.Current()
	_, _ = syscall.Write(syscall.Stderr, []byte("omplint: error: "+limit.String()+" leaves too little address space; "+remedy+"\n"))
	syscall.Exit(2)
}
