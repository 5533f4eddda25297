//go:build measure

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"

	"omplint/internal/oracle/mutate"
)

func mutateCommand(ctx context.Context, args []string) error {
	o := newOptions("mutate")
	list := o.String("list", "", "a file with one program a line")
	count := o.Int("count", 300, "stop at this many wrong mutants")
	perProgram := o.Uint("per-program", 0, "try at most this many mutants of one program; 0 for all")
	operators := o.StringSlice("operators", nil, "try only the mutants of these operators")
	falseAlarms := o.Bool("false-alarms", false, "also judge the mutants that run right, and list those that omplint flags")
	out := o.String("out", "", "a folder for the mutants on which omplint and the runtime disagree")
	o.StringArrayVar(&o.lintFlags, "lint-flag", nil, "a compiler flag that only omplint gets, such as --cuda-path=DIR; may be repeated")
	var conditions mutate.Conditions
	o.StringArrayVar(&conditions.Inputs, "input", nil, "a file or folder to copy into the folder of each run; may be repeated")
	o.IntVar(&conditions.CPUSeconds, "seconds", 5, "the processor time that one run may take")
	o.StringVar(&conditions.IgnoredLines, "ignore-lines", "", "a regular expression for lines of output that are not compared, such as timings")
	dev, linter, err := o.open(ctx, args)
	if err != nil {
		return err
	}
	subjects, err := o.subjects(*list)
	if err != nil {
		return err
	}
	sample := mutate.Sample{Seed: o.seed, Want: *count, PerProgram: int(*perProgram), Operators: *operators}
	collection, err := mutate.Collect(ctx, dev, subjects, sample, conditions, os.Stderr)
	if err != nil {
		return err
	}
	for _, unusable := range collection.Unusable {
		fmt.Printf("left out %s: unchanged, %s\n", unusable.Subject.Name, unusable.Reason)
	}
	mutants := collection.Wrong
	if *falseAlarms {
		mutants = slices.Concat(mutants, collection.Right)
	}
	results, err := mutate.Judge(ctx, linter, mutants)
	if err != nil {
		return err
	}
	wrong, right := results[:len(collection.Wrong)], results[len(collection.Wrong):]
	flagged := slices.DeleteFunc(slices.Clone(right), func(r mutate.Result) bool { return !r.Found() })
	for i, result := range slices.Concat(wrong, flagged) {
		fmt.Println(result)
		if agree := i < len(wrong) && result.Found(); !agree && *out != "" {
			if err := o.save(result, filepath.Join(*out, fmt.Sprintf("%03d-%s", i+1, result.Operator))); err != nil {
				return err
			}
		}
	}
	fmt.Printf("%d of %d mutants of seed %d go wrong with %s\n%s", len(wrong), collection.Tried, o.seed, dev.Version(), mutate.Summary(wrong))
	if *falseAlarms {
		fmt.Printf("omplint flags %d of the %d that run right\n", len(flagged), len(right))
	}
	return nil
}

// save writes a mutant into dir, with a script that runs omplint on it.
func (o *options) save(result mutate.Result, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	sources, flags, err := result.Write(dir)
	if err != nil {
		return err
	}
	script := filepath.Join(dir, "lint.sh")
	fmt.Println("\tsh", shellquote.Join(script, o.omplint))
	arguments := shellquote.Join(slices.Concat(sources, []string{"--"}, flags, o.lintFlags)...)
	return os.WriteFile(script, fmt.Appendf(nil, "# %s\n# Usage: sh lint.sh OMPLINT [FLAG]...\nexec \"$@\" %s\n", result, arguments), 0o600)
}

func (o *options) subjects(list string) ([]*mutate.Subject, error) {
	if list != "" {
		return mutate.ReadSubjects(list)
	}
	words := o.Args()
	if dash := o.ArgsLenAtDash(); dash >= 0 {
		words = slices.Insert(words, dash, "--")
	}
	subject, err := mutate.NewSubject(words)
	return []*mutate.Subject{subject}, err
}
