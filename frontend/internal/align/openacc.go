package align

import (
	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/lex"
)

// expandOpenACC expands the macros in a stretch's OpenACC directives, which Clang prints as they are.
func (s *state) expandOpenACC(pieces []Piece) []Piece {
	// Clang does not expand these, so they must not count when its run is checked against ours.
	defer func(counter int, inexact bool) { s.counter, s.inexact = counter, inexact }(s.counter, s.inexact)
	e := expander{state: s}
	for i := range pieces {
		if piece := &pieces[i]; piece.Kind == Pragma && piece.Tokens.HasPrefix("acc") {
			expanded := plainTokens(e.expandAll(e.protectKeywords(piece.Tokens[1:])))
			piece.Tokens = separate(append(piece.Tokens[:1:1], expanded...))
		}
	}
	return pieces
}

// protectKeywords keeps the name of a directive or a clause from being expanded by a macro that is meant for
// code, such as "#define copy(to, from) memcpy(...)". With that expanded, no compiler could read the directive.
func (e *expander) protectKeywords(tokens lex.Tokens) []traced {
	words := tracedTokens(tokens)
	for i := 0; i < len(tokens); i++ {
		end := i
		if tokens.At(i+1) == "(" {
			end = max(i, tokens.Closer(i+1))
		}
		if name := tokens[i].Text; e.macros[name] != nil && acc.IsKeyword(name) {
			expanded := e.expandAll(tracedTokens(tokens[i : end+1]))
			words[i].noExpand = len(expanded) > 0 && !acc.IsKeyword(expanded[0].Text)
		}
		i = end
	}
	return words
}
