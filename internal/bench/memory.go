package bench

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"time"
)

// watchMemory samples this process's descendants until stop is called, which returns their peak.
func watchMemory() (stop func() int) {
	const interval = 25 * time.Millisecond
	done, result := make(chan struct{}), make(chan int)
	go func() {
		for peak, known := 0, (family{}); ; {
			select {
			case <-done:
				result <- peak
				return
			case <-time.After(interval):
				peak = max(peak, known.resident())
			}
		}
	}()
	return func() int {
		close(done)
		return <-result
	}
}

// family remembers which processes descend from this one, so that a sample reads only theirs.
// It goes by parents, since Linux's list of a task's children is not reliable while they run.
type family map[int]bool

// resident sums the descendants' resident bytes. Pages that they share count once for each, so the
// sum is an upper bound. A process that ends meanwhile counts for nothing.
func (f family) resident() (total int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && f.has(pid) {
			_, pages := readStat(pid)
			total += pages * os.Getpagesize()
		}
	}
	return total
}

func (f family) has(pid int) bool {
	descends, ok := f[pid]
	if !ok {
		parent, _ := readStat(pid)
		descends = parent == os.Getpid() || parent != 0 && f.has(parent)
		f[pid] = descends
	}
	return descends
}

// readStat returns fields 4 and 24 of proc_pid_stat(5), or zeros. Field 2, the name, may hold spaces.
func readStat(pid int) (parent, residentPages int) {
	const parentField, residentField, firstAfterName = 4, 24, 3
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= residentField-firstAfterName {
		return 0, 0
	}
	parent, _ = strconv.Atoi(fields[parentField-firstAfterName])
	residentPages, _ = strconv.Atoi(fields[residentField-firstAfterName])
	return parent, residentPages
}
