package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"omplint/internal/ir"
	"omplint/internal/source"
)

const (
	tabWidth       = 8
	maxQuotedLines = 3
	// Generated code has lines of any length, so only so many bytes are shown of the marked
	// text and of each side of it.
	maxMarked, maxBeside = 200, 120
)

// excerpt is a source line, safe to show, cut around the part that a span covers.
type excerpt struct {
	Number                int32
	Before, Marked, After string
}

func newExcerpt(file *source.File, number int32, span ir.Span) excerpt {
	line := file.Line(number)
	from, to := 0, 0
	if span.Line <= number && number <= span.EndLine {
		from, to = len(line)-len(strings.TrimLeft(line, " \t")), len(line)
		if number == span.EndLine {
			to = min(max(int(span.EndCol)-1, 0), len(line))
		}
	}
	if number == span.Line {
		from = min(max(int(span.Col)-1, 0), len(line))
	}
	to = max(from, to)
	if number < span.Line || number > max(span.Line, span.EndLine) {
		return excerpt{Number: number, After: Visible(head(line, maxMarked+maxBeside))}
	}
	return excerpt{
		Number: number,
		Before: Visible(tail(line[:from], maxBeside)),
		Marked: Visible(head(line[from:to], maxMarked)),
		After:  Visible(head(line[to:], maxBeside)),
	}
}

// lastQuotedLine shows all of a continued clause, but only the first line of a whole region.
func lastQuotedLine(span ir.Span) int32 {
	if span.EndLine-span.Line < maxQuotedLines {
		return max(span.Line, span.EndLine)
	}
	return span.Line
}

// head is at most the first limit bytes of text, and an ellipsis if there is more.
func head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit] + "..."
}

func tail(text string, limit int) string {
	start := len(text) - limit
	if start <= 0 {
		return text
	}
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return "..." + text[start:]
}

// layOut expands the tabs of text that starts in a terminal's cell, and gives the cell after it.
func layOut(text string, cell int) (string, int) {
	var b strings.Builder
	for _, r := range text {
		if r == '\t' {
			gap := tabWidth - cell%tabWidth
			b.WriteString(strings.Repeat(" ", gap))
			cell += gap
			continue
		}
		b.WriteRune(r)
		cell += cells(r)
	}
	return b.String(), cell
}

func cells(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.In(r, unicode.Mn, unicode.Me):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}
