package model

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// text is a string of a model file, with the line on which it starts.
type text struct {
	value string
	line  int
	// multiline says that the line breaks in value are those of the file.
	multiline bool
}

type token struct {
	text string // empty at the end
	line int
}

func (t token) isWord() bool   { return t.text != "" && isWordByte(t.text[0]) }
func (t token) isNumber() bool { return t.text != "" && t.text[0] >= '0' && t.text[0] <= '9' }
func (t token) isName() bool   { return t.isWord() && !t.isNumber() }

func (t token) String() string {
	switch t.text {
	case "":
		return "the end"
	case "\n":
		return "the end of the line"
	}
	return fmt.Sprintf("%q", t.text)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// tokenize splits src. A line break is a token, except inside round or square brackets.
func tokenize(src text) []token {
	var tokens []token
	line, open := src.line, 0
	for rest := src.value; rest != ""; {
		n := tokenLength(rest)
		word := rest[:n]
		rest = rest[n:]
		switch word[0] {
		case ' ', '\t', '\r', '#':
			continue
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
		if word != "\n" || open <= 0 {
			tokens = append(tokens, token{word, line})
		}
		if word == "\n" && src.multiline && rest != "" {
			line++
		}
	}
	return append(tokens, token{line: line})
}

func tokenLength(s string) int {
	n := 1
	switch {
	case s[0] == '#':
		for n < len(s) && s[n] != '\n' {
			n++
		}
		return n
	case isWordByte(s[0]):
		for n < len(s) && isWordByte(s[n]) {
			n++
		}
		return n
	}
	for _, op := range [...]string{"...", "->", "::", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||"} {
		if strings.HasPrefix(s, op) {
			return len(op)
		}
	}
	_, n = utf8.DecodeRuneInString(s)
	return n
}
