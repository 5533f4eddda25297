package prune

import (
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
)

// token is a token, or a whole bracketed group: most groups need no closer look.
type token struct {
	text   string
	begin  int
	isWord bool
}

type tokens []token

func (t token) end() int { return t.begin + len(t.text) }

// at returns the text of token i, or "".
func (ts tokens) at(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].text
}

func (ts tokens) isWord(i int) bool { return i >= 0 && i < len(ts) && ts[i].isWord }

// opens reports whether token i is a group with that bracket.
func (ts tokens) opens(i int, bracket byte) bool {
	return i >= 0 && i < len(ts) && ts[i].text[0] == bracket
}

func (ts tokens) has(word string) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.text == word })
}

// afterAngles returns the index that follows the template arguments at i, or i if there are none.
func (ts tokens) afterAngles(i int) int {
	if ts.at(i) != "<" {
		return i
	}
	depth := 0
	for j := i; j < len(ts); j++ {
		switch text := ts[j].text; {
		case text == "<" && ts.isWord(j-1):
			depth++
		case text == ">" || text == ">>":
			if depth -= len(text); depth <= 0 {
				return j + 1
			}
		}
	}
	return i
}

// list splits at the commas outside template arguments.
func (ts tokens) list() []tokens {
	var parts []tokens
	start := 0
	for i := 0; i < len(ts); i = max(i+1, ts.afterAngles(i)) {
		if ts[i].text == "," {
			parts, start = append(parts, ts[start:i]), i+1
		}
	}
	return append(parts, ts[start:])
}

// nextToken reads a token or a group.
func nextToken(s *lex.Scanner) (token, bool) {
	if !s.Next() {
		return token{}, false
	}
	if c := s.Text[s.Begin]; c == '(' || c == '[' || c == '{' {
		s.End = groupEnd(s.Text, s.Begin)
	}
	return token{s.Word(), s.Begin, s.Kind == lex.Identifier}, true
}

// inside returns the tokens within a group.
func inside(group string) tokens { return tokensOf(group[1:max(1, len(group)-1)]) }

func tokensOf(text string) tokens {
	const usualLength = 24
	ts := make(tokens, 0, usualLength)
	s := lex.Scanner{Text: text}
	for t, ok := nextToken(&s); ok; t, ok = nextToken(&s) {
		ts = append(ts, t)
	}
	return ts
}

var structural = [256]bool{'(': true, ')': true, '[': true, ']': true, '{': true, '}': true, '"': true, '\'': true}

// groupEnd returns the offset that follows the group at open, or the text's length.
func groupEnd(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		if !structural[text[i]] {
			continue
		}
		switch text[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i + 1
			}
		default: // a quote, which may be part of 1'000 or of R"(a raw string)"
			s := lex.Scanner{Text: text, End: strings.LastIndexAny(text[:i], " \n\"'()[]{},;") + 1}
			for s.Next() && s.End <= i {
			}
			i = s.End - 1
		}
	}
	return len(text)
}
