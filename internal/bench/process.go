package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Cost is what one run took.
type Cost struct {
	Wall   time.Duration
	CPU    time.Duration
	Memory int // the peak of the resident bytes of all its processes together; 0 where there is no /proc
	Failed int // processes that could not do their job
}

// runAll runs the commands, jobs at a time. An exit status above okStatus is a failure.
func runAll(ctx context.Context, commands []*exec.Cmd, jobs, okStatus int) (Cost, error) {
	errs := make([]error, len(commands))
	slots := make(chan struct{}, jobs)
	var running sync.WaitGroup
	stop := watchMemory()
	start := time.Now()
	for i, cmd := range commands {
		slots <- struct{}{}
		running.Go(func() {
			errs[i] = cmd.Run()
			<-slots
		})
	}
	running.Wait()
	cost := Cost{Wall: time.Since(start)}
	cost.Memory = stop()
	for i, cmd := range commands {
		if cmd.ProcessState == nil {
			return Cost{}, errs[i]
		}
		cost.CPU += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		if status := cmd.ProcessState.ExitCode(); status < 0 || status > okStatus {
			cost.Failed++
		}
	}
	return cost, ctx.Err()
}

// watchMemory samples this process's descendants until stop is called, which returns their peak.
func watchMemory() (stop func() int) {
	const interval = 25 * time.Millisecond
	done, result := make(chan struct{}), make(chan int)
	go func() {
		for peak := 0; ; {
			select {
			case <-done:
				result <- peak
				return
			case <-time.After(interval):
				peak = max(peak, residentBelow(os.Getpid()))
			}
		}
	}()
	return func() int {
		close(done)
		return <-result
	}
}

// residentBelow sums the resident bytes of the descendants of pid. Pages that they share count once
// for each, so the sum is an upper bound. A process that ends meanwhile counts for nothing.
func residentBelow(pid int) int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	total := 0
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(children)) {
			child, err := strconv.Atoi(word)
			statm, readErr := os.ReadFile("/proc/" + word + "/statm")
			var size, resident int
			_, scanErr := fmt.Fscan(bytes.NewReader(statm), &size, &resident)
			if errors.Join(err, readErr, scanErr) == nil {
				total += resident*os.Getpagesize() + residentBelow(child)
			}
		}
	}
	return total
}
