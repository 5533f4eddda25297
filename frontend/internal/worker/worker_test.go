package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"
)

type (
	order struct {
		Exit, Spin bool
		Shell      string
		Sleep      time.Duration
	}
	report struct {
		Pid     int
		Scratch string
	}
)

func TestMain(m *testing.M) {
	if Scratch() != "" {
		Serve(func(o *order) *report {
			if time.Sleep(o.Sleep); o.Exit {
				os.Exit(3)
			}
			for o.Spin {
				runtime.Gosched()
			}
			if o.Shell != "" {
				_ = exec.Command("/bin/sh", "-c", o.Shell).Run()
			}
			return &report{os.Getpid(), Scratch()}
		})
	}
	os.Exit(m.Run())
}

func newPool(t *testing.T) (*Pool[order, report], func() report) {
	pool := NewPool[order, report](1, time.Minute)
	t.Cleanup(pool.Close)
	return pool, func() report {
		r, err := pool.Call(t.Context(), &order{})
		if err != nil {
			t.Fatal(err)
		}
		return *r
	}
}

func TestWorkerOutlivesACancelledJob(t *testing.T) {
	pool, ask := newPool(t)
	first := ask()
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := pool.Call(ctx, &order{Sleep: 100 * time.Millisecond}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if second := ask(); second != first {
		t.Errorf("%v took the place of %v", second, first)
	}
}

func TestRestEndsIdleWorkersButNotThePool(t *testing.T) {
	pool, ask := newPool(t)
	first := ask()
	pool.Rest()
	if second := ask(); second.Pid == first.Pid {
		t.Error("no new worker was started")
	}
	for !errors.Is(syscall.Kill(first.Pid, 0), syscall.ESRCH) { // the test's time limit catches one that stays
		time.Sleep(time.Millisecond)
	}
}

func TestDeathCostsOnlyTheJobThatCausedIt(t *testing.T) {
	pool, ask := newPool(t)
	killed := ask()
	if err := syscall.Kill(killed.Pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	ask()
	if _, err := os.Stat(killed.Scratch); err == nil {
		t.Errorf("%s is left", killed.Scratch)
	}
	_, err := pool.Call(t.Context(), &order{Exit: true})
	if death, ok := errors.AsType[*Death](err); !ok || *death != (Death{How: "exit status 3"}) {
		t.Errorf("got %v", err)
	}
	ask()
}

func TestKilledWorkerIsToldFromOneThatThePoolEnds(t *testing.T) {
	pool, ask := newPool(t)
	_, err := pool.Call(t.Context(), &order{Shell: "kill -KILL $PPID"})
	if death, ok := errors.AsType[*Death](err); !ok || !death.Killed {
		t.Errorf("got %v", err)
	}
	started := ask().Scratch + "/started"
	go func() {
		for _, err := os.Stat(started); err != nil; _, err = os.Stat(started) {
			time.Sleep(time.Millisecond)
		}
		pool.Close()
	}()
	if _, err := pool.Call(t.Context(), &order{Shell: ">'" + started + "'; sleep 3600"}); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestEndlessJobsMeetTheirLimits(t *testing.T) {
	for o, want := range map[order]error{
		{Spin: true}: ErrTimeout, {Shell: "while :; do :; done"}: ErrTimeout, {Sleep: time.Hour}: ErrStalled, {Shell: "sleep 3600"}: ErrStalled,
	} {
		t.Run(fmt.Sprintf("%+v", o), func(t *testing.T) {
			t.Parallel()
			// The worker starts under no limit to speak of, since that may take any time.
			pool, ask := newPool(t)
			ask()
			pool.limit = 200 * time.Millisecond
			if _, err := pool.Call(t.Context(), &o); !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestBusyWorkerCleansUpAfterItsParentDies(t *testing.T) {
	w, err := start()
	if err != nil {
		t.Fatal(err)
	}
	defer w.end()
	if err := errors.Join(w.requests.Encode(&order{Sleep: time.Hour}), w.stdin.Close()); err != nil {
		t.Fatal(err)
	}
	if w.answers.Decode(&report{}) == nil {
		t.Error("the worker answered")
	}
	if _, err := os.Stat(w.scratch); err == nil {
		t.Errorf("%s is left", w.scratch)
	}
}
