package report

import (
	"unicode/utf8"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/source"
)

func (r *Report) sarifFix(f finding.Fix) *sarif.Fix {
	out := sarif.NewFix().
		WithDescription(sarifMessage(f.Title)).
		WithProperties(&sarif.PropertyBag{Properties: sarif.Properties{"safe": f.Safe}})
	for _, edits := range editsByFile(f) {
		path := edits[0].Span.File
		change := sarif.NewArtifactChange().WithArtifactLocation(r.sarifArtifact(path))
		for _, each := range replacements(r.Sources.File(path), edits) {
			change.AddReplacement(sarif.NewReplacement().
				WithDeletedRegion(r.sarifRegion(each.span)).
				WithInsertedContent(sarif.NewArtifactContent().WithText(each.text)))
		}
		out.AddArtifactChange(change)
	}
	return out
}

// replacement is an edit whose text has the line ends of its file.
type replacement struct {
	span ir.Span
	text string
}

// replacements joins the edits of a file into one of whole lines: a review bot makes a suggestion
// of each, and half a fix breaks the code. Lines that JSON cannot carry keep their small edits.
func replacements(file *source.File, edits []finding.Edit) []replacement {
	if whole := wholeLines(file, edits); utf8.ValidString(whole.text) {
		return []replacement{whole}
	}
	var small []replacement
	for _, edit := range edits {
		small = append(small, replacement{edit.Span, fix.Text(edit, file)})
	}
	return small
}

func wholeLines(file *source.File, edits []finding.Edit) replacement {
	span := edits[0].Span
	span.Col, span.EndLine = 1, edits[len(edits)-1].Span.EndLine
	span.EndCol = int32(len(file.Line(span.EndLine))) + 1
	if file.Column(span.EndLine, span.EndCol, source.UTF16) != span.EndCol && span.EndLine < file.LineCount() {
		// reviewdog takes columns for bytes. Column 1 is the same in any unit.
		span.EndLine, span.EndCol = span.EndLine+1, 1
	}
	edited := fix.Edited(file, edits)
	start, _ := file.Offset(span.Line, span.Col)
	end, _ := file.Offset(span.EndLine, span.EndCol)
	return replacement{span, string(edited[start : end+len(edited)-len(file.Content())])}
}
