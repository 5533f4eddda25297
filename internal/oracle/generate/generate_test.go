package generate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/oracle/lint"
)

func TestSeriesIsSeededAndVaried(t *testing.T) {
	var all strings.Builder
	for number := range 300 {
		source := newProgram(C, 7, number).Source()
		if (source.Fault != "") != (number%2 == 1) {
			t.Errorf("program %d has the fault %q", number, source.Fault)
		}
		if number < 20 && (source.Text != newProgram(C, 7, number).Source().Text || source.Text == newProgram(C, 8, number).Source().Text) {
			t.Errorf("program %d does not follow from its seed", number)
		}
		all.WriteString(source.Text + string(source.Fault))
	}
	for _, want := range []string{
		"target data", "enter data", "exit data", "update", "always", "delete", "declare target", "phase2(", "} else {",
		"< steps", "m->", "*old", "n / 2", string(uninitDeviceRead), string(staleDeviceRead), string(staleHostRead),
		string(lostHostWrite), string(sectionOutOfBounds), string(accessOutsideSection), string(unmappedPointer),
		string(sectionOverlap), string(notMapped), string(missingExitData),
	} {
		if !strings.Contains(all.String(), want) {
			t.Errorf("no program has %q", want)
		}
	}
}

// Published figures name their seeds, so those must keep their programs.
func TestCSeriesStaysTheSame(t *testing.T) {
	hash := sha256.New()
	for number := range 100 {
		hash.Write([]byte(newProgram(C, 1, number).Source().Text))
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "b8577804cc4cc55f" {
		t.Errorf("the digest is %s", got)
	}
}

func TestFaultThatChangesNoValueIsUnfit(t *testing.T) {
	program := func(checked variable) *Program {
		return &Program{arrays: []storage{heap, heap}, main: []*stmt{
			{op: fill, dst: 0, extent: whole(), salt: 3},
			{kind: kernel, op: scale, src: 0, dst: 1, extent: whole(), items: []item{
				{variable: 0, extent: whole(), kind: alloc}, {variable: 1, extent: whole(), kind: from},
			}},
			{op: check, src: checked, extent: whole(), salt: 5},
		}}
	}
	if f := program(1).forecast(); !f.fit || f.fault != uninitDeviceRead {
		t.Errorf("the result is checked: %+v", f)
	}
	if f := program(0).forecast(); f.fit {
		t.Errorf("the result is not checked: %+v", f)
	}
}

// warnsOf is a linter with a false alarm on every file that holds the text.
func warnsOf(text string) lint.Linter {
	return func(_ context.Context, files, _ []string) (lint.Report, error) {
		var report lint.Report
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				return report, err
			}
			if strings.Contains(string(source), text) {
				report.Findings = append(report.Findings, lint.Finding{Rule: "wolf", Level: "error", File: filepath.Base(file)})
			}
		}
		return report, nil
	}
}

func TestShrinkKeepsOnlyTheCause(t *testing.T) {
	judge := Judge{Linter: warnsOf("exit data")}
	cases := make([]Case, 20)
	for i := range cases {
		cases[i] = newCase(newProgram(C, 1, 2*i), 2*i)
	}
	if err := judge.lint(t.Context(), cases); err != nil {
		t.Fatal(err)
	}
	groups := Disagreements(cases)
	if len(groups) != 1 || groups[0][0].Kind() != "false-alarm.wolf" {
		t.Fatalf("%d groups:\n%s", len(groups), Summary(cases))
	}
	for _, c := range groups[0] {
		small, err := judge.reduce(t.Context(), c, c.recursIn)
		if err != nil {
			t.Fatal(err)
		}
		if small.Outcome() != FalseAlarm || len(small.program.places(&small.program.main)) > 2 {
			t.Errorf("program %d shrank only to\n%s", c.Number, small.Annotated())
		}
	}
}
