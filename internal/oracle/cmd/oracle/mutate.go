//go:build measure

package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"omplint/internal/oracle/mutate"
)

func mutateCommand(ctx context.Context, args []string) error {
	o := newOptions("mutate")
	list := o.String("list", "", "a file with one program a line")
	count := o.Int("count", 300, "stop at this many wrong mutants")
	perProgram := o.Uint("per-program", 0, "try at most this many mutants of one program; 0 for all")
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
	sample := mutate.Sample{Seed: o.seed, Want: *count, PerProgram: int(*perProgram)}
	collection, err := mutate.Collect(ctx, dev, subjects, sample, conditions, os.Stderr)
	if err != nil {
		return err
	}
	for _, unusable := range collection.Unusable {
		fmt.Printf("left out %s: unchanged, %s\n", unusable.Subject.Name, unusable.Reason)
	}
	results, err := mutate.Judge(ctx, linter, collection.Wrong)
	if err != nil {
		return err
	}
	for _, result := range results {
		fmt.Println(result)
	}
	fmt.Printf("%d of %d mutants of seed %d go wrong with %s\n%s", len(results), collection.Tried, o.seed, dev.Version(), mutate.Summary(results))
	return nil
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
