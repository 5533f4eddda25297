// Package edit fits fixes to the user's text. It knows only brackets, semicolons and preprocessor
// lines, and gives up wherever those leave a doubt.
package edit

import (
	"regexp"
	"sort"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// Text is one source file.
type Text struct {
	path string
	// raw has "\n" for every line end. code is as long, with comments and literals blanked and
	// preprocessor lines reduced to marks.
	raw, code string
	starts    []int
}

// The marks that stand at the "#" of a preprocessor line. A stand-alone directive also gets a ";".
const (
	pragmaMark      = '@'
	conditionalMark = '#'
)

var (
	commentOrLiteral = regexp.MustCompile(`(?s)//(?:\\\n|[^\n])*|/\*.*?\*/|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\[^\n][^'\n]*|[^'\\\n])'`)

	preprocessorLine = regexp.MustCompile(`(?m)^[ \t]*(#[ \t]*(\w*)(?:\\\n|[^\n])*)`)
	standAlone       = regexp.MustCompile(`\bomp\s+(target\s+(enter|exit|update)|taskwait|taskyield|barrier|flush|depobj|interop|allocate)\b|` +
		`\bacc\s+(enter|exit|update|wait|set|init|shutdown|declare)\b`)
)

// NewText prepares the file at path.
func NewText(path string, file *source.File) *Text {
	t := &Text{path: path}
	var raw strings.Builder
	for line := int32(1); line <= file.LineCount(); line++ {
		t.starts = append(t.starts, raw.Len())
		raw.WriteString(file.Line(line) + "\n")
	}
	t.raw = raw.String()

	code := []byte(commentOrLiteral.ReplaceAllStringFunc(source.PlainSpaces(t.raw), func(s string) string { return strings.Repeat(" ", len(s)) }))
	for _, match := range preprocessorLine.FindAllSubmatchIndex(code, -1) {
		line, name := code[match[2]:match[3]], string(code[match[4]:match[5]])
		isStatement := standAlone.Match(line)
		copy(line, strings.Repeat(" ", len(line)))
		switch {
		case name == "pragma" && isStatement:
			line[0], line[len(line)-1] = pragmaMark, ';'
		case name == "pragma":
			line[0] = pragmaMark
		case strings.HasPrefix(name, "if"):
			line[0] = conditionalMark
		}
	}
	t.code = string(code)
	return t
}

// offsets returns the ends of a span, if it lies in the text.
func (t *Text) offsets(span ir.Span) (start, end int, ok bool) {
	if span.File != t.path || span.Line < 1 || span.EndLine < span.Line || int(span.EndLine) > len(t.starts) {
		return 0, 0, false
	}
	start, end = t.starts[span.Line-1]+int(span.Col)-1, t.starts[span.EndLine-1]+int(span.EndCol)-1
	return start, end, 0 <= start && start <= end && end < len(t.raw)
}

// written is offsets for a span whose text is what was compiled.
func (t *Text) written(span ir.Span) (start, end int, ok bool) {
	start, end, ok = t.offsets(span)
	return start, end, ok && !span.Expanded
}

func (t *Text) position(offset int) (line, col int32) {
	n := sort.SearchInts(t.starts, offset+1)
	return int32(n), int32(offset - t.starts[n-1] + 1)
}

func (t *Text) replace(start, end int, text string) finding.Edit {
	span := ir.Span{File: t.path}
	span.Line, span.Col = t.position(start)
	span.EndLine, span.EndCol = t.position(end)
	return finding.Edit{Span: span, Text: text}
}

var gap = regexp.MustCompile(`\s*\n\s*`)

// Spelling returns the text of a span on one line, or "" if a macro produced it.
func (t *Text) Spelling(span ir.Span) string {
	start, end, ok := t.written(span)
	if !ok {
		return ""
	}
	return gap.ReplaceAllString(strings.ReplaceAll(t.raw[start:end], "\\\n", "\n"), " ")
}

// Replace replaces a span that no macro produced.
func (t *Text) Replace(span ir.Span, text string) (finding.Edit, bool) {
	start, end, ok := t.written(span)
	if !ok {
		return finding.Edit{}, false
	}
	return t.replace(start, end, text), true
}

func (t *Text) lineStart(offset int) int { return strings.LastIndexByte(t.raw[:offset], '\n') + 1 }

func (t *Text) indent(offset int) string {
	line := t.raw[t.lineStart(offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// next returns the offset of the first token from offset on, or the text's length.
func (t *Text) next(offset int) int {
	return len(t.code) - len(strings.TrimLeft(t.code[offset:], " \t\n"))
}

// previous returns the offset of the last byte of code before offset, or -1.
func (t *Text) previous(offset int) int {
	return len(strings.TrimRight(t.code[:offset], " \t\n"+string(conditionalMark))) - 1
}

// opening returns the innermost bracket that is open at offset, or -1.
func (t *Text) opening(offset int) int {
	for depth, i := 0, offset-1; i >= 0; i-- {
		if depth -= nesting(t.code[i]); depth < 0 {
			return i
		}
	}
	return -1
}

// closing returns the first bracket from offset on that closes an earlier one, or the text's length.
func (t *Text) closing(offset int) int {
	for depth, i := 0, offset; i < len(t.code); i++ {
		if depth += nesting(t.code[i]); depth < 0 {
			return i
		}
	}
	return len(t.code)
}

func nesting(c byte) int {
	switch c {
	case '{', '(', '[':
		return 1
	case '}', ')', ']':
		return -1
	}
	return 0
}
