package worker

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"
)

// process is the parent's end of a worker.
type process struct {
	cmd      *exec.Cmd
	scratch  string
	stdin    io.WriteCloser
	requests *gob.Encoder
	answers  *gob.Decoder
	pipe     io.Closer
	stderr   firstBytes
	ended    sync.Once
	reaped   bool // so stderr and cmd.ProcessState may be read
}

// firstBytes keeps the start of what is written to it.
type firstBytes struct{ text []byte }

func (b *firstBytes) Write(data []byte) (int, error) {
	const kept = 512
	b.text = append(b.text, data[:min(len(data), kept-len(b.text))]...)
	return len(data), nil
}

func executable() (string, error) {
	if runtime.GOOS == "linux" { // which still works after an upgrade has replaced the file
		return "/proc/self/exe", nil
	}
	return os.Executable()
}

// mallocTuning has glibc keep its heap from one job to the next, in huge pages. That spares Clang
// most of its page faults. Other C libraries ignore it.
const mallocTuning = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:" +
	"glibc.malloc.top_pad=0x1000000:glibc.malloc.trim_threshold=0x10000000"

func start() (_ *process, err error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	answers, answering, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = answering.Close() }()
	p := &process{answers: gob.NewDecoder(answers), pipe: answers}
	defer func() {
		if err != nil {
			p.release()
		}
	}()
	if p.scratch, err = os.MkdirTemp("", "omplint-"); err != nil {
		return nil, err
	}
	p.cmd = &exec.Cmd{
		Path: path, Args: []string{processName}, Env: append(os.Environ(), scratchVariable+"="+p.scratch, mallocTuning),
		Stderr: &p.stderr, ExtraFiles: []*os.File{answering}, SysProcAttr: &syscall.SysProcAttr{Setpgid: true},
	}
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	p.requests = gob.NewEncoder(p.stdin)
	return p, p.cmd.Start()
}

func (p *process) release() {
	_ = p.pipe.Close()
	_ = os.RemoveAll(p.scratch)
}

// reapLimit bounds the wait for a killed worker, since one that reads a dead mount may never end.
const reapLimit = 30 * time.Second

// end kills the worker and what it runs, and waits for it.
func (p *process) end() {
	p.ended.Do(func() {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
		waited := make(chan struct{})
		go func() {
			defer close(waited)
			_ = p.cmd.Wait()
		}()
		select {
		case <-waited:
			p.reaped = true
		case <-time.After(reapLimit):
		}
		p.release()
	})
}

// death says how a worker ended, after an exchange with it failed.
func (p *process) death(failure error) *Death {
	// With its pipes still open it was alive, and the signal was our own.
	hungUp := errors.Is(failure, io.EOF) || errors.Is(failure, io.ErrUnexpectedEOF) || errors.Is(failure, syscall.EPIPE)
	if !hungUp || !p.reaped {
		return &Death{How: failure.Error()}
	}
	line, _, _ := strings.Cut(strings.TrimSpace(string(p.stderr.text)), "\n")
	if line == "" {
		line = p.cmd.ProcessState.String()
	}
	return &Death{How: line, Killed: WasKilled(p.cmd.ProcessState)}
}

// WasKilled reports whether SIGKILL ended a process, or a program that it ran as a shell does.
func WasKilled(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && (status.Signaled() && status.Signal() == syscall.SIGKILL || status.ExitStatus() == 128+int(syscall.SIGKILL))
}
