package mutate

import (
	"regexp"
	"strings"
)

var commentOrString = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:\\\r\n|\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)

// blank may stand between the tokens of a directive.
const blank = " \t\r\n\\"

// A span is a part of a source file, with comments blanked out of its text.
type span struct {
	start int
	text  string
}

// code is source with its comments and literals blanked out.
func code(source string) span { return span{0, commentOrString.ReplaceAllStringFunc(source, erase)} }

func (s span) end() int { return s.start + len(s.text) }

func (s span) slice(from, to int) span { return span{s.start + from, s.text[from:to]} }

func (s span) trimmed() span {
	text := strings.TrimLeft(s.text, blank)
	return span{s.end() - len(text), strings.TrimRight(text, blank)}
}

// split cuts s at each separator outside brackets, and never inside C++'s "::".
func (s span) split(separator byte) []span {
	var parts []span
	from := 0
	for i := 0; i < len(s.text); i++ {
		switch c := s.text[i]; {
		case c == '(' || c == '[' || c == '{':
			i = closer(s.text, i)
		case strings.HasPrefix(s.text[i:], "::"):
			i++
		case c == separator:
			parts = append(parts, s.slice(from, i).trimmed())
			from = i + 1
		}
	}
	return append(parts, s.slice(from, len(s.text)).trimmed())
}

// closer is the index of the bracket that closes the one at open, or len(text).
func closer(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// erase turns text into spaces, byte for byte, and keeps its line ends.
func erase(text string) string {
	erased := []byte(text)
	for i, c := range erased {
		if c != '\n' {
			erased[i] = ' '
		}
	}
	return string(erased)
}
