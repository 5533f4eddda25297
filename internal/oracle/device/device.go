// Package device builds programs for Clang's host offload device and runs them. That device has
// memory of its own, so stale and missing copies really happen on it. CUDA programs get a mock runtime instead.
package device

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// debianPackages names the Debian packages that provide the device.
const debianPackages = "clang-22 clang-tools-22 llvm-22 libomp-22-dev liboffload-22-dev libclang-rt-22-dev"

// wallLimit ends a run that waits for ever. Busy runs are ended by their processor time,
// which does not depend on the machine's load.
func wallLimit(cpuSeconds int) time.Duration {
	return max(5*time.Minute, 5*time.Duration(cpuSeconds)*time.Second)
}

// A Device is one Clang with its offload runtime, and a store of what runs on it showed.
type Device struct {
	clang    string
	version  string
	cacheDir string
}

// Open finds the compiler. With an empty cacheDir nothing is remembered.
func Open(ctx context.Context, clang, cacheDir string) (*Device, error) {
	out, err := exec.CommandContext(ctx, clang, "--version").Output()
	if err != nil {
		return nil, fmt.Errorf("%w (Debian: apt-get install %s)", err, debianPackages)
	}
	version, _, _ := strings.Cut(string(out), "\n")
	return &Device{clang: clang, version: version, cacheDir: cacheDir}, nil
}

// Version is the first line of the compiler's version text.
func (d *Device) Version() string { return d.version }

// A Run is what one execution showed.
type Run struct {
	Status   int // the exit status, or 128 plus the signal
	TimedOut bool
	Stdout   string
	Stderr   string
}

// Run executes a built program in dir, for at most cpuSeconds of processor time.
func (d *Device) Run(ctx context.Context, dir string, cpuSeconds int, executable string, args ...string) (Run, error) {
	return runLimited(ctx, dir, cpuSeconds, environment(), executable, args)
}

// environment makes faults show. Fresh device memory holds a pattern, never zeros or an earlier copy,
// so neither the runtime nor malloc may keep freed blocks aside.
func environment() []string {
	return []string{
		"OMP_TARGET_OFFLOAD=mandatory",
		"OMP_WAIT_POLICY=passive",
		"MALLOC_PERTURB_=165",
		"GLIBC_TUNABLES=glibc.malloc.tcache_count=0",
		"LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD=0",
		"LLVM_DISABLE_SYMBOLIZATION=1",
	}
}

func runLimited(ctx context.Context, dir string, cpuSeconds int, env []string, program string, args []string) (Run, error) {
	bounded, cancel := context.WithTimeout(ctx, wallLimit(cpuSeconds))
	defer cancel()
	script := fmt.Sprintf(`ulimit -c 0; ulimit -S -t %d; exec "$0" "$@"`, cpuSeconds)
	cmd := exec.CommandContext(bounded, "sh", append([]string{"-c", script, program}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), env...), &stdout, &stderr
	cmd.WaitDelay = time.Second
	err := cmd.Run()
	if ctx.Err() != nil {
		return Run{}, ctx.Err()
	}
	if cmd.ProcessState == nil {
		return Run{}, err
	}
	run := Run{Status: cmd.ProcessState.ExitCode(), Stdout: stdout.String(), Stderr: stderr.String()}
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		run.Status = 128 + int(status.Signal())
		run.TimedOut = status.Signal() == syscall.SIGXCPU || errors.Is(bounded.Err(), context.DeadlineExceeded)
	}
	return run, nil
}
