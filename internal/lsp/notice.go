package lsp

import (
	"slices"

	"go.lsp.dev/protocol"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// notAnalysedCode stands where a finding has its rule.
const notAnalysedCode = "not-analysed"

// notices says in a document what its last analysis could not do.
func (w wording) notices(d document) (diagnostics []protocol.Diagnostic) {
	if slices.ContainsFunc(d.last.ignored, d.is) {
		return nil
	}
	var elsewhere []report.Notice
	for _, n := range d.last.notices {
		switch {
		case d.last.stopped(d.buffer, n):
			diagnostics = append(diagnostics, w.failure(d, n, n.Span, nil))
		case d.is(n.Span.File):
			diagnostics = append(diagnostics, w.remark(n, d.last))
		case isFailure(n):
			elsewhere = append(elsewhere, n)
		}
	}
	if len(elsewhere) == 0 || d.last.failedIn(d.buffer) {
		return diagnostics
	}

	top := ir.Span{File: d.path}
	var causes []finding.Related
	for _, n := range elsewhere {
		causes = append(causes, finding.Related{Span: n.Span, Message: n.Message})
	}
	if !d.last.covers(d.buffer) {
		return append(diagnostics, w.failure(d, elsewhere[0], top, causes))
	}
	partial := w.diagnostic(top, protocol.DiagnosticSeverityInformation,
		"findings may be missing, since a part of the program failed: "+placed(elsewhere[0].Span, elsewhere[0].Message), causes)
	partial.Code = protocol.String(notAnalysedCode)
	return append(diagnostics, partial)
}

// failure is a warning, not an error, since the compiler's own server reports broken code.
func (w wording) failure(d document, n report.Notice, at ir.Span, causes []finding.Related) protocol.Diagnostic {
	cause, earlier := n.Message, ""
	if at != n.Span {
		cause = placed(n.Span, cause)
	}
	if shown := d.shown(); shown != d.last && slices.ContainsFunc(shown.findings, func(f finding.Finding) bool { return d.is(f.Span.File) }) {
		earlier = "The findings shown are those of the last version that was analysed."
	}
	diagnostic := w.diagnostic(at, protocol.DiagnosticSeverityWarning, lines(cause, n.Help, earlier), causes)
	diagnostic.Code = protocol.String(notAnalysedCode)
	return diagnostic
}

// remark is for a notice that is no failure of one source. Editors leave hints out of their lists
// of problems.
func (w wording) remark(n report.Notice, o *outcome) protocol.Diagnostic {
	d := w.diagnostic(n.Span, protocol.DiagnosticSeverityHint, lines(n.Message, n.Help), nil)
	switch {
	case o.aborted:
		d.Severity = protocol.DiagnosticSeverityError
	case n.Prominent:
		d.Severity, d.Code = protocol.DiagnosticSeverityInformation, protocol.String(notAnalysedCode)
	case n.Level == finding.Warning:
		d.Severity = protocol.DiagnosticSeverityWarning
	}
	return d
}

// standsAlone reports whether a notice is shown in its file even if that is closed, and so only once.
// A failure is not, since each open file of its program reports it.
func (o *outcome) standsAlone(n report.Notice) bool {
	return n.Span.File != "" && (o.aborted || n.Level == finding.Warning && !isFailure(n))
}
