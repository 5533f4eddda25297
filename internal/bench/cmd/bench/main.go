//go:build measure

// Command bench measures omplint against the compiler's syntax check. See docs/measuring.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"

	"github.com/spf13/pflag"

	"omplint/internal/bench"
)

type options struct {
	bench.Options
	buildDir     string
	size, growth float64
	rivals       bool
	scratch      string
}

func main() {
	var o options
	pflag.StringVar(&o.Omplint, "omplint", "omplint", "the executable to measure")
	pflag.StringArrayVar(&o.Against, "against", nil, "another build of omplint to time in the same run; may be repeated")
	pflag.StringVar(&o.Clang, "clang", "clang-22", "the compiler whose syntax check is the baseline")
	pflag.StringVarP(&o.buildDir, "build-dir", "p", "", "measure the program of this compile_commands.json")
	pflag.StringArrayVar(&o.Edits, "edit", nil, "a file to edit; may be repeated (default: the one with the most offload directives)")
	pflag.StringVar(&o.Header, "header", "", "the header to edit (default: the one that the most files include)")
	pflag.IntVarP(&o.Jobs, "jobs", "j", 2, "processes at a time, for every tool")
	pflag.IntVar(&o.Rounds, "rounds", 3, "report the median of this many runs")
	pflag.BoolVar(&o.rivals, "rivals", true, "also run clang-tidy and cppcheck, where installed")
	pflag.Float64Var(&o.size, "size", 1, "size of the generated application; 1 is about miniqmc's")
	pflag.Float64Var(&o.growth, "growth", 0, "measure only how the cost grows with an application this many times as large")
	pflag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := o.run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (o *options) run(ctx context.Context) error {
	if err := o.settle(); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(o.scratch) }()
	if o.growth > 0 {
		return o.measureGrowth(ctx)
	}
	commands, err := o.commands()
	if err != nil {
		return err
	}
	result, err := bench.Measure(ctx, o.Options, commands)
	if err != nil {
		return err
	}
	var rivals []bench.Rival
	if o.rivals {
		if rivals, err = bench.Rivals(ctx, o.Options, commands); err != nil {
			return err
		}
	}
	fmt.Print(result.Table(rivals))
	return nil
}

// settle checks the options and makes their paths absolute, since the tools run in other directories.
func (o *options) settle() (err error) {
	if o.Jobs < 1 || o.Rounds < 1 {
		return errors.New("--jobs and --rounds must be at least 1")
	}
	if o.Omplint, err = executable(o.Omplint); err != nil {
		return err
	}
	for i, name := range o.Against {
		if o.Against[i], err = executable(name); err != nil {
			return err
		}
	}
	for i, path := range o.Edits {
		if o.Edits[i], err = filepath.Abs(path); err != nil {
			return err
		}
	}
	if o.Header != "" {
		if o.Header, err = filepath.Abs(o.Header); err != nil {
			return err
		}
	}
	o.scratch, err = os.MkdirTemp("", "omplint-application")
	return err
}

func executable(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// commands describes the program: a build directory, FILE... [-- FLAGS], or else a generated one.
func (o *options) commands() ([]bench.Command, error) {
	if o.buildDir != "" {
		return bench.ReadCommands(o.buildDir)
	}
	if pflag.NArg() == 0 {
		return o.generate(o.size)
	}
	files, flags := pflag.Args(), []string(nil)
	if dash := pflag.CommandLine.ArgsLenAtDash(); dash >= 0 {
		files, flags = files[:dash], files[dash:]
	}
	dir, err := os.Getwd()
	var commands []bench.Command
	for _, file := range files {
		commands = append(commands, bench.NewCommand(dir, file, flags))
	}
	return commands, err
}

func (o *options) generate(size float64) ([]bench.Command, error) {
	dir, err := os.MkdirTemp(o.scratch, "")
	if err != nil {
		return nil, err
	}
	return bench.Generate(dir, size)
}

func (o *options) measureGrowth(ctx context.Context) error {
	small, err := o.generate(o.size)
	if err != nil {
		return err
	}
	large, err := o.generate(o.size * o.growth)
	if err != nil {
		return err
	}
	costs, err := bench.MeasureGrowth(ctx, o.Options, small, large)
	if err != nil {
		return err
	}
	fmt.Print(bench.GrowthTable(o.growth, costs[0], costs[1]))
	return nil
}
