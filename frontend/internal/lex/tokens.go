package lex

import (
	"strings"

	"omplint/internal/ir"
)

// Token is a token and the user's text that it came from.
type Token struct {
	Text   string
	Span   ir.Span
	Kind   Kind
	First  bool // on its line, once continuation lines are joined
	Spaced bool
}

// Token returns the last token, with no span.
func (s *Scanner) Token() Token {
	return Token{Text: s.Word(), Kind: s.Kind, First: s.First, Spaced: s.Spaced}
}

// Tokens is a run of tokens.
type Tokens []Token

// Split returns the tokens of text, each with the given span.
func Split(text string, span ir.Span) Tokens {
	var tokens Tokens
	for s := (Scanner{Text: text}); s.Next(); {
		token := s.Token()
		token.Span, token.First = span, false
		tokens = append(tokens, token)
	}
	return tokens
}

// Count returns the number of tokens in text.
func Count(text string) (n int) {
	for s := (Scanner{Text: text}); s.Next(); {
		n++
	}
	return n
}

// At returns the text of token i, or "" if there is none.
func (ts Tokens) At(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i].Text
}

// HasPrefix reports whether the tokens start with the given ones.
func (ts Tokens) HasPrefix(words ...string) bool {
	for i, word := range words {
		if ts.At(i) != word {
			return false
		}
	}
	return true
}

// Span returns the text from the first token to the last. It is not valid if there are none.
func (ts Tokens) Span() ir.Span {
	if len(ts) == 0 {
		return ir.Span{}
	}
	return Join(ts[0].Span, ts[len(ts)-1].Span)
}

func (ts Tokens) String() string {
	var text strings.Builder
	for i, t := range ts {
		if i > 0 && t.Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}

// Nesting returns 1 for an opening bracket of any shape, -1 for a closing one, and else 0.
func Nesting(word string) int {
	switch word {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// Closer returns the index of the bracket that closes the one at open, or -1.
func (ts Tokens) Closer(open int) int {
	depth := 0
	for i := open; i < len(ts); i++ {
		if depth += Nesting(ts[i].Text); depth <= 0 {
			return i
		}
	}
	return -1
}

// Line returns the tokens from i to the end of their line.
func (ts Tokens) Line(i int) Tokens {
	end := i + 1
	for end < len(ts) && !ts[end].First {
		end++
	}
	return ts[i:end]
}

// StartsDirective reports whether the token is the "#" of a preprocessing directive.
func (t *Token) StartsDirective() bool { return t.First && t.Text == "#" }

// Join returns the least span that holds both, or a if they are in different files. A macro may
// use its arguments in any order, so b need not follow a.
func Join(a, b ir.Span) ir.Span {
	if a.File != b.File {
		return a
	}
	if b.Line < a.Line || b.Line == a.Line && b.Col < a.Col {
		a.Line, a.Col = b.Line, b.Col
	}
	if b.EndLine > a.EndLine || b.EndLine == a.EndLine && b.EndCol > a.EndCol {
		a.EndLine, a.EndCol = b.EndLine, b.EndCol
	}
	a.Expanded = a.Expanded || b.Expanded
	return a
}
