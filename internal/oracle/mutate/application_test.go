//go:build e2e

package mutate

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/oracle/device"
	"omplint/internal/oracle/lint"
)

const application = "testdata/application/"

// collectFromApplication tries all its mutants, and returns the compiler's command lines too.
func collectFromApplication(t *testing.T, conditions Conditions) (*Collection, string) {
	t.Helper()
	clang := filepath.Join(t.TempDir(), "clang")
	if err := os.WriteFile(clang, []byte("#!/bin/sh\necho \"$*\" >> \"$0.log\"\nexec clang-22 \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	dev, err := device.Open(t.Context(), clang, "")
	if err != nil {
		t.Fatal(err)
	}
	subject, err := NewSubject([]string{
		application + "main.c", application + "twice.c", application + "include/transfer.h", "--", "-I" + application + "include",
	})
	if err != nil {
		t.Fatal(err)
	}
	c, err := Collect(t.Context(), dev, []*Subject{subject}, Sample{Seed: 1, Want: 100}, conditions, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	log, err := os.ReadFile(clang + ".log")
	if err != nil {
		t.Fatal(err)
	}
	return c, string(log)
}

func TestMutantsOfAnApplication(t *testing.T) {
	c, log := collectFromApplication(t, Conditions{Inputs: []string{application + "deck.in"}, CPUSeconds: 5, IgnoredLines: "^process"})
	var ofHeader []Mutant
	for _, m := range c.Wrong {
		if m.file.isHeader() {
			ofHeader = append(ofHeader, m)
		}
	}
	if len(ofHeader) != 2 {
		t.Fatalf("wrong are %v, unusable %v", c.Wrong, c.Unusable)
	}
	compiled := map[string]int{}
	for line := range strings.Lines(log) {
		if words := strings.Fields(line); words[0] == "-c" {
			compiled[filepath.Base(words[1])]++
		}
	}
	if compiled["main.c"] != 1 || compiled["twice.c"] != 1+c.Tried {
		t.Errorf("%d mutants compiled %v", c.Tried, compiled)
	}

	linter := func(_ context.Context, files, flags []string) (lint.Report, error) {
		header, err := os.ReadFile(filepath.Join(flags[1], "transfer.h"))
		if len(files) == 2 && !strings.Contains(string(header), "update from") {
			return lint.Report{Findings: []lint.Finding{{Level: "error"}}}, err
		}
		return lint.Report{}, err
	}
	results, err := Judge(t.Context(), linter, ofHeader)
	if err != nil || !results[0].Found() || !results[1].Found() {
		t.Errorf("the linter did not get the mutated program: %v, %v", results, err)
	}
}

func TestApplicationWithoutItsInputIsLeftOut(t *testing.T) {
	c, _ := collectFromApplication(t, Conditions{CPUSeconds: 5})
	if c.Tried != 0 || len(c.Unusable) != 1 || c.Unusable[0].Reason != "the program ends with status 4" {
		t.Errorf("%+v", c)
	}
}
