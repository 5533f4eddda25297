// This program parses and checks a file through omplint's exported packages.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"omplint/analyzers"
	"omplint/frontend"
	"omplint/rules"
)

func main() {
	frontend.ServeWorker()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	parser, err := frontend.Open(frontend.Options{Jobs: 1, Timeout: frontend.DefaultTimeout, CacheDir: filepath.Join(dir, "cache")})
	if err != nil {
		return err
	}
	defer parser.Close()

	command := frontend.Command{File: "input/scale.c", Dir: dir, Compiler: "gcc-14", Args: []string{"-DN=4"}}
	unit, key, err := parser.Load(ctx, command, nil)
	if err != nil {
		return err
	}
	fmt.Println("stored:", key != frontend.Key{} && parser.Stored(key) != nil)

	program := newProgram(rules.Check)
	program.Units = append(program.Units, unit)
	makeMap(&program.Functions)
	for _, f := range unit.Functions {
		program.Functions[f.Callee.ID] = f
		if f.Callee.Name == "main" {
			program.Main = f
		}
	}
	result, err := rules.Check(ctx, program, rules.Settings{Toolchain: "gcc-14"})
	if err != nil {
		return err
	}
	for _, f := range rules.Merge(slices.Concat(result.Findings, result.Findings)) {
		fmt.Printf("finding: %s:%d %s %s, of %s in %s\n", filepath.Base(f.Span.File), f.Span.Line, f.Level, f.Rule, f.Subject, f.Function)
	}
	for _, kernel := range result.Kernels {
		fmt.Println("kernel:", kernel.Span.Line, kernel.Known)
	}
	for _, effect := range result.Effects {
		fmt.Println("effect:", effect.Directive.Line, effect.Name, effect.Implicit)
	}
	if result, err = rules.Check(ctx, program, rules.Settings{MaxSteps: 1}); err != nil {
		return err
	}
	fmt.Println("cut off:", len(result.Cutoffs) > 0)

	unsaved := frontend.Overlay{filepath.Join(dir, command.File): []byte("\n#include \"absent.h\"\n")}
	_, err = parser.Parse(ctx, command, unsaved)
	if failure, ok := errors.AsType[*frontend.Error](err); ok {
		fmt.Println("missing header:", failure.Span.Line, failure.Kind == frontend.MissingHeader)
	}

	for _, rule := range rules.All() {
		if rule.ID == rules.UnusedSuppression {
			fmt.Println("rule:", rule.ID)
		}
	}
	fmt.Println("analyzers:", analyzers.Given.Name, analyzers.Execution.Name, analyzers.Footprints.Name)
	fmt.Println("options are required:", slices.Contains(analyzers.Execution.Requires, analyzers.Given))
	return nil
}

// newProgram makes what Check takes, whose type is internal and so cannot be named.
func newProgram[P any](func(context.Context, *P, rules.Settings) (rules.Result, error)) *P {
	return new(P)
}

func makeMap[K comparable, V any](m *map[K]V) { *m = map[K]V{} }
