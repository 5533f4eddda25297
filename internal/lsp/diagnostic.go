package lsp

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

const serverName = "omplint"

// wording turns findings and notices into diagnostics.
type wording struct {
	text   snapshot
	editor editor
	pages  *pages
}

func (w wording) finding(f finding.Finding, o *outcome) protocol.Diagnostic {
	var related []finding.Related
	for i, step := range f.Steps {
		related = append(related, finding.Related{Span: step.Span, Message: fmt.Sprintf("%d. %s", i+1, step.Message)})
	}
	related = append(related, f.RelatedOffPath()...)
	severity := map[finding.Level]protocol.DiagnosticSeverity{
		finding.Error:   protocol.DiagnosticSeverityError,
		finding.Warning: protocol.DiagnosticSeverityWarning,
		finding.Note:    protocol.DiagnosticSeverityInformation,
	}[f.Level]
	d := w.diagnostic(f.Span, severity, lines(f.Message, f.Help), related)
	d.Code = protocol.String(f.Rule)
	if rule, ok := o.rule(f.Rule); ok {
		d.CodeDescription.Href, _ = w.pages.uri(rule) // without its page a finding is still worth showing
	}
	return d
}

// diagnostic lists the related places in the message if the editor cannot show them apart.
func (w wording) diagnostic(span ir.Span, severity protocol.DiagnosticSeverity, message string, related []finding.Related) protocol.Diagnostic {
	d := protocol.Diagnostic{Range: w.text.rangeOf(span), Severity: severity, Source: protocol.NewOptional(serverName)}
	for _, r := range related {
		switch {
		case r.Span.File == "":
		case w.editor.relatedLocations:
			d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{
				Location: w.text.location(r.Span),
				Message:  validText(r.Message),
			})
		case !strings.Contains(message, placed(r.Span, r.Message)):
			message = lines(message, placed(r.Span, r.Message))
		}
	}
	d.Message = protocol.String(validText(message))
	return d
}

func placed(span ir.Span, message string) string {
	switch {
	case span.IsValid():
		return shortPlace(span) + ": " + message
	case span.File != "":
		return filepath.Base(span.File) + ": " + message
	}
	return message
}

func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// validText keeps what a message quotes from a Latin-1 file from spoiling the JSON.
func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// diagnosticSet holds each diagnostic of each file once, however many programs have it.
type diagnosticSet map[uri.URI]map[diagnosticKey]protocol.Diagnostic

type diagnosticKey struct {
	start    protocol.Position
	headline string
}

func (s diagnosticSet) add(file uri.URI, d protocol.Diagnostic) {
	if s[file] == nil {
		s[file] = map[diagnosticKey]protocol.Diagnostic{}
	}
	headline, _, _ := strings.Cut(fmt.Sprint(d.Code, d.Message), "\n")
	s[file][diagnosticKey{d.Range.Start, headline}] = d
}

// of returns a file's diagnostics in the order of their places. It is never nil, since only an
// empty array clears them.
func (s diagnosticSet) of(file uri.URI) []protocol.Diagnostic {
	diagnostics := []protocol.Diagnostic{}
	for _, key := range slices.SortedFunc(maps.Keys(s[file]), func(a, b diagnosticKey) int {
		return cmp.Or(comparePositions(a.start, b.start), cmp.Compare(a.headline, b.headline))
	}) {
		diagnostics = append(diagnostics, s[file][key])
	}
	return diagnostics
}

func comparePositions(a, b protocol.Position) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Character, b.Character))
}
