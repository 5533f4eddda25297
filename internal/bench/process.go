package bench

import (
	"context"
	"os/exec"
	"sync"
	"time"
)

// A Cost is what one run took.
type Cost struct {
	Spread time.Duration // of a median: between the quartiles of the runs' wall times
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
