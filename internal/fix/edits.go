// Package fix chooses among the fixes that findings offer, and writes them to the user's files.
package fix

import (
	"regexp"
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// Editable reports whether a fix may be offered: its edits lie in the text, apart from each
// other, and outside what a macro produced and any macro's definition.
func Editable(f finding.Fix, sources *source.Files) bool {
	for i, edit := range f.Edits {
		file := sources.File(edit.Span.File)
		start, hasStart := file.Offset(edit.Span.Line, edit.Span.Col)
		end, hasEnd := file.Offset(edit.Span.EndLine, edit.Span.EndCol)
		if !hasStart || !hasEnd || end < start || edit.Span.Expanded || touchesDefinition(edit, file) {
			return false
		}
		if slices.ContainsFunc(f.Edits[:i], func(e finding.Edit) bool { return collide(e.Span, edit.Span) }) {
			return false
		}
	}
	return len(f.Edits) > 0
}

var definition = regexp.MustCompile(`^\s*#\s*define\b`)

func touchesDefinition(edit finding.Edit, file *source.File) bool {
	span := edit.Span
	for line := span.Line; line <= span.EndLine; line++ {
		first := line
		for strings.HasSuffix(strings.TrimRight(file.Line(first-1), " \t"), `\`) {
			first--
		}
		endsAbove := span.EndLine == first && span.EndCol == 1 && leavesLineStart(edit)
		if definition.MatchString(file.Line(first)) && !endsAbove {
			return true
		}
	}
	return false
}

// leavesLineStart reports whether what follows the edit starts a line afterwards.
func leavesLineStart(edit finding.Edit) bool {
	return strings.HasSuffix(edit.Text, "\n") || edit.Text == "" && edit.Span.Col == 1
}

// collide reports whether two edits overlap or meet, so that their order would matter.
func collide(a, b ir.Span) bool {
	return a.File == b.File && !endsBefore(a, b) && !endsBefore(b, a)
}

func endsBefore(a, b ir.Span) bool {
	return a.EndLine < b.Line || a.EndLine == b.Line && a.EndCol < b.Col
}

// Text is what an edit inserts, with the line ends of the place where it goes.
func Text(edit finding.Edit, file *source.File) string {
	return strings.ReplaceAll(edit.Text, "\n", file.LineEnd(edit.Span.Line))
}

// Edited returns the content of file after edits, which must be editable and not collide.
func Edited(file *source.File, edits []finding.Edit) []byte {
	var edited []byte
	done := 0
	for _, edit := range slices.SortedFunc(slices.Values(edits), byPlace) {
		start, _ := file.Offset(edit.Span.Line, edit.Span.Col)
		edited = append(edited, file.Content()[done:start]...)
		edited = append(edited, Text(edit, file)...)
		done, _ = file.Offset(edit.Span.EndLine, edit.Span.EndCol)
	}
	return append(edited, file.Content()[done:]...)
}

func byPlace(a, b finding.Edit) int { return a.Span.Compare(b.Span) }
