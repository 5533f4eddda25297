package worker

import (
	"errors"
	"maps"
	"os"
	"syscall"
	"testing"
	"time"
)

type times = map[int]time.Duration

func TestMeter(t *testing.T) {
	const second, never = time.Second, 100_000
	for name, c := range map[string]struct {
		reading func(n time.Duration) usage
		want    error
		at      time.Duration
	}{
		"a worker that computes":       {func(n time.Duration) usage { return usage{times{1: n * second}, true} }, ErrTimeout, 121},
		"after hours of earlier jobs":  {func(n time.Duration) usage { return usage{times{1: time.Hour + n*second}, true} }, ErrTimeout, 121},
		"both it and its child":        {func(n time.Duration) usage { return usage{times{1: n * second, 2: n * second}, true} }, ErrTimeout, 61},
		"one child after another":      {func(n time.Duration) usage { return usage{times{0: 0, int(n): second}, true} }, ErrTimeout, 121},
		"a hundredth of a processor":   {func(n time.Duration) usage { return usage{times{1: n * second / 100}, false} }, ErrTimeout, 12_001},
		"in the queue for a processor": {func(time.Duration) usage { return usage{times{1: second}, true} }, nil, never},
		"blocked":                      {func(time.Duration) usage { return usage{times{1: second}, false} }, ErrStalled, 181},
		"blocked but for its garbage":  {func(n time.Duration) usage { return usage{times{1: n / 120 * second}, false} }, ErrStalled, 182},
		"a system that does not tell":  {func(time.Duration) usage { return usage{} }, ErrTimeout, 120},
	} {
		m, n, err := meter{limit: 2 * time.Minute}, time.Duration(0), error(nil)
		for err == nil && n < never {
			n++
			err = m.read(c.reading(n))
		}
		if !errors.Is(err, c.want) || n != c.at {
			t.Errorf("%s: got %v at reading %d", name, err, n)
		}
	}
}

func TestUsageAgreesWithTheProcesssOwnAccount(t *testing.T) {
	own := func() time.Duration {
		var r syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &r); err != nil {
			t.Fatal(err)
		}
		return time.Duration(r.Utime.Nano() + r.Stime.Nano())
	}
	const rounding = 20 * time.Millisecond
	before := own()
	for before < 5*rounding {
		before = own()
	}
	got, after := usageOf(syscall.Getpgrp()).times[os.Getpid()], own()
	if got < before-rounding || got > after+rounding {
		t.Errorf("got %v, want from %v to %v", got, before, after)
	}
}

func TestReadPs(t *testing.T) {
	const table = "    1     1 Ss     9:00.00\n  700   700 S    123:04.50\n  700   712 R+     0:00.25\n 7000  7000 U      0:01.00\n"
	if got := readPs(table, 700); !got.runnable || !maps.Equal(got.times, times{700: 123*time.Minute + 4500*time.Millisecond, 712: time.Second / 4}) {
		t.Errorf("got %v", got)
	}
	if got := readPs(table, 7000); got.runnable || len(got.times) != 1 {
		t.Errorf("got %v", got)
	}
	if _, err := os.Stat("/bin/ps"); err == nil {
		if _, listed := usageFromPs(syscall.Getpgrp()).times[os.Getpid()]; !listed {
			t.Error("ps does not list this process")
		}
	}
}
