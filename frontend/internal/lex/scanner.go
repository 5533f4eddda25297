// Package lex splits C and C++ text into preprocessing tokens. It accepts any bytes.
package lex

import (
	"strings"
	"unicode/utf8"
)

// Kind classifies a token.
type Kind uint8

// The kinds of token. Keywords are identifiers.
const (
	EOF Kind = iota
	Identifier
	Number
	Quoted // a string or a character, with its prefix and suffix
	Punctuator
)

// Scanner reads the tokens of a text that has no continuation lines, and skips its comments.
type Scanner struct {
	Text string
	// The fields below describe the last token. Setting End moves the scanner.
	Kind       Kind
	Begin, End int
	First      bool // on its line
	Spaced     bool // white space or a comment precedes it

	unicodeSpaces []int // the offsets of all that were skipped
}

// Word returns the last token's text.
func (s *Scanner) Word() string { return s.Text[s.Begin:s.End] }

// Next moves to the next token, and reports whether there is one.
func (s *Scanner) Next() bool {
	s.First = s.End == 0
	s.Begin = s.skipSpace(s.End)
	s.Spaced = s.Begin > s.End
	text, i := s.Text, s.Begin
	switch {
	case i == len(text):
		s.Kind, s.End = EOF, i
		return false
	case isDigit(text[i]) || text[i] == '.' && i+1 < len(text) && isDigit(text[i+1]):
		s.Kind, s.End = Number, numberEnd(text, i+1)
	case isASCIIWord(text[i]) || text[i] >= utf8.RuneSelf:
		s.Kind, s.End = Identifier, wordEnd(text, i+1)
		if s.End < len(text) && s.End-i <= len("u8R") {
			s.prefixedLiteral()
		}
	case text[i] == '"' || text[i] == '\'':
		s.Kind, s.End = Quoted, quotedEnd(text, i)
	default:
		s.Kind, s.End = Punctuator, i+punctuatorLength(text[i:])
	}
	return true
}

func (s *Scanner) skipSpace(i int) int {
	text := s.Text
	for ; i < len(text); i++ {
		switch text[i] {
		case ' ', '\t', '\f', '\v', 0:
		case '\n', '\r':
			s.First = true
		case '/':
			switch {
			case strings.HasPrefix(text[i:], "//"):
				i = LineEnd(text, i) - 1
			case strings.HasPrefix(text[i:], "/*"):
				i = after(text, i+2, "*/") - 1
			default:
				return i
			}
		default:
			if text[i] < utf8.RuneSelf || unicodeSpaceAt(text, i) == 0 {
				return i
			}
			s.unicodeSpaces = append(s.unicodeSpaces, i)
			i += unicodeSpaceAt(text, i) - 1
		}
	}
	return i
}

// prefixedLiteral extends an identifier such as L or u8R over the literal that it starts.
func (s *Scanner) prefixedLiteral() {
	quote := s.Text[s.End]
	if quote != '"' && quote != '\'' {
		return
	}
	switch s.Word() {
	case "L", "u", "U", "u8":
		s.Kind, s.End = Quoted, quotedEnd(s.Text, s.End)
	case "R", "LR", "uR", "UR", "u8R":
		const longestDelimiter = 16
		head := s.Text[s.End+1 : min(len(s.Text), s.End+2+longestDelimiter)]
		if delimiter, _, ok := strings.Cut(head, "("); ok && quote == '"' {
			s.Kind, s.End = Quoted, wordEnd(s.Text, after(s.Text, s.End+1, ")"+delimiter+`"`))
		}
	}
}

// LineEnd returns the offset of the first line break at or after i, or the text's length.
func LineEnd(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

// after returns the offset that follows the first closer at or after i, or the text's length.
func after(text string, i int, closer string) int {
	if n := strings.Index(text[i:], closer); n >= 0 {
		return i + n + len(closer)
	}
	return len(text)
}

// quotedEnd ends an unclosed literal with its line, since prose under "#if 0" has apostrophes.
func quotedEnd(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch text[i] {
		case text[open]:
			if i+1 < len(text) && text[i+1] == '_' {
				return wordEnd(text, i+1)
			}
			return i + 1
		case '\\':
			i++
		case '\n', '\r':
			return i
		}
	}
	return len(text)
}

func numberEnd(text string, i int) int {
	for ; i < len(text); i++ {
		switch c, before := text[i], text[i-1]|0x20; {
		case isWordAt(text, i) || c == '.':
		case (c == '+' || c == '-') && (before == 'e' || before == 'p'):
		case c == '\'' && i+1 < len(text) && isWordAt(text, i+1):
		default:
			return i
		}
	}
	return i
}

func wordEnd(text string, i int) int {
	for i < len(text) && (isASCIIWord(text[i]) || text[i] >= utf8.RuneSelf && isWordAt(text, i)) { // most bytes need no call
		i++
	}
	return i
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isASCIIWord(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' || isDigit(c) || c == '$' }

func isWordAt(text string, i int) bool {
	return isASCIIWord(text[i]) || text[i] >= utf8.RuneSelf && unicodeSpaceAt(text, i) == 0
}

func punctuatorLength(text string) int {
	if len(text) < 2 {
		return 1
	}
	switch text[0] {
	case '(', ')', '[', ']', '{', '}', ',', ';':
		return 1
	}
	if len(text) > 2 {
		switch text[:3] {
		case "<<=", ">>=", "...", "->*", "<=>":
			return 3
		}
	}
	switch text[:2] {
	case "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
		"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##", ".*":
		return 2
	}
	return 1
}
