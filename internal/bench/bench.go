// Package bench measures omplint's time and memory as ratios to the compiler's syntax check, taken
// on the same files and cores in the same run.
package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Options name the programs to run, and how.
type Options struct {
	Omplint string
	Against []string // other builds of omplint, which take turns with that one
	Clang   string
	Jobs    int
	Rounds  int    // each figure is the median of this many
	Edit    string // the file to edit, absolute; by default the one with the most offload directives
	Header  string // the header to edit, absolute; by default the one that the most files include
}

// A Result holds the median cost of each kind of run.
type Result struct {
	Files          int
	Edited         string
	Header         string // empty if the project has none
	Includers      int
	HeaderBaseline Cost // Clang on the files that include the header
	Baseline       Cost // Clang on all files
	FileBaseline   Cost // Clang on the edited file
	Build               // Options.Omplint
	Against        []Build
}

// A Build holds the costs of one executable.
type Build struct {
	Path       string
	Verdict    string // the last line of omplint's own summary
	Cold       Cost
	Warm       Cost
	Edit       Cost
	Hook       Cost // the same edit, with the rest of the file's programs, and compared with HEAD
	HeaderHook Cost
	// FirstAnswer and Keystroke last from a change in the editor to the first diagnostics, and to those of the whole program.
	FirstAnswer, Keystroke Cost
}

// A benchmark runs one executable, with a cache of its own.
type benchmark struct {
	Options
	*workspace
	source, header  *edit
	cacheDir        string
	report, verdict string // of omplint's last run
}

func withBenchmark(options Options, commands []Command, use func(*benchmark) error) error {
	dir, err := os.MkdirTemp("", "omplint-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	w, err := newWorkspace(filepath.Join(dir, "project"), commands)
	if err != nil {
		return err
	}
	return use(&benchmark{Options: options, workspace: w, cacheDir: filepath.Join(dir, "cache")})
}

// editsPerRound is more than one since short runs are the noisiest.
const editsPerRound = 5

// A step is a kind of run, and where the median of its costs goes.
type step struct {
	median *Cost
	run    func(context.Context) (Cost, error)
}

// Measure takes the baselines and each build's kinds of run in turn, so that all meet the same load.
func Measure(ctx context.Context, options Options, commands []Command) (*Result, error) {
	r := &Result{Against: make([]Build, len(options.Against))}
	return r, withBenchmark(options, commands, func(b *benchmark) error {
		if err := b.prepareEdits(ctx); err != nil {
			return err
		}
		r.Files, r.Edited = len(b.commands), b.source.file
		var builds plan
		builds.add(b, &r.Build)
		for i, path := range options.Against {
			other := *b
			other.Omplint, other.cacheDir = path, fmt.Sprint(b.cacheDir, i)
			builds.add(&other, &r.Against[i])
		}
		baseline := step{&r.Baseline, func(ctx context.Context) (Cost, error) { return b.syntaxCheck(ctx, b.commands...) }}
		fileBaseline := step{&r.FileBaseline, func(ctx context.Context) (Cost, error) { return b.syntaxCheck(ctx, b.source.rebuilt...) }}
		var steps []step
		for round := range options.Rounds {
			steps = slices.Concat(steps, []step{baseline}, rotated(builds.whole, round))
			for edit := range editsPerRound {
				steps = slices.Concat(steps, []step{fileBaseline}, rotated(builds.edit, round*editsPerRound+edit))
			}
			steps = append(steps, rotated(builds.typing, round)...)
			if b.header != nil {
				r.Header, r.Includers = b.header.file, len(b.header.rebuilt)
				headerBaseline := step{&r.HeaderBaseline, func(ctx context.Context) (Cost, error) { return b.syntaxCheck(ctx, b.header.rebuilt...) }}
				steps = slices.Concat(steps, []step{headerBaseline}, rotated(builds.header, round))
			}
		}
		return takeTurns(ctx, steps)
	})
}

func (b *benchmark) prepareEdits(ctx context.Context) (err error) {
	if b.source, err = b.sourceEdit(ctx, b.Clang, b.Edit); err != nil {
		return err
	}
	b.header, err = b.headerEdit(ctx, b.Clang, b.Header)
	return errors.Join(err, b.commit(ctx))
}

// A plan holds each build's steps: on the whole program, after an edit, in the editor, and after an edit to a header.
type plan struct{ whole, edit, typing, header [][]step }

func (p *plan) add(b *benchmark, costs *Build) {
	costs.Path = b.Omplint
	p.whole = append(p.whole, []step{
		{&costs.Cold, b.cold},
		{&costs.Warm, func(ctx context.Context) (Cost, error) {
			costs.Verdict = b.verdict
			return b.warm(ctx)
		}},
	})
	p.edit = append(p.edit, []step{
		{&costs.Edit, b.checkFileAlone},
		{&costs.Hook, func(ctx context.Context) (Cost, error) { return b.hook(ctx, b.source) }},
	})
	var first Cost
	p.typing = append(p.typing, []step{
		{&costs.Keystroke, func(ctx context.Context) (whole Cost, err error) {
			first, whole, err = b.keystroke(ctx)
			return whole, err
		}},
		{&costs.FirstAnswer, func(context.Context) (Cost, error) { return first, nil }},
	})
	p.header = append(p.header, []step{{&costs.HeaderHook, func(ctx context.Context) (Cost, error) { return b.hook(ctx, b.header) }}})
}

// rotated lets another build go first at each turn, since a run's time depends on what ran before it.
func rotated(builds [][]step, turn int) []step {
	first := turn % len(builds)
	return slices.Concat(slices.Concat(builds[first:], builds[:first])...)
}

// Growth holds the runs that are compared between programs of different sizes.
type Growth struct{ Cold, Hook Cost }

// MeasureGrowth has the programs take turns, and gives each its medians.
func MeasureGrowth(ctx context.Context, options Options, small, large []Command) (medians [2]Growth, err error) {
	err = withBenchmark(options, small, func(first *benchmark) error {
		return withBenchmark(options, large, func(second *benchmark) (err error) {
			var round []step
			for i, b := range []*benchmark{first, second} {
				if b.source, err = b.sourceEdit(ctx, b.Clang, ""); err != nil {
					return err
				}
				if err := b.commit(ctx); err != nil {
					return err
				}
				hook := step{&medians[i].Hook, func(ctx context.Context) (Cost, error) { return b.hook(ctx, b.source) }}
				round = slices.Concat(round, []step{{&medians[i].Cold, b.cold}}, slices.Repeat([]step{hook}, editsPerRound))
			}
			return takeTurns(ctx, slices.Repeat(round, options.Rounds))
		})
	})
	return medians, err
}

func takeTurns(ctx context.Context, steps []step) error {
	costs := map[*Cost][]Cost{}
	for _, step := range steps {
		cost, err := step.run(ctx)
		if err != nil {
			return err
		}
		costs[step.median] = append(costs[step.median], cost)
		*step.median = median(costs[step.median])
	}
	return nil
}

func median(costs []Cost) Cost {
	sorted := slices.SortedFunc(slices.Values(costs), func(a, b Cost) int { return cmp.Compare(a.Wall, b.Wall) })
	middle, quarter := sorted[len(costs)/2], len(costs)/4
	middle.Spread = sorted[len(costs)-1-quarter].Wall - sorted[quarter].Wall
	return middle
}

func (b *benchmark) syntaxCheck(ctx context.Context, commands ...Command) (Cost, error) {
	return eachFile(ctx, b.Jobs, commands, b.Clang, func(c Command) []string {
		return append(c.parseFlags(), "-fsyntax-only", c.File)
	})
}

func eachFile(ctx context.Context, jobs int, commands []Command, program string, arguments func(Command) []string) (Cost, error) {
	var runs []*exec.Cmd
	for _, c := range commands {
		cmd := exec.CommandContext(ctx, program, arguments(c)...)
		cmd.Dir = c.Directory
		runs = append(runs, cmd)
	}
	return runAll(ctx, runs, jobs, 0)
}

func (b *benchmark) cold(ctx context.Context) (Cost, error) {
	if err := os.RemoveAll(b.cacheDir); err != nil {
		return Cost{}, err
	}
	return b.check(ctx)
}

func (b *benchmark) warm(ctx context.Context) (Cost, error) {
	coldReport := b.report
	cost, err := b.check(ctx)
	if err == nil && b.report != coldReport {
		err = errors.New("omplint's findings with a warm cache differ from those with a cold one")
	}
	return cost, err
}

func (b *benchmark) checkFileAlone(ctx context.Context) (Cost, error) {
	if err := b.source.save(); err != nil {
		return Cost{}, err
	}
	return b.check(ctx, b.source.file)
}

// hook makes an edit, runs what the pre-commit hook runs, and commits. So each run has another HEAD, as in real use.
func (b *benchmark) hook(ctx context.Context, e *edit) (Cost, error) {
	if err := e.save(); err != nil {
		return Cost{}, err
	}
	cost, err := b.check(ctx, "--changed", "--diff", "HEAD", e.file)
	return cost, errors.Join(err, b.commit(ctx))
}

func (b *benchmark) check(ctx context.Context, args ...string) (Cost, error) {
	cmd := b.omplint(ctx, append([]string{"-j", fmt.Sprint(b.Jobs), "-p", b.dir}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	const findingsStatus = 1
	cost, err := runAll(ctx, []*exec.Cmd{cmd}, 1, findingsStatus)
	summary := strings.TrimSpace(stderr.String())
	b.report, b.verdict = stdout.String(), summary[strings.LastIndexByte(summary, '\n')+1:]
	return cost, err
}

func (b *benchmark) omplint(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, b.Omplint, args...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "XDG_CACHE_HOME="+b.cacheDir)
	return cmd
}
