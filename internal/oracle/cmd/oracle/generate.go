//go:build measure

package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"omplint/internal/oracle/generate"
)

func generateCommand(ctx context.Context, args []string) error {
	o := newOptions("generate")
	count := o.Uint("count", 2000, "how many programs")
	out := o.String("out", "", "the folder for shrunk disagreements; without it nothing is shrunk")
	perKind := o.Uint("shrink", 5, "how many disagreements of each kind to shrink")
	dev, linter, err := o.open(ctx, args)
	if err != nil {
		return err
	}
	judge := generate.Judge{Device: dev, Linter: linter}
	cases, err := judge.Series(ctx, o.seed, int(*count))
	if err != nil {
		return err
	}
	fmt.Printf("%d programs of seed %d, run with %s\n%s", *count, o.seed, dev.Version(), generate.Summary(cases))
	if *out == "" {
		return nil
	}
	if err := os.MkdirAll(*out, 0o750); err != nil {
		return err
	}
	for _, group := range generate.Disagreements(cases) {
		fmt.Printf("%s: %d\n", group[0].Kind(), len(group))
		for _, c := range group[:min(len(group), int(*perKind))] {
			small, err := judge.Shrink(ctx, c)
			if err != nil {
				return err
			}
			file := filepath.Join(*out, fmt.Sprintf("%s.%d.c", c.Kind(), c.Number))
			if err := os.WriteFile(file, []byte(small.Annotated()), 0o600); err != nil {
				return err
			}
			fmt.Println("  " + file)
		}
	}
	return nil
}
