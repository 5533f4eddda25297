// Package rules turns what the analyzers found into findings: levels, places, words and fixes.
//
// A rule is a Go file that words the events of one kind, a Markdown page beside it, and a line in
// list.go.
package rules

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/model"
	"omplint/internal/pass"
	"omplint/internal/source"
)

// Settings tunes Check. Each zero field takes its default.
type Settings struct {
	// Toolchain, such as "gcc-14", wins over what the units say.
	Toolchain string
	Models    *model.Set
	// The bytes of storage in one kernel at which team-private-size reports.
	TeamWarningBytes, TeamErrorBytes, ThreadWarningBytes int64
	// MaxSteps and MaxDepth bound the instructions and the nested calls of one entry point.
	MaxSteps, MaxDepth int
	// AllSteps, if not 0, bounds the instructions of all entry points together. Beyond it the Result has only its Steps.
	AllSteps int
	// Edit, if set, has paths followed only around some files.
	Edit *analyzers.Edit
	// Sources has the text that was analysed, from which findings quote and to which fixes are fitted.
	Sources *source.Files
}

// Result is all that Check learned of one program.
type Result struct {
	// Findings is sorted by place.
	Findings []finding.Finding
	Effects  []event.Effect
	// Offloads says of each kernel and transfer whether it was checked. Kernels is its short form.
	Offloads []event.Offload
	Kernels  []event.Kernel
	Cutoffs  []event.Cutoff
	// NearEntries lists the functions outside Settings.Edit's files that were run.
	NearEntries []ir.ID
	// FaultsOnPaths is false if all findings come from the storage classes or from the text, and so need no path.
	FaultsOnPaths bool
	// Steps counts the instructions that were executed.
	Steps int
}

// Check runs every rule on a program. It is safe for concurrent use. It fails only if ctx is
// cancelled or the toolchain's name is wrong.
func Check(ctx context.Context, program *ir.Program, settings Settings) (Result, error) {
	if settings.Models == nil {
		settings.Models = model.Standard()
	}
	return check(pass.NewDriver(ctx, program), settings)
}

func check(driver *pass.Driver, settings Settings) (Result, error) {
	shared, err := newSetting(driver.Program, settings)
	if err != nil {
		return Result{}, err
	}
	driver.Supply(givenSetting, shared)
	driver.Supply(analyzers.Given, analyzers.Options{
		Models: settings.Models, MaxSteps: settings.MaxSteps, MaxDepth: settings.MaxDepth, AllSteps: settings.AllSteps, Edit: settings.Edit,
	})
	var all []*analysis.Analyzer
	for _, r := range list() {
		if r.check != nil {
			all = append(all, r.analyzer())
		}
	}
	if err := driver.Run(all...); err != nil {
		return Result{}, err
	}
	log, executed := driver.Result(analyzers.Faults).(*event.Log), driver.Result(analyzers.Execution).(*event.Log)
	if settings.AllSteps > 0 && executed.Steps > settings.AllSteps {
		return Result{Steps: executed.Steps}, nil
	}
	return Result{
		Findings: Merge(driver.Findings()), Effects: log.Effects,
		Offloads: log.Offloads, Kernels: event.Kernels(log.Offloads), Cutoffs: log.Cutoffs,
		NearEntries: log.NearEntries, FaultsOnPaths: len(log.KernelRaces) > 0 || executed.HasFaults(), Steps: executed.Steps,
	}, nil
}

// Disputes reports whether the program runs the code at which another program has a finding about all runs, and
// does not have that finding. One program may need a copy that is of no use to another.
func (r Result) Disputes(f finding.Finding) bool {
	runsIt := func(o event.Offload) bool {
		return o.Span.File == f.Span.File && o.Span.Line <= f.Span.Line && f.Span.Line <= o.Span.EndLine && o.Executed && o.Gap.Reason != event.NoCaller
	}
	return f.IsOfAllRuns && slices.ContainsFunc(r.Offloads, runsIt) && !slices.ContainsFunc(r.Findings, func(own finding.Finding) bool {
		return own.Rule == f.Rule && own.Span == f.Span && own.Help == f.Help
	})
}

// Merge sorts findings and keeps one, the gravest, of those that share a rule, a place and a
// subject, as do those that a file gets from each of the programs it is part of. Where one program
// shows a fault on a path, and another only in its storage classes, the first stands.
func Merge(findings []finding.Finding) []finding.Finding {
	findings = withoutCoarser(findings)
	fault := func(a, b finding.Finding) int {
		return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject))
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return cmp.Or(fault(a, b), cmp.Compare(b.Level, a.Level)) })
	return slices.CompactFunc(findings, func(a, b finding.Finding) bool { return fault(a, b) == 0 })
}

func withoutCoarser(findings []finding.Finding) []finding.Finding {
	type step struct {
		rule string
		span ir.Span
	}
	onPaths := map[step]bool{}
	for _, f := range findings {
		for i := 0; f.Premise == nil && f.Level > finding.Note && i < len(f.Steps); i++ {
			onPaths[step{f.Rule, f.Steps[i].Span}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Premise != nil && onPaths[step{f.Rule, f.Span}] })
}
