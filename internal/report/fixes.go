package report

import (
	"slices"

	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// offeredFixes are the fixes of a result that can be made in the user's text.
func (r *Report) offeredFixes(result Result) []finding.Fix {
	return slices.DeleteFunc(slices.Clone(result.Fixes), func(f finding.Fix) bool { return !fix.Editable(f, r.Sources) })
}

// editsByFile groups the edits of a fix, in order of place.
func editsByFile(f finding.Fix) [][]finding.Edit {
	var groups [][]finding.Edit
	for _, edit := range slices.SortedFunc(slices.Values(f.Edits), func(a, b finding.Edit) int { return a.Span.Compare(b.Span) }) {
		if last := len(groups) - 1; last >= 0 && groups[last][0].Span.File == edit.Span.File {
			groups[last] = append(groups[last], edit)
		} else {
			groups = append(groups, []finding.Edit{edit})
		}
	}
	return groups
}

// hunk shows edits as whole lines. Removed starts at Line before the fix, Added at NewLine after it.
type hunk struct {
	File           string
	Line, NewLine  int32
	Removed, Added []string
}

func (r *Report) hunks(f finding.Fix) []hunk {
	var hunks []hunk
	for _, edits := range editsByFile(f) {
		growth := int32(0)
		for len(edits) > 0 {
			n := 1
			for n < len(edits) && edits[n].Span.Line <= edits[n-1].Span.EndLine+1 {
				n++
			}
			h := newHunk(r.Sources.File(edits[0].Span.File), edits[:n])
			h.NewLine += growth
			growth += int32(len(h.Added) - len(h.Removed))
			hunks, edits = append(hunks, h), edits[n:]
		}
	}
	return hunks
}

func newHunk(file *source.File, edits []finding.Edit) hunk {
	edited := source.NewFile(fix.Edited(file, edits))
	first, oldLast := edits[0].Span.Line, edits[len(edits)-1].Span.EndLine
	newLast := oldLast + edited.LineCount() - file.LineCount()
	for first <= min(oldLast, newLast) && file.Line(oldLast) == edited.Line(newLast) {
		oldLast--
		newLast--
	}
	for first <= min(oldLast, newLast) && file.Line(first) == edited.Line(first) {
		first++
	}
	return hunk{edits[0].Span.File, first, first, shownLines(file, first, oldLast), shownLines(edited, first, newLast)}
}

func shownLines(file *source.File, first, last int32) []string {
	var lines []string
	for number := first; number <= last; number++ {
		lines = append(lines, newExcerpt(file, number, ir.Span{}).After)
	}
	return lines
}
