package lsp

import (
	"errors"
	"slices"

	"omplint/internal/config"
	"omplint/internal/coverage"
	"omplint/internal/driver"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
	"omplint/internal/traffic"
)

// outcome is what the analysis of one document, with the rest of its program, found.
// It does not change once its document has accepted it.
type outcome struct {
	text     snapshot
	findings []finding.Finding
	notices  []report.Notice
	effects  []event.Effect
	coverage coverage.Items
	traffic  []traffic.Kernel
	rules    []finding.Rule
	// checked lists the files that were analysed, ignored those that are excluded or have nothing
	// to check, and inputs all that the outcome depends on.
	checked, ignored, inputs []string
	// sourceDirs lists the inputs that were searched for sources, in order.
	sourceDirs []string
	// sources counts the files that were analysed together.
	sources int
	// preview says that the rest of the program was left out.
	preview bool
	// distant holds the findings that the document alone is not known to give.
	distant []finding.Finding
	// aborted says that the analysis as a whole failed, so that inputs is not known.
	aborted bool
}

func newOutcome(text snapshot, result *driver.Result) *outcome {
	o := &outcome{
		text:       text,
		notices:    result.Report.Notices,
		effects:    result.Effects,
		coverage:   result.Report.Coverage,
		traffic:    result.Report.Traffic,
		rules:      result.Report.Rules,
		checked:    result.Checked,
		sources:    result.Report.Summary.FilesAnalysed,
		ignored:    result.Ignored,
		inputs:     result.Inputs,
		sourceDirs: result.SourceDirs,
	}
	for _, r := range result.Report.Results {
		if r.Suppression == nil {
			o.findings = append(o.findings, r.Finding)
		}
	}
	return o
}

func abortedOutcome(text snapshot, err error) *outcome {
	notice := report.Notice{Level: finding.Error, Message: "not analysed: " + err.Error()}
	if fault, ok := errors.AsType[*config.Error](err); ok {
		notice.Span = ir.Span{File: fault.File, Line: int32(fault.Line)}
		notice.Message = "no file is analysed until this is mended: " + fault.Message
	}
	return &outcome{text: text, notices: []report.Notice{notice}, aborted: true}
}

func (o *outcome) covers(b buffer) bool { return slices.ContainsFunc(o.checked, b.is) }

// failed reports whether any file was not analysed.
func (o *outcome) failed() bool { return slices.ContainsFunc(o.notices, isFailure) }

// failedIn reports whether a fault in a buffer stopped its analysis.
func (o *outcome) failedIn(b buffer) bool {
	return slices.ContainsFunc(o.notices, func(n report.Notice) bool { return o.stopped(b, n) })
}

// stopped reports whether a notice is of such a fault. For a file with nothing to check, that is only a warning.
func (o *outcome) stopped(b buffer, n report.Notice) bool {
	return b.is(n.Span.File) && (isFailure(n) || n.Level == finding.Warning && !o.covers(b))
}

func isFailure(n report.Notice) bool { return n.Level == finding.Error || n.LostWork }

// dependsOn errs towards yes after a failure, whose cause may lie in a header that no list names.
func (o *outcome) dependsOn(b buffer) bool { return o.failed() || slices.ContainsFunc(o.inputs, b.is) }

// differsOnlyInHalfTypedCode reports whether some open file is half typed, and no other was edited
// since an earlier outcome.
func (o *outcome) differsOnlyInHalfTypedCode(earlier *outcome) bool {
	return slices.ContainsFunc(o.text.buffers, o.failedIn) && !slices.ContainsFunc(o.text.buffers, func(b buffer) bool {
		before, wasOpen := earlier.text.buffer(b.path)
		return wasOpen && before.version != b.version && !o.failedIn(b)
	})
}

func (o *outcome) rule(id string) (rule finding.Rule, ok bool) {
	if i := slices.IndexFunc(o.rules, func(r finding.Rule) bool { return r.ID == id }); i >= 0 {
		return o.rules[i], true
	}
	return finding.Rule{}, false
}
