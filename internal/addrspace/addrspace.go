// Package addrspace tells of the limit that "ulimit -v" puts on each process, as login nodes and
// batch systems often do. Address space that is only reserved counts too.
package addrspace

import (
	"math"
	"strconv"
	"syscall"
)

// Limit is a number of bytes.
type Limit int64

// Current returns this process's limit, and whether it has one.
func Current() (Limit, bool) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur >= math.MaxInt64 {
		return 0, false
	}
	return Limit(limit.Cur), true
}

// String returns the shell's command that sets the limit.
func (l Limit) String() string { return "ulimit -v " + strconv.FormatInt(int64(l>>10), 10) }
