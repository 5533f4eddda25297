package suppress

import (
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// Insertion is the edit that silences f with a comment above its line, or above the first line
// of a continued directive. file is the text in which f lies.
func Insertion(f finding.Finding, file *source.File, reason string) finding.Edit {
	line := logicalStart(file, f.Span.Line)
	text := file.Line(line)
	indent := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return finding.Edit{
		Span: ir.Span{File: f.Span.File, Line: line, Col: 1, EndLine: line, EndCol: 1},
		Text: indent + "// " + marker + " ignore " + f.Rule + " -- " + reason + "\n",
	}
}

// logicalStart is the first of the lines that backslashes join with line.
func logicalStart(file *source.File, line int32) int32 {
	for line > 1 && continues(file.Line(line-1)) {
		line--
	}
	return line
}

func continues(line string) bool { return strings.HasSuffix(strings.TrimRight(line, " \t"), `\`) }
