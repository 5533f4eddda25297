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
	"slices"
	"strings"
)

// Options name the programs to run, and how.
type Options struct {
	Omplint string
	Clang   string
	Jobs    int
	Rounds  int    // each figure is the median of this many
	Edit    string // the file to edit, absolute; by default the one with the most offload directives
}

// A Result holds the median cost of each kind of run.
type Result struct {
	Files    int
	Edited   string
	Verdict  string // the last line of omplint's own summary
	Baseline Cost   // Clang on all files
	Cold     Cost
	Warm     Cost

	FileBaseline Cost // Clang on the edited file
	Edit         Cost
	Hook         Cost // the same edit, with the rest of the file's programs, and compared with HEAD
	Keystroke    Cost
}

type benchmark struct {
	Options
	*workspace
	report, verdict string // of omplint's last run
}

func withBenchmark(options Options, commands []Command, use func(*benchmark) error) error {
	dir, err := os.MkdirTemp("", "omplint-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	w, err := newWorkspace(dir, commands, options.Edit)
	if err != nil {
		return err
	}
	return use(&benchmark{Options: options, workspace: w})
}

// editsPerRound is more than one since short runs are the noisiest.
const editsPerRound = 5

// A step is a kind of run, and where the median of its costs goes.
type step struct {
	median *Cost
	run    func(context.Context) (Cost, error)
}

// Measure takes the baselines and omplint's kinds of run in turn, so that all meet the same load.
func Measure(ctx context.Context, options Options, commands []Command) (*Result, error) {
	r := &Result{}
	return r, withBenchmark(options, commands, func(b *benchmark) error {
		if err := b.commit(ctx); err != nil {
			return err
		}
		whole := []step{
			{&r.Baseline, func(ctx context.Context) (Cost, error) { return b.syntaxCheck(ctx, b.commands...) }},
			{&r.Cold, b.cold},
			{&r.Warm, func(ctx context.Context) (Cost, error) {
				r.Verdict = b.verdict
				return b.warm(ctx)
			}},
		}
		edit := []step{
			{&r.FileBaseline, func(ctx context.Context) (Cost, error) { return b.syntaxCheck(ctx, b.edited) }},
			{&r.Edit, func(ctx context.Context) (Cost, error) { return b.edit(ctx) }},
			{&r.Hook, func(ctx context.Context) (Cost, error) { return b.edit(ctx, "--changed", "--diff", "HEAD") }},
		}
		r.Files, r.Edited = len(b.commands), b.edited.File
		round := slices.Concat(whole, slices.Repeat(edit, editsPerRound), []step{{&r.Keystroke, b.keystroke}})
		return takeTurns(ctx, round, options.Rounds)
	})
}

// Cold measures only omplint's run on an empty cache. The programs take turns, and each gets its median.
func Cold(ctx context.Context, options Options, programs ...[]Command) ([]Cost, error) {
	medians := make([]Cost, len(programs))
	var round []step
	for i, commands := range programs {
		round = append(round, step{&medians[i], func(ctx context.Context) (cost Cost, err error) {
			err = withBenchmark(options, commands, func(b *benchmark) error {
				cost, err = b.cold(ctx)
				return err
			})
			return cost, err
		}})
	}
	return medians, takeTurns(ctx, round, options.Rounds)
}

func takeTurns(ctx context.Context, round []step, rounds int) error {
	costs := map[*Cost][]Cost{}
	for _, step := range slices.Repeat(round, rounds) {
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
	return slices.SortedFunc(slices.Values(costs), func(a, b Cost) int { return cmp.Compare(a.Wall, b.Wall) })[len(costs)/2]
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
	if err := errors.Join(os.RemoveAll(b.cacheDir()), b.save(b.original)); err != nil {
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

func (b *benchmark) edit(ctx context.Context, flags ...string) (Cost, error) {
	if err := b.save(b.nextText()); err != nil {
		return Cost{}, err
	}
	return b.check(ctx, append(flags, b.edited.File)...)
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
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "XDG_CACHE_HOME="+b.cacheDir())
	return cmd
}
