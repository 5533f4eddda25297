package lex

import (
	"sort"
	"strings"

	"omplint/internal/ir"
)

// File is one of the user's files, split into tokens.
type File struct {
	Path   string
	Tokens Tokens

	text string // with continuation lines joined
	// lines holds the offset in text at which each line of the file starts.
	lines []int
	// unicodeSpaces holds the offsets in text of those between tokens.
	unicodeSpaces []int
}

const byteOrderMark = "\ufeff"

// NewFile reads text as it was saved: with any line ends, and perhaps a byte order mark.
func NewFile(path, text string) *File {
	f := &File{Path: path}
	f.joinLines(strings.TrimPrefix(text, byteOrderMark))
	f.Tokens, f.unicodeSpaces = f.scan(0, len(f.text))
	return f
}

func (f *File) joinLines(text string) {
	var joined strings.Builder
	joined.Grow(len(text))
	for len(text) > 0 {
		f.lines = append(f.lines, joined.Len())
		end := LineEnd(text, 0)
		// Compilers let blanks follow the backslash.
		if kept, continued := strings.CutSuffix(strings.TrimRight(text[:end], " \t"), `\`); continued {
			joined.WriteString(kept)
		} else {
			joined.WriteString(text[:end])
			joined.WriteByte('\n')
		}
		text = text[afterLineEnd(text, end):]
	}
	f.text = joined.String()
}

func afterLineEnd(text string, end int) int {
	if strings.HasPrefix(text[end:], "\r\n") {
		end++
	}
	return min(end+1, len(text))
}

func (f *File) scan(begin, end int) (tokens Tokens, unicodeSpaces []int) {
	tokens = make(Tokens, 0, Count(f.text[begin:end])) // which costs less than growing would
	line := sort.SearchInts(f.lines, begin+1)
	position := func(offset int) (int32, int32) {
		for line < len(f.lines) && f.lines[line] <= offset {
			line++
		}
		return int32(line), int32(offset - f.lines[line-1] + 1)
	}
	s := Scanner{Text: f.text[:end], End: begin}
	for s.Next() {
		token := s.Token()
		token.Span.File = f.Path
		token.Span.Line, token.Span.Col = position(s.Begin)
		token.Span.EndLine, token.Span.EndCol = position(s.End - 1)
		token.Span.EndCol++
		tokens = append(tokens, token)
	}
	return tokens, s.unicodeSpaces
}

func (f *File) offset(line, col int32) int { return f.lines[line-1] + int(col) - 1 }

// Inside returns the tokens between the quotes of a string, if it is written at its span.
func (f *File) Inside(literal Token) (Tokens, bool) {
	begin := f.offset(literal.Span.Line, literal.Span.Col)
	if len(literal.Text) < 2 || !strings.HasPrefix(f.text[begin:], literal.Text) {
		return nil, false
	}
	tokens, _ := f.scan(begin+1, begin+len(literal.Text)-1)
	return tokens, true
}

// Line returns a line of the file, with those that continue it, or "" if there is none of that number.
func (f *File) Line(number int) string {
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return f.text[f.lines[number-1]:LineEnd(f.text, f.lines[number-1])]
}

// ContinuedComment looks at the "//" comment, if any, that follows the last tokens of a line. If the
// comment ends in a backslash, it returns the backslash and the lines that this makes part of it.
func (f *File) ContinuedComment(last ir.Span) (backslash ir.Span, lines []string) {
	line := int(last.EndLine)
	begin := f.offset(last.EndLine, last.EndCol)
	end := LineEnd(f.text, begin)
	comment := strings.Index(f.text[begin:end], "//")
	if comment < 0 {
		return ir.Span{}, nil
	}
	for ; line < len(f.lines) && f.lines[line] < end; line++ {
		start, stop := f.lines[line], end
		if start <= begin+comment {
			continue
		}
		if lines == nil {
			col := int32(start - f.lines[line-1] + 1)
			backslash = ir.Span{File: f.Path, Line: int32(line), Col: col, EndLine: int32(line), EndCol: col + 1}
		}
		if line+1 < len(f.lines) {
			stop = min(stop, f.lines[line+1])
		}
		lines = append(lines, f.text[start:stop])
	}
	return backslash, lines
}

// EndsInComment reports whether a "/*" is never closed.
func (f *File) EndsInComment() bool {
	end := 0
	if n := len(f.Tokens); n > 0 {
		end = f.offset(f.Tokens[n-1].Span.EndLine, f.Tokens[n-1].Span.EndCol)
	}
	probe := Scanner{Text: f.text[end:] + "\n;"}
	return !probe.Next()
}
