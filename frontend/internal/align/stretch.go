package align

import (
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// stretch is the text between two of the preprocessor's own directives. Conditional compilation
// keeps all of it or none, and the macros do not change within it.
type stretch struct {
	directive lex.Tokens // the one before it; none for a file's first
	tokens    lex.Tokens
}

// controlPragmas holds the pragmas that change what the preprocessor does, or make it fail.
var controlPragmas = strings.Fields("once push_macro pop_macro include_alias system_header poison error dependency __debug module")

// isPreprocessorPragma reports whether Clang's preprocessor takes a pragma for itself, or may reword it.
func isPreprocessorPragma(pragma lex.Tokens) bool {
	switch first := pragma.At(0); first {
	case "", "GCC", "clang", "STDC", "message", "region", "endregion", "mark":
		return pragma.At(1) != "force_cuda_host_device"
	default:
		return slices.Contains(controlPragmas, first)
	}
}

func stretchesOf(file *lex.File) []stretch {
	stretches := []stretch{{}}
	tokens, start := file.Tokens, 0
	for i := 0; i < len(tokens); i++ {
		if !tokens[i].StartsDirective() {
			continue
		}
		line := tokens.Line(i)
		if line.At(1) != "pragma" || isPreprocessorPragma(line[2:]) {
			stretches[len(stretches)-1].tokens = tokens[start:i]
			stretches, start = append(stretches, stretch{directive: line}), i+len(line)
		}
		i += len(line) - 1
	}
	stretches[len(stretches)-1].tokens = tokens[start:]
	return stretches
}

// predict returns the pieces that Clang makes of a stretch.
func (s *state) predict(source lex.Tokens) []Piece {
	e := expander{state: s, source: source}
	var pieces []Piece
	code := make(lex.Tokens, 0, len(source)+len(source)/8)
	endCode := func() {
		if len(code) > 0 {
			pieces = append(pieces, Piece{Kind: Code, Tokens: separate(slices.Clip(code))})
			code = code[len(code):]
		}
	}
	for e.pending() || len(e.source) > 0 {
		var pragma Piece
		if !e.pending() && e.source[0].StartsDirective() {
			line := e.source.Line(0)
			e.source = e.source[len(line):]
			pragma = e.pragma(line.Span(), tracedTokens(line[2:]))
		} else if t, _ := e.read(); t.Text == "_Pragma" {
			pragma = e.pragmaOperator(t)
		} else if !e.expand(&t) {
			code = append(code, t.Token)
		}
		if len(pragma.Tokens) > 0 {
			endCode()
			pieces = append(pieces, pragma)
		}
	}
	endCode()
	return pieces
}

// separate puts a space between tokens that expansion has left side by side, if they would merge.
func separate(tokens lex.Tokens) lex.Tokens {
	for i := 1; i < len(tokens); i++ {
		left, right := &tokens[i-1], &tokens[i]
		if right.Spaced || !left.Span.Expanded && !right.Span.Expanded && left.Span.EndCol == right.Span.Col {
			continue
		}
		if lex.Nesting(left.Text) == 0 && lex.Nesting(right.Text) == 0 && right.Text != "," && right.Text != ";" {
			both := lex.Scanner{Text: left.Text + right.Text}
			right.Spaced = !both.Next() || both.Word() != left.Text
		}
	}
	return tokens
}

// pragma takes what follows the word "pragma". The piece has no tokens if it is of no interest.
func (e *expander) pragma(span ir.Span, words []traced) Piece {
	if len(words) > 0 && words[0].Text == "omp" { // Clang expands macros in no other
		words = append(words[:1:1], e.expandAll(words[1:])...)
	}
	tokens := plainTokens(words)
	if isPreprocessorPragma(tokens) {
		e.inexact = e.inexact || slices.Contains(controlPragmas, tokens.At(0)) || slices.Contains(controlPragmas, tokens.At(1))
		return Piece{}
	}
	return Piece{Kind: Pragma, Span: span, Tokens: separate(tokens)}
}

func (e *expander) pragmaOperator(keyword traced) Piece {
	var operand []traced
	span := keyword.Span
	if e.peek() == "(" {
		args, closer := e.arguments(&macro{params: []string{"text"}})
		operand, span = e.expandAll(args[0]), lex.Join(span, closer)
	}
	span.Expanded = true
	if len(operand) != 1 || !strings.HasPrefix(operand[0].Text, `"`) {
		e.inexact = true
		return Piece{}
	}
	words := tracedTokens(e.unquote(operand[0]))
	for i := range words {
		words[i].Span.Expanded = true
	}
	return e.pragma(span, words)
}

// unquote returns the tokens within a string, with their own places where those are known.
func (e *expander) unquote(literal traced) lex.Tokens {
	if literal.quoted != nil {
		return plainTokens(literal.quoted)
	}
	if file := e.files[literal.Span.File]; file != nil && !strings.Contains(literal.Text, `\`) {
		if written, ok := file.Inside(literal.Token); ok {
			return written
		}
	}
	return lex.Split(unescaper.Replace(strings.TrimSuffix(literal.Text[1:], `"`)), literal.Span)
}
