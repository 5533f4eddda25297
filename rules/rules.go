// Package rules turns what the analyzers found into findings: levels, places, words and fixes.
package rules

import (
	"cmp"
	"context"
	"slices"

	"omplint/analyzers"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/model"
	"omplint/internal/pass"
	"omplint/internal/source"
)

// UnusedSuppression is the id of the note on a suppression comment that silences nothing. All
// describes it, but Check never reports it: that is for whoever applies the comments.
const UnusedSuppression = "unused-suppression"

// Settings tunes Check. Each zero field takes its default.
type Settings struct {
	// Toolchain, such as "gcc-14", wins over what the units say.
	Toolchain string
	Models    *model.Set
	// The bytes of storage in one kernel at which team-private-size reports.
	TeamWarningBytes, TeamErrorBytes, ThreadWarningBytes int64
	// MaxSteps and MaxDepth bound the instructions and the nested calls of one entry point.
	MaxSteps, MaxDepth int
	// Sources has the text that was analysed, from which findings quote and to which fixes are fitted.
	Sources *source.Files
}

// Result is all that Check learned of one program.
type Result struct {
	// Findings is sorted by place.
	Findings []finding.Finding
	Effects  []event.Effect
	Kernels  []event.Kernel
	Cutoffs  []event.Cutoff
}

// All describes the rules.
func All() []finding.Rule { return nil }

// Check runs every rule on a program. It is safe for concurrent use, and fails if ctx is cancelled.
func Check(ctx context.Context, program *ir.Program, settings Settings) (Result, error) {
	if settings.Models == nil {
		settings.Models = model.Standard()
	}
	driver := pass.NewDriver(ctx, program)
	driver.Supply(analyzers.Given, analyzers.Options{Models: settings.Models, MaxSteps: settings.MaxSteps, MaxDepth: settings.MaxDepth})
	if err := driver.Run(analyzers.Execution); err != nil {
		return Result{}, err
	}
	log := driver.Result(analyzers.Execution).(*event.Log)
	return Result{Findings: driver.Findings(), Effects: log.Effects, Kernels: log.Kernels, Cutoffs: log.Cutoffs}, nil
}

// Merge sorts the findings of several programs and keeps one, the gravest, of those that a shared
// file got from each.
func Merge(findings []finding.Finding) []finding.Finding {
	findings = slices.Clone(findings)
	fault := func(a, b finding.Finding) int {
		return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject))
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return cmp.Or(fault(a, b), cmp.Compare(b.Level, a.Level)) })
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return fault(a, b) == 0 })
}
