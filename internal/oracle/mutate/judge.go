package mutate

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"omplint/internal/oracle/lint"
)

// A Result is what omplint said of a mutant, beyond what it says of the unchanged program.
type Result struct {
	Mutant
	lint.Report
	Flagged bool // the unchanged program has a warning or an error too
}

// Found holds if the mutation brought a warning or an error.
func (r Result) Found() bool { return len(lint.Serious(r.Findings)) > 0 }

func (r Result) String() string {
	switch {
	case r.Failure != "":
		return fmt.Sprintf("not analysed %s: %s", r.Mutant, r.Failure)
	case r.Found() && r.Symptom == "":
		return fmt.Sprintf("flagged though it runs right %s: %s", r.Mutant, lint.Serious(r.Findings)[0])
	case r.Found():
		return fmt.Sprintf("found %s: %s", r.Mutant, lint.Serious(r.Findings)[0])
	case len(r.Findings) > 0:
		return fmt.Sprintf("only noted %s: %s", r.Mutant, r.Findings[0])
	}
	return fmt.Sprintf("missed %s: %s", r.Mutant, r.Symptom)
}

// Judge runs omplint on each mutant, and once on each unchanged program.
func Judge(ctx context.Context, linter lint.Linter, mutants []Mutant) ([]Result, error) {
	var results []Result
	originals := map[*Subject]lint.Report{}
	for _, m := range mutants {
		if _, known := originals[m.Subject]; !known {
			report, err := m.Subject.unchanged().lint(ctx, linter)
			if err != nil {
				return nil, err
			}
			originals[m.Subject] = report
		}
		report, err := m.lint(ctx, linter)
		if err != nil {
			return nil, err
		}
		before := originals[m.Subject].Findings
		report.Findings = without(report.Findings, before)
		results = append(results, Result{m, report, len(lint.Serious(before)) > 0})
	}
	return results, nil
}

// lint gives omplint the whole program.
func (m Mutant) lint(ctx context.Context, linter lint.Linter) (lint.Report, error) {
	dir, err := os.MkdirTemp("", "omplint-mutant")
	if err != nil {
		return lint.Report{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	sources, flags, err := m.Write(dir)
	if err != nil {
		return lint.Report{}, err
	}
	return linter(ctx, sources, flags)
}

// Write copies the mutant's files into dir, and returns its sources and compiler flags there.
func (m Mutant) Write(dir string) (sources, flags []string, err error) {
	tree := mirror(dir)
	for _, source := range m.Subject.sources() {
		sources = append(sources, tree.pathOf(source.path))
	}
	flags, err = tree.write(m)
	return sources, flags, err
}

// without takes one finding away for each old one. Messages are not compared, since they quote the mutated text.
func without(findings, old []lint.Finding) []lint.Finding {
	for _, o := range old {
		same := func(f lint.Finding) bool {
			f.Message = o.Message
			return f == o
		}
		if i := slices.IndexFunc(findings, same); i >= 0 {
			findings = slices.Delete(findings, i, i+1)
		}
	}
	return findings
}

// Summary is a table of the share that was found, for each operator and in all.
func Summary(results []Result) string {
	type tally struct{ wrong, found int }
	const all, clean = "all", "of programs with no warning"
	byOperator, totals := map[string]tally{}, map[string]tally{}
	for _, r := range results {
		count := func(rows map[string]tally, name string) {
			row := rows[name]
			if row.wrong++; r.Found() {
				row.found++
			}
			rows[name] = row
		}
		count(byOperator, string(r.Operator))
		if count(totals, all); !r.Flagged {
			count(totals, clean)
		}
	}
	var table strings.Builder
	fmt.Fprintf(&table, "%-28s%7s%7s%8s\n", "mutants", "wrong", "found", "share")
	for _, rows := range []map[string]tally{byOperator, totals} {
		for _, name := range slices.Sorted(maps.Keys(rows)) {
			row := rows[name]
			fmt.Fprintf(&table, "%-28s%7d%7d%7.1f%%\n", name, row.wrong, row.found, 100*float64(row.found)/float64(row.wrong))
		}
	}
	return table.String()
}
