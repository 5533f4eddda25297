package permit

import (
	"slices"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
)

// Launches names the type of a grid or a block that a launch gives in braces, which only nvcc takes. So
//
//	kernel<<<grid, {x, y}>>>();
//
// becomes
//
//	kernel<<<grid, dim3(x, y)>>>();
func Launches(pieces []align.Piece) []align.Piece {
	pieces = slices.Clone(pieces)
	for p := range pieces {
		for i := 0; pieces[p].Kind == align.Code && i < len(pieces[p].Tokens); i++ {
			if tokens := pieces[p].Tokens; tokens[i:].HasPrefix("<<", "<") && tokens.At(i-1) != "operator" {
				tokens, end := withNamedExtent(tokens, i+2)
				pieces[p].Tokens, _ = withNamedExtent(tokens, end+1)
			}
		}
	}
	return pieces
}

// withNamedExtent rewrites the argument that begins at a token, and returns where it ends.
func withNamedExtent(tokens lex.Tokens, start int) (_ lex.Tokens, end int) {
	if last := tokens.Closer(start); tokens.At(start) == "{" && last > start && last < len(tokens) {
		tokens = slices.Concat(tokens[:start], lex.Split("dim3(", tokens[start].Span), tokens[start+1:last], lex.Split(")", tokens[last].Span), tokens[last+1:])
	}
	for depth := 0; start < len(tokens) && (depth > 0 || tokens[start].Text != ","); start++ {
		depth += lex.Nesting(tokens[start].Text)
	}
	return tokens, start
}
