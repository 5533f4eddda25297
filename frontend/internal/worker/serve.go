// Package worker runs jobs in long-lived child processes, so that a crash or a hang costs one job.
// A worker is this executable again. It leads a process group, which ends with it, and has a
// scratch directory, which is removed when either it or its parent ends.
package worker

import (
	"encoding/gob"
	"os"
	"syscall"
)

// scratchVariable tells a process that it is a worker, and where its scratch directory is.
const (
	scratchVariable = "OMPLINT_WORKER_SCRATCH"
	processName     = "omplint-worker"
)

// MemoryLimit bounds the data of a worker, and of each program that it runs, in bytes.
const MemoryLimit = 4 << 30

// Scratch returns the worker's directory, or "" if this process is no worker.
func Scratch() string {
	if len(os.Args) == 0 || os.Args[0] != processName {
		return ""
	}
	return os.Getenv(scratchVariable)
}

// Serve answers requests until the parent closes the pipe or dies. It does not return.
func Serve[Request, Response any](handle func(*Request) *Response) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil && limit.Cur > MemoryLimit {
		limit.Cur = MemoryLimit
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit)
	}
	_ = syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{})
	syscall.CloseOnExec(responseDescriptor)

	// Reading goes on during a job, since only that notices the parent's death.
	requests := make(chan *Request)
	go func() {
		for decoder := gob.NewDecoder(os.Stdin); ; {
			request := new(Request)
			if decoder.Decode(request) != nil {
				quit()
			}
			requests <- request
		}
	}()
	for encoder := gob.NewEncoder(os.NewFile(responseDescriptor, "responses")); ; {
		if encoder.Encode(handle(<-requests)) != nil {
			quit()
		}
	}
}

// responseDescriptor keeps responses apart from whatever a library prints.
const responseDescriptor = 3

func quit() {
	_ = os.RemoveAll(Scratch())
	_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL)
	os.Exit(0)
}
