// Package report writes the outcome of a run in each output format, and tells which findings
// an earlier run already had.
package report

import (
	"slices"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
	"omplint/internal/traffic"
)

// Report is the outcome of a run.
type Report struct {
	// Version is omplint's.
	Version string
	// Root is the absolute directory from which paths are given: the top of the repository.
	Root  string
	Rules []finding.Rule
	// Results come from [Identify]. They are written in this order, suppressed ones included.
	Results []Result
	Notices []Notice
	Summary Summary
	// Coverage lists the kernels, transfers and omitted directives in the order of their places.
	Coverage coverage.Items
	// Traffic has the kernels of Coverage that are directives, if the run was asked for effects.
	Traffic []traffic.Kernel
	// Sources has the text that was analysed. It must not be nil.
	Sources *source.Files
}

// Result is a finding with what tells it from others.
type Result struct {
	finding.Finding
	Identity Identity
	// Fingerprint is unique in its run, and stays the same when lines move. It goes by the place inside a
	// wrapper. FinerFingerprint goes by the user's call, and by all the faults that the result stands for.
	Fingerprint, FinerFingerprint string
	innerIdentity                 Identity
	// parts is set if it stands for several faults.
	parts []Result
	// Suppression is nil unless the user has silenced the finding.
	Suppression *Suppression
}

// Whole returns the result that stands for some, whose finding is given.
func Whole(f finding.Finding, parts []Result) Result {
	whole := parts[0]
	if len(parts) > 1 {
		prints := make([]string, len(parts))
		for i, part := range parts {
			prints[i] = part.FinerFingerprint
		}
		slices.Sort(prints)
		whole.Finding, whole.parts, whole.FinerFingerprint = f, parts, hash(prints...)
	}
	return whole
}

// Faults returns the results that r stands for, which is mostly just r.
func (r Result) Faults() []Result {
	if r.parts == nil {
		return []Result{r}
	}
	return r.parts
}

// Suppression is a comment that silences a finding.
type Suppression struct {
	Reason string
}

// Notice is something to know about the run itself. One at level Error says that something
// was not analysed, and marks the run as failed.
type Notice struct {
	Level finding.Level
	// Span may be zero, or name a file and no line.
	Span    ir.Span
	Message string
	// Help is the remedy, if there is one.
	Help string
	// Prominent marks a note which says that little or nothing of its file was checked. It is shown
	// where other notes are not, since the file would otherwise look clean.
	Prominent bool
	// LostWork marks a notice, of any level, that a file could not be parsed in which faults may lie.
	LostWork bool
	// Tolerated marks the warning for files that Summary.FilesTolerated counts.
	Tolerated bool
}

// Summary says how much of the code the run saw, so that its silence can be judged.
type Summary struct {
	FilesAnalysed, FilesNotAnalysed int
	// FilesTolerated counts those of FilesNotAnalysed, in CUDA or HIP, that only get a warning.
	FilesTolerated int
	// FilesSkipped counts those that could not be parsed either, and for which the run does not fail.
	FilesSkipped int
	// PartOfProject says that edited files were not linked with all the sources that they may belong with.
	PartOfProject bool
	// AroundEdit says that a large program's paths were followed only around the edited files.
	AroundEdit bool
	// DirectivesAnalysed leaves out those that are inactive, in unused code, or on no path.
	DirectivesWritten, DirectivesAnalysed int
	// KernelsKnown counts the Kernels that were checked: run, with all that they touch known.
	Kernels, KernelsKnown int
	// Bounds lists those that made the analysis drop work.
	Bounds []event.Bound
	// Suppressed counts the findings that comments silenced, Old those that a baseline had.
	Suppressed, Old int
}

// Failed reports whether something that was asked for was not analysed.
func (r *Report) Failed() bool { return r.Summary.FilesTolerated > 0 || !r.succeeded() }

// succeeded is what SARIF says of the run. A service may refuse the results of one that did not.
func (r *Report) succeeded() bool {
	for _, notice := range r.Notices {
		if notice.Level == finding.Error {
			return false
		}
	}
	return r.Summary.FilesNotAnalysed == r.Summary.FilesTolerated
}
