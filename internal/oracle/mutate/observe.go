package mutate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"omplint/internal/oracle/device"
)

// An observation is the runs of one program, or else why it does not build.
type observation struct {
	Runs    []behaviour
	Refusal string
}

func (o observation) trouble() string {
	if len(o.Runs) == 0 {
		return o.Refusal
	}
	last := o.Runs[len(o.Runs)-1]
	if last.TimedOut {
		return "the program runs out of time"
	}
	return fmt.Sprint("the program ends with status ", last.Status)
}

// An observer builds and runs programs in a temporary folder, unless the device remembers their runs.
type observer struct {
	device     *device.Device
	dir        string
	cpuSeconds int
	inputs     map[string]string
	compared   func(output string) string
	key        string // stands for the conditions
	builders   map[*Subject]*builder
}

func newObserver(dev *device.Device, c Conditions) (o *observer, err error) {
	if c.CPUSeconds < 1 {
		return nil, errors.New("the time limit must be a second or more")
	}
	o = &observer{device: dev, cpuSeconds: c.CPUSeconds, builders: map[*Subject]*builder{}}
	if o.inputs, err = c.readInputs(); err != nil {
		return nil, err
	}
	if o.compared, err = c.outputFilter(); err != nil {
		return nil, err
	}
	o.key = digest(fmt.Sprintf("%d %q %q", c.CPUSeconds, c.IgnoredLines, o.inputs))
	o.dir, err = os.MkdirTemp("", "omplint-mutants")
	return o, err
}

func (o *observer) close() { _ = os.RemoveAll(o.dir) }

// observeUnchanged must come before the subject's mutants are observed.
func (o *observer) observeUnchanged(ctx context.Context, s *Subject) (observation, error) {
	if err := s.scan(ctx, o.device); err != nil {
		return refusal(err)
	}
	o.builders[s] = &builder{o.device, filepath.Join(o.dir, fmt.Sprint(len(o.builders))), map[*file]bool{}}
	return o.observe(ctx, s.unchanged(), succeeded)
}

// refusal tells a program that does not build from a failure of the tool.
func refusal(err error) (observation, error) {
	if refused, ok := errors.AsType[*device.BuildError](err); ok {
		return observation{Refusal: refused.Error()}, nil
	}
	return observation{}, err
}

// observe runs a mutant again and again while repeat says so.
func (o *observer) observe(ctx context.Context, m Mutant, repeat func(behaviour) bool) (observation, error) {
	key := slices.Concat([]string{"mutant", o.key}, m.Subject.Flags, []string{"--"}, m.Subject.Args)
	for _, f := range m.Subject.allFiles() {
		key = append(key, f.path, m.textOf(f))
	}
	var seen observation
	if o.device.Recall(key, &seen) {
		return seen, nil
	}
	seen, err := o.buildAndRun(ctx, m, repeat)
	if err != nil {
		return seen, err
	}
	return seen, o.device.Remember(key, seen)
}

func (o *observer) buildAndRun(ctx context.Context, m Mutant, repeat func(behaviour) bool) (observation, error) {
	if err := o.builders[m.Subject].build(ctx, m, filepath.Join(o.dir, "program")); err != nil {
		return refusal(err)
	}
	var runs []behaviour
	for len(runs) == 0 || len(runs) < runsPerProgram && repeat(runs[len(runs)-1]) {
		run, err := o.run(ctx, m.Subject.Args)
		if err != nil {
			return observation{}, err
		}
		runs = append(runs, run)
	}
	return observation{Runs: runs}, nil
}

// run starts from a fresh folder, so that no run reads what an earlier one wrote.
func (o *observer) run(ctx context.Context, args []string) (behaviour, error) {
	dir := filepath.Join(o.dir, "run")
	if err := os.Mkdir(dir, 0o750); err != nil {
		return behaviour{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, text := range o.inputs {
		if err := writeFile(filepath.Join(dir, name), text); err != nil {
			return behaviour{}, err
		}
	}
	run, err := o.device.Run(ctx, dir, o.cpuSeconds, "../program", args...)
	output := o.compared(run.Stdout)
	return behaviour{run.Status, run.TimedOut, digest(output), digest(number.ReplaceAllString(output, "#"))}, err
}
