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
	const never = 100_000
	seconds := func(n int) time.Duration { return time.Duration(n) * time.Second }
	for name, c := range map[string]struct {
		reading func(n int) usage
		want    error
		at      int
	}{
		"a worker that computes":       {func(n int) usage { return usage{times{1: seconds(n)}, true} }, ErrTimeout, 121},
		"after hours of earlier jobs":  {func(n int) usage { return usage{times{1: time.Hour + seconds(n)}, true} }, ErrTimeout, 121},
		"both it and its child":        {func(n int) usage { return usage{times{1: seconds(n), 2: seconds(n)}, true} }, ErrTimeout, 61},
		"one child after another":      {func(n int) usage { return usage{times{0: 0, n: time.Second}, true} }, ErrTimeout, 121},
		"a hundredth of a processor":   {func(n int) usage { return usage{times{1: seconds(n) / 100}, false} }, ErrTimeout, 12_001},
		"in the queue for a processor": {func(int) usage { return usage{times{1: time.Second}, true} }, nil, never},
		"blocked":                      {func(int) usage { return usage{times{1: time.Second}, false} }, ErrStalled, 181},
		"blocked but for its garbage":  {func(n int) usage { return usage{times{1: seconds(n / 120)}, false} }, ErrStalled, 182},
		"a system that does not tell":  {func(int) usage { return usage{} }, ErrTimeout, 120},
	} {
		m, n, err := meter{limit: 2 * time.Minute}, 0, error(nil)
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
