package suppress

import (
	"regexp"
	"strings"

	"omplint/internal/ir"
	"omplint/internal/source"
)

// maxStatementLines ends the reach of a comment above a parenthesis that never closes.
const maxStatementLines = 50

// scanned is a file split into comments and lines of code.
type scanned struct {
	file     *source.File
	comments []comment
	lines    []codeLine // by line number
}

type comment struct {
	span ir.Span
	text string // without its delimiters
}

type codeLine struct {
	hasCode bool
	// opened is the number of parentheses that the line opens, less those that it closes.
	opened int
	// opensBlock says that the line's code ends in "{", as at the head of a lambda.
	opensBlock bool
}

var (
	rawStringStart = regexp.MustCompile(`^(?:u8|[uUL])?R"([^\s()\\]{0,16})\(`)
	// A word takes in the digit separators of a number, which open no character literal.
	word    = regexp.MustCompile(`^(?:\d[\w.']*|\w+)`)
	literal = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)`)
)

func scan(file *source.File) *scanned {
	s := &scanned{file: file, lines: make([]codeLine, file.LineCount()+2)}
	// A block comment or a raw string lasts until closer, perhaps on a later line.
	var closer string
	for line := int32(1); line <= file.LineCount(); line++ {
		text := source.PlainSpaces(file.Line(line))
		for at := 0; at < len(text); {
			rest, length := text[at:], 1
			switch {
			case closer != "":
				inside, _, closed := strings.Cut(rest, closer)
				length = min(len(rest), len(inside)+len(closer))
				if closer == "*/" {
					s.extendComment(inside, line, at+length)
				}
				if closed {
					closer = ""
				}
			case strings.HasPrefix(rest, "//"):
				s.startComment(line, at)
				s.extendComment(rest[2:], line, len(text))
				length = len(rest)
			case strings.HasPrefix(rest, "/*"):
				s.startComment(line, at)
				closer, length = "*/", 2
			case !strings.ContainsRune(" \t\f\\", rune(rest[0])):
				length, closer = s.lines[line].addToken(rest)
			}
			at += length
		}
	}
	return s
}

// addToken takes the token that starts text. A raw string is only opened, and closer ends it.
func (l *codeLine) addToken(text string) (length int, closer string) {
	l.hasCode, l.opensBlock = true, text[0] == '{'
	switch text[0] {
	case '(':
		l.opened++
	case ')':
		l.opened--
	case '"', '\'':
		return len(literal.FindString(text)), ""
	}
	if raw := rawStringStart.FindStringSubmatch(text); raw != nil {
		return len(raw[0]), ")" + raw[1] + `"`
	}
	return max(1, len(word.FindString(text))), ""
}

func (s *scanned) startComment(line int32, offset int) {
	col := int32(offset) + 1
	s.comments = append(s.comments, comment{span: ir.Span{Line: line, Col: col, EndLine: line, EndCol: col + 2}})
}

// maxCommentText is enough for any reason, and keeps a long comment from being copied line by line.
const maxCommentText = 2000

func (s *scanned) extendComment(text string, line int32, end int) {
	c := &s.comments[len(s.comments)-1]
	if line > c.span.Line {
		text = " " + strings.TrimLeft(text, " \t*")
	}
	if len(c.text) < maxCommentText {
		c.text += text
	}
	c.span.EndLine, c.span.EndCol = line, int32(end)+1
}

// continuation is the text of the comment right below comment i, where a formatter may have
// wrapped its reason.
func (s *scanned) continuation(i int) string {
	if i+1 == len(s.comments) || !strings.HasSuffix(strings.TrimSpace(s.comments[i].text), "--") {
		return ""
	}
	if next := s.comments[i+1]; next.span.Line == s.comments[i].span.EndLine+1 && !strings.Contains(next.text, marker) {
		return strings.TrimSpace(next.text)
	}
	return ""
}

// covered returns the lines of the directive or statement that a comment is about.
func (s *scanned) covered(comment ir.Span) (first, last int32) {
	last = comment.Line
	for !s.lines[last].hasCode && last < s.file.LineCount() {
		last++
	}
	first = logicalStart(s.file, last)
	for opened, line := 0, first; line < s.file.LineCount(); line++ {
		opened += s.lines[line].opened
		unfinished := opened > 0 && !s.lines[line].opensBlock && line-first < maxStatementLines
		if line >= last && !unfinished && !continues(s.file.Line(line)) {
			return first, line
		}
	}
	return first, s.file.LineCount()
}
