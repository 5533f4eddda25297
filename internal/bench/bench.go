// Package bench measures omplint's time and memory as ratios to the compiler's syntax check, taken
// on the same files and cores in the same run.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Options name the programs to run, and how.
type Options struct {
	Omplint string
	Against []string // other builds of omplint, which take turns with that one
	Clang   string
	Jobs    int
	Rounds  int      // each figure is the median of this many
	Edits   []string // the files to edit, absolute; by default the one with the most offload directives
	Header  string   // the header to edit, absolute; by default the one that the most files include
}

// A Result holds the median cost of each kind of run.
type Result struct {
	Files    int
	Baseline Cost // Clang on all files
	Sources  []Edited
	Header   Edited // zero if the project has none
	Build           // Options.Omplint
	Against  []Build
}

// Edited is a file that the benchmark edits, and Clang's cost on the sources that must then be compiled again.
type Edited struct {
	Path     string
	Rebuilt  int
	Baseline Cost
}

// A Build holds the costs of one executable.
type Build struct {
	Path       string
	Verdict    string // the last line of omplint's own summary
	Cold, Warm Cost
	// AfterEdit has one for each of the Result's Sources.
	AfterEdit  []EditCosts
	HeaderHook Cost
}

// EditCosts are those after an edit of one source.
type EditCosts struct {
	Alone Cost
	Hook  Cost // with the rest of the file's programs, and compared with HEAD
	// FirstAnswer and Keystroke last from a change in the editor to the first diagnostics, and to those of the whole program.
	FirstAnswer, Keystroke Cost
}

// A benchmark runs one executable, with a cache of its own.
type benchmark struct {
	Options
	*workspace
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
		sources, header, err := b.prepareEdits(ctx)
		if err != nil {
			return err
		}
		r.Files, r.Sources = len(b.commands), make([]Edited, len(sources))
		builds := []contender{b.contender(&r.Build, len(sources))}
		for i, path := range options.Against {
			other := *b
			other.Omplint, other.cacheDir = path, fmt.Sprint(b.cacheDir, i)
			builds = append(builds, other.contender(&r.Against[i], len(sources)))
		}

		var steps []step
		turns := 0
		add := func(stepsOf func(contender) []step) {
			// Another build goes first at each turn, since a run's time depends on what ran before it.
			for i := range builds {
				steps = append(steps, stepsOf(builds[(turns+i)%len(builds)])...)
			}
			turns++
		}
		addBaseline := func(median *Cost, commands []Command) {
			steps = append(steps, step{median, func(ctx context.Context) (Cost, error) { return b.syntaxCheck(ctx, commands...) }})
		}
		for round := range options.Rounds {
			turns = round
			addBaseline(&r.Baseline, b.commands)
			add(contender.onAllFiles)
			for i, source := range sources {
				r.Sources[i].Path, r.Sources[i].Rebuilt = source.file, len(source.rebuilt)
				for range editsPerRound {
					addBaseline(&r.Sources[i].Baseline, source.rebuilt)
					add(func(c contender) []step { return c.afterEdit(source, &c.costs.AfterEdit[i]) })
				}
				add(func(c contender) []step { return c.inEditor(source, &c.costs.AfterEdit[i]) })
			}
			if header != nil {
				r.Header.Path, r.Header.Rebuilt = header.file, len(header.rebuilt)
				addBaseline(&r.Header.Baseline, header.rebuilt)
				add(func(c contender) []step { return []step{c.hookStep(header, &c.costs.HeaderHook)} })
			}
		}
		return takeTurns(ctx, steps)
	})
}

func (b *benchmark) prepareEdits(ctx context.Context) (sources []*edit, header *edit, err error) {
	wanted := b.Edits
	if len(wanted) == 0 {
		wanted = []string{""}
	}
	for _, path := range wanted {
		source, err := b.sourceEdit(ctx, b.Clang, path)
		if err != nil {
			return nil, nil, err
		}
		sources = append(sources, source)
	}
	header, err = b.headerEdit(ctx, b.Clang, b.Header)
	return sources, header, errors.Join(err, b.commit(ctx))
}

// A contender is a build of omplint, and where its costs go.
type contender struct {
	*benchmark
	costs *Build
}

func (b *benchmark) contender(costs *Build, sources int) contender {
	costs.Path, costs.AfterEdit = b.Omplint, make([]EditCosts, sources)
	return contender{b, costs}
}

func (c contender) onAllFiles() []step {
	return []step{{&c.costs.Cold, c.cold}, {&c.costs.Warm, func(ctx context.Context) (Cost, error) {
		c.costs.Verdict = c.verdict
		return c.warm(ctx)
	}}}
}

func (b *benchmark) afterEdit(e *edit, costs *EditCosts) []step {
	return []step{{&costs.Alone, func(ctx context.Context) (Cost, error) { return b.checkFileAlone(ctx, e) }}, b.hookStep(e, &costs.Hook)}
}

func (b *benchmark) hookStep(e *edit, median *Cost) step {
	return step{median, func(ctx context.Context) (Cost, error) { return b.hook(ctx, e) }}
}

func (b *benchmark) inEditor(e *edit, costs *EditCosts) []step {
	var first Cost
	return []step{
		{&costs.Keystroke, func(ctx context.Context) (whole Cost, err error) {
			first, whole, err = b.keystroke(ctx, e)
			return whole, err
		}},
		{&costs.FirstAnswer, func(context.Context) (Cost, error) { return first, nil }},
	}
}

// Growth holds the runs that are compared between programs of different sizes.
type Growth struct{ Cold, Hook Cost }

// MeasureGrowth has the programs take turns, and gives each its medians.
func MeasureGrowth(ctx context.Context, options Options, small, large []Command) (medians [2]Growth, err error) {
	err = withBenchmark(options, small, func(first *benchmark) error {
		return withBenchmark(options, large, func(second *benchmark) error {
			var round []step
			for i, b := range []*benchmark{first, second} {
				source, err := b.sourceEdit(ctx, b.Clang, "")
				if err != nil {
					return err
				}
				if err := b.commit(ctx); err != nil {
					return err
				}
				hook := b.hookStep(source, &medians[i].Hook)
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
