package generate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"omplint/internal/oracle/device"
	"omplint/internal/oracle/lint"
)

const programsPerLint = 100

// An Outcome says how omplint's answer stands to the runtime's.
type Outcome string

// Only the first two are agreements.
const (
	Silent      Outcome = "silent"
	Found       Outcome = "found"
	FalseAlarm  Outcome = "false-alarm"
	Missed      Outcome = "missed"
	OnlyNoted   Outcome = "only-noted"
	NotAnalysed Outcome = "not-analysed"
)

// A Case is a program with both answers.
type Case struct {
	Source
	lint.Report
	Number  int
	Wrong   bool // the runtime's verdict
	program *Program
}

// Outcome compares the answers.
func (c Case) Outcome() Outcome {
	warned := len(lint.Serious(c.Findings)) > 0
	switch {
	case c.Failure != "":
		return NotAnalysed
	case warned && c.Wrong:
		return Found
	case warned:
		return FalseAlarm
	case !c.Wrong:
		return Silent
	case len(c.Findings) > 0:
		return OnlyNoted
	}
	return Missed
}

// Agrees holds if omplint said what the runtime showed.
func (c Case) Agrees() bool { return c.Outcome() == Silent || c.Outcome() == Found }

// Kind groups disagreements: the outcome, with the rule that fired or the fault that was there.
func (c Case) Kind() string {
	if c.Outcome() == FalseAlarm {
		return fmt.Sprint(FalseAlarm, ".", lint.Serious(c.Findings)[0].Rule)
	}
	if c.Fault == "" {
		return string(c.Outcome())
	}
	return fmt.Sprint(c.Outcome(), ".", c.Fault)
}

// A Judge puts programs to the runtime and to omplint.
type Judge struct {
	Device *device.Device
	Linter lint.Linter
	Jobs   int // how many batches are built and run at a time
}

// Series judges the first count programs of a seed. Those that it mistrusts are not among the cases.
func (j Judge) Series(ctx context.Context, language Language, seed uint64, count int) ([]Case, []Mistrusted, error) {
	cases := make([]Case, count)
	for i := range cases {
		cases[i] = newCase(newProgram(language, seed, i), i)
	}
	cases, mistrusted, err := j.run(ctx, cases)
	if err != nil {
		return nil, nil, err
	}
	for batch := range slices.Chunk(cases, programsPerLint) {
		if err := j.lint(ctx, batch); err != nil {
			return nil, nil, err
		}
	}
	return cases, mistrusted, nil
}

// newCase takes the model's forecast for the verdict, which run must confirm.
func newCase(p *Program, number int) Case {
	source := p.Source()
	return Case{Source: source, Number: number, Wrong: source.Fault != "", program: p}
}

// A Mistrusted program does not build, or the runtime contradicts the model about it. Either is a
// fault of the generator or of the compiler, and says nothing of omplint.
type Mistrusted struct {
	Case
	verdict verdict
}

func (m Mistrusted) Error() string {
	if m.verdict.refusal != nil {
		return fmt.Sprintf("program %d: %v\n%s", m.Number, m.verdict.refusal, m.Text)
	}
	return fmt.Sprintf("the generator's model is mistaken about program %d (fault %q, but went wrong: %t):\n%s",
		m.Number, m.Fault, m.verdict.wrong, m.Text)
}

// run separates the cases that the runtime confirms from the others.
func (j Judge) run(ctx context.Context, cases []Case) (confirmed []Case, mistrusted []Mistrusted, err error) {
	sources := make([]Source, len(cases))
	for i, c := range cases {
		sources[i] = c.Source
	}
	verdicts, err := runAll(ctx, j.Device, sources, max(1, j.Jobs))
	if err != nil {
		return nil, nil, err
	}
	for i, c := range cases {
		if v := verdicts[i]; v.refusal != nil || v.wrong != c.Wrong {
			mistrusted = append(mistrusted, Mistrusted{c, v})
		} else {
			confirmed = append(confirmed, c)
		}
	}
	return confirmed, mistrusted, nil
}

// lint hands all the cases to one run of omplint, each as a file with its own main.
func (j Judge) lint(ctx context.Context, cases []Case) error {
	dir, err := os.MkdirTemp("", "omplint-programs")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	files := make([]string, len(cases))
	for i, c := range cases {
		files[i] = filepath.Join(dir, fmt.Sprint("program", i, c.Language.Extension()))
		if err := os.WriteFile(files[i], []byte(c.Text), 0o600); err != nil {
			return err
		}
	}
	report, err := j.Linter(ctx, files, cases[0].lintFlags)
	if err != nil {
		return err
	}
	if report.Failure != "" && len(cases) > 1 { // find out whose failure it is
		if err := j.lint(ctx, cases[:len(cases)/2]); err != nil {
			return err
		}
		return j.lint(ctx, cases[len(cases)/2:])
	}
	for i := range cases {
		own := slices.DeleteFunc(slices.Clone(report.Findings), func(f lint.Finding) bool { return f.File != filepath.Base(files[i]) })
		cases[i].Report = lint.Report{Findings: own, Failure: report.Failure}
	}
	return nil
}
