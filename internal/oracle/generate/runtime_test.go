//go:build e2e

package generate

import (
	"os"
	"strings"
	"testing"

	"omplint/internal/oracle/device"
	"omplint/internal/oracle/lint"
)

func TestOmplintAgreesWithTheRuntime(t *testing.T) {
	dev, err := device.Open(t.Context(), "clang-22", "")
	if err != nil {
		t.Fatal(err)
	}
	judge := Judge{Device: dev, Linter: lint.Command(lint.Build(t))}
	cases, mistrusted, err := judge.Series(t.Context(), C, 1, 200)
	if err != nil || len(mistrusted) > 0 {
		t.Fatal(err, mistrusted)
	}
	missed := 0
	for _, group := range Disagreements(cases) {
		if group[0].Outcome() == OnlyNoted {
			continue // by design: a host that reads what the device used as scratch space may want its old copy
		}
		if group[0].Outcome() == Missed {
			// The blind spots in docs/analysis.md cost about 4 in 1,000 wrong programs, and here are 100.
			if missed += len(group); missed <= 1 {
				continue
			}
		}
		small, err := judge.Shrink(t.Context(), group[0])
		if err != nil {
			t.Fatal(err)
		}
		t.Errorf("%d times %s, such as program %d:\n%s", len(group), small.Kind(), small.Number, small.Annotated())
	}
}

func TestRuntimeConfirmsCPPAndIsRemembered(t *testing.T) {
	verdicts := t.TempDir()
	dev, err := device.Open(t.Context(), "clang-22", verdicts)
	if err != nil {
		t.Fatal(err)
	}
	const count = 12
	judge := Judge{Device: dev, Linter: warnsOf("no such text")}
	for _, pass := range []string{"fresh", "remembered"} {
		cases, mistrusted, err := judge.Series(t.Context(), CPP, 1, count)
		if err != nil || len(cases) != count {
			t.Fatal(pass, err, mistrusted)
		}
		if entries, err := os.ReadDir(verdicts); len(entries) != count {
			t.Fatalf("%s: %d verdicts, %v", pass, len(entries), err)
		}
		t.Setenv("PATH", "") // the second pass must need no compiler
	}
}

func TestMistrustedProgramsSpareTheirBatch(t *testing.T) {
	dev, err := device.Open(t.Context(), "clang-22", "")
	if err != nil {
		t.Fatal(err)
	}
	cases := []Case{newCase(newProgram(C, 1, 0), 0), newCase(newProgram(C, 1, 1), 1), newCase(newProgram(C, 1, 2), 2)}
	cases[0].Text += "syntax error\n"
	cases[2].Wrong = true
	confirmed, mistrusted, err := Judge{Device: dev}.run(t.Context(), cases)
	if err != nil || len(confirmed) != 1 || confirmed[0].Number != 1 || len(mistrusted) != 2 {
		t.Fatal(err, len(confirmed), mistrusted)
	}
	if !strings.Contains(mistrusted[0].Error(), "does not build") || !strings.Contains(mistrusted[1].Error(), "model is mistaken") {
		t.Error(mistrusted)
	}
}

func TestTwinsGetTheSameVerdicts(t *testing.T) {
	judge := Judge{Linter: lint.Command(lint.Build(t))}
	cases := make([]Case, 60)
	for i := range cases {
		cases[i] = newCase(newProgram(C, 1, i), i)
	}
	if err := judge.lint(t.Context(), cases); err != nil {
		t.Fatal(err)
	}
	twins, err := judge.Twins(t.Context(), cases)
	if err != nil || len(twins.Pairs) < 50 {
		t.Fatal(err, twins.LeftOut)
	}
	for _, group := range twins.Disagreements() {
		small, err := judge.reducePair(t.Context(), group[0])
		if err != nil {
			t.Fatal(err)
		}
		t.Errorf("%d times %s, such as:\n%s\n%s", len(group), small.Kind(), small.OpenMP.Annotated(), small.OpenACC.Annotated())
	}
}
