package mutate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"omplint/internal/oracle/device"
)

const (
	runsPerProgram = 3
	cpuSeconds     = 5
)

var number = regexp.MustCompile(`[ \t]*[-+]?(0x[[:xdigit:]]+|\d[\d.]*(e[-+]?\d+)?)`)

// A behaviour is what one run showed.
type behaviour struct {
	Status   int
	TimedOut bool
	Output   string // a digest of standard output
	Words    string // a digest of the same without its numbers, which may be times or addresses
}

// observe builds texts and runs them, again and again while repeat says so. A program that does not
// build has no behaviours.
func (s *Subject) observe(ctx context.Context, dev *device.Device, texts []string, repeat func(behaviour) bool) ([]behaviour, error) {
	key := slices.Concat([]string{"mutant", filepath.Base(s.Name)}, texts, s.Flags, []string{"--"}, s.Args)
	var runs []behaviour
	if dev.Recall(key, &runs) {
		return runs, nil
	}
	dir, err := os.MkdirTemp("", "omplint-mutant")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	executable := filepath.Join(dir, "program")
	err = s.build(ctx, dev, executable, texts)
	if _, refused := errors.AsType[*device.BuildError](err); refused {
		return nil, dev.Remember(key, runs)
	} else if err != nil {
		return nil, err
	}
	for len(runs) == 0 || len(runs) < runsPerProgram && repeat(runs[len(runs)-1]) {
		run, err := dev.Run(ctx, dir, cpuSeconds, "./program", s.Args...)
		if err != nil {
			return nil, err
		}
		runs = append(runs, behaviour{run.Status, run.TimedOut, digest(run.Stdout), digest(number.ReplaceAllString(run.Stdout, "#"))})
	}
	return runs, dev.Remember(key, runs)
}

func (s *Subject) build(ctx context.Context, dev *device.Device, executable string, texts []string) error {
	dir := filepath.Dir(executable)
	files, flags, err := s.write(dir, texts)
	if err != nil {
		return err
	}
	// A program that prints __FILE__ must not differ from its mutants by the folder that it was built in.
	args := slices.Concat(files, flags, []string{"-fmacro-prefix-map=" + dir + "=."})
	if slices.ContainsFunc(files, func(file string) bool { return filepath.Ext(file) != ".c" }) {
		args = slices.Insert(args, 0, "--driver-mode=g++")
	}
	return dev.Build(ctx, executable, args...)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}

// A reference is the runs of an unchanged subject.
type reference []behaviour

func succeeded(b behaviour) bool { return b.Status == 0 }

func (r reference) usable() bool { return len(r) == runsPerProgram && succeeded(r[len(r)-1]) }

// contradicts compares b with the reference in all that the reference's own runs agree on.
func (r reference) contradicts(b behaviour) bool {
	differs := func(part func(behaviour) string) bool {
		steady := !slices.ContainsFunc(r, func(run behaviour) bool { return part(run) != part(r[0]) })
		return steady && part(b) != part(r[0])
	}
	return !b.TimedOut && (!succeeded(b) ||
		differs(func(b behaviour) string { return b.Output }) ||
		differs(func(b behaviour) string { return b.Words }))
}

// refutes holds when every one of a full set of runs went wrong.
func (r reference) refutes(runs []behaviour) bool {
	return len(runs) == runsPerProgram && r.contradicts(runs[len(runs)-1])
}
