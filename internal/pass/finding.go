package pass

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// Finding is a Diagnostic, whose Category is the rule's id, and what a Diagnostic has no room for.
type Finding struct {
	analysis.Diagnostic
	Level finding.Level
	Help  string
	Steps []finding.Step
	// SafeFixes indexes the SuggestedFixes that cannot change the result of a correct run.
	SafeFixes []int
	// Waits indexes those that insert a wait.
	Waits             []int
	Function, Subject string
	Premise           *finding.Premise
	Inner             *finding.Place
	Group, Item       string
	IsOfAllRuns       bool
}

// Range enters a span into the FileSet of the passes and returns its ends. Each span is a
// token.File of its own whose line information points into the source, so no file is read.
func (d *Driver) Range(span ir.Span) (pos, end token.Pos) {
	if !span.IsValid() {
		return token.NoPos, token.NoPos
	}
	file := d.fset.AddFile(span.File, -1, 2)
	file.AddLineColumnInfo(0, span.File, int(span.Line), int(span.Col))
	file.AddLineColumnInfo(1, span.File, int(span.EndLine), int(span.EndCol))
	d.spans[file.Pos(0)] = span
	return file.Pos(0), file.Pos(1)
}

// span is the inverse of Range. The end may be that of another span, or absent.
func (d *Driver) span(pos, end token.Pos) ir.Span {
	span := d.spans[pos]
	if !end.IsValid() {
		end = pos
	}
	last := d.fset.Position(end)
	span.EndLine, span.EndCol = int32(last.Line), int32(last.Column)
	return span
}

// Report records a finding as plain data.
func (d *Driver) Report(f Finding) {
	plain := finding.Finding{
		Rule:     f.Category,
		Level:    f.Level,
		Span:     d.span(f.Pos, f.End),
		Message:  f.Message,
		Help:     f.Help,
		Steps:    f.Steps,
		Function: f.Function,
		Subject:  f.Subject,
		Premise:  f.Premise,
		Inner:    f.Inner,
		Group:    f.Group,
		Item:     f.Item,

		IsOfAllRuns: f.IsOfAllRuns,
	}
	for _, related := range f.Related {
		plain.Related = append(plain.Related, finding.Related{Span: d.span(related.Pos, related.End), Message: related.Message})
	}
	for i, suggested := range f.SuggestedFixes {
		fix := finding.Fix{Title: suggested.Message, Safe: slices.Contains(f.SafeFixes, i), Waits: slices.Contains(f.Waits, i)}
		for _, edit := range suggested.TextEdits {
			fix.Edits = append(fix.Edits, finding.Edit{Span: d.span(edit.Pos, edit.End), Text: string(edit.NewText)})
		}
		plain.Fixes = append(plain.Fixes, fix)
	}
	d.findings = append(d.findings, plain)
}
