package worker

import (
	"context"
	"errors"
	"os"
	"syscall"
	"testing"
	"time"
)

type (
	order struct {
		Exit  bool
		Sleep time.Duration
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
	if death, ok := errors.AsType[*Death](err); !ok || death.How != "exit status 3" {
		t.Errorf("got %v", err)
	}
	ask()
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
