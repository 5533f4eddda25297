package worker

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// usage is what the system tells of a process group at one moment.
type usage struct {
	// times holds each process's processor time by its id. It is empty if the system does not tell.
	times map[int]time.Duration
	// runnable says that a thread has a processor, or is in the queue for one.
	runnable bool
}

func usageOf(group int) usage {
	if runtime.GOOS == "linux" {
		return usageFromProc(group)
	}
	return usageFromPs(group)
}

func usageFromProc(group int) usage {
	// Indices into what procStat returns, and the unit of its times on every processor that Go supports.
	const state, userTime, systemTime, tick = 0, 11, 12, 10 * time.Millisecond
	u := usage{times: map[int]time.Duration{}}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, err := syscall.Getpgid(pid); err != nil || its != group {
			continue
		}
		dir := "/proc/" + entry.Name()
		if fields := procStat(dir); len(fields) > systemTime {
			user, _ := strconv.Atoi(fields[userTime])
			system, _ := strconv.Atoi(fields[systemTime])
			u.times[pid] = time.Duration(user+system) * tick
		}
		threads, _ := filepath.Glob(dir + "/task/*")
		u.runnable = u.runnable || slices.ContainsFunc(threads, func(thread string) bool {
			fields := procStat(thread)
			return len(fields) > state && fields[state] == "R"
		})
	}
	return u
}

// procStat returns the fields after the program's name, which may hold anything, or none if the process has ended.
func procStat(dir string) []string {
	text, _ := os.ReadFile(dir + "/stat")
	return strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
}

// usageFromPs serves macOS, which has no /proc.
func usageFromPs(group int) usage {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	table, _ := exec.CommandContext(ctx, "/bin/ps", "-A", "-o", "pgid=", "-o", "pid=", "-o", "state=", "-o", "time=").Output()
	return readPs(string(table), group)
}

func readPs(table string, group int) usage {
	u := usage{times: map[int]time.Duration{}}
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) != 4 || fields[0] != strconv.Itoa(group) {
			continue
		}
		var used time.Duration
		for part := range strings.SplitSeq(fields[3], ":") { // as in 123:45.67
			seconds, _ := time.ParseDuration(part + "s")
			used = 60*used + seconds
		}
		pid, _ := strconv.Atoi(fields[1])
		u.times[pid], u.runnable = used, u.runnable || fields[2][0] == 'R'
	}
	return u
}
