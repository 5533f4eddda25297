package survey

import (
	"slices"
	"strings"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/omp"
	"omplint/internal/ir"
)

// A directive is the tokens that follow "omp" or "acc".
type directive struct {
	model  ir.Model
	tokens lex.Tokens
}

func (d directive) inactiveAt(span ir.Span) ir.Pragma {
	if d.model == ir.OpenACC {
		return describeOpenACC(d.tokens, span, ir.Inactive)
	}
	return describe(d.tokens, span, ir.Inactive)
}

func (s *surveyor) findInactive(tokens lex.Tokens) {
	for i := 0; i < len(tokens); i++ {
		length, directives := s.written(tokens[i:])
		if length == 0 {
			continue
		}
		if !s.compiled[start(tokens[i].Span)] {
			for _, d := range directives {
				pragma := d.inactiveAt(tokens[i : i+length].Span())
				if pragma.Offload {
					pragma.Condition = s.conditionals().switchingOff(pragma.Span, s.pragmaMacros[tokens[i].Text].definitions)
				}
				s.pragmas = append(s.pragmas, pragma)
			}
		}
		i += length - 1
	}
}

// written returns the directives that the first tokens spell, and how many tokens to pass over.
func (s *surveyor) written(tokens lex.Tokens) (length int, directives []directive) {
	if tokens[0].StartsDirective() {
		line := tokens.Line(0)
		for _, model := range []ir.Model{ir.OpenMP, ir.OpenACC} {
			if line.HasPrefix("#", "pragma", model.Sentinel()) {
				directives = append(directives, directive{model, line[3:]})
			}
		}
		return len(line), directives
	}
	if attribute, ok := omp.ReadAttribute(tokens); ok {
		for _, d := range attribute.Directives {
			directives = append(directives, directive{ir.OpenMP, d})
		}
		return attribute.Length, directives
	}
	macro, makes := s.pragmaMacros[tokens[0].Text]
	if !makes {
		return 0, nil
	}
	use := tokens[:1]
	if tokens.At(1) == "(" {
		use = tokens[:max(1, tokens.Closer(1)+1)]
	}
	if d, ok := guessDirective(slices.Concat(macro.text, use)); ok {
		directives = append(directives, d)
	}
	return len(use), directives
}

// guessDirective finds the directive in a macro's definitions and use, which were not expanded.
func guessDirective(tokens lex.Tokens) (directive, bool) {
	var words lex.Tokens
	for _, t := range tokens {
		if t.Kind == lex.Quoted {
			words = append(words, lex.Split(strings.Trim(t.Text, `"`), t.Span)...)
		} else {
			words = append(words, t)
		}
	}
	var sawOmp, sawAcc bool
	for i := range words {
		switch {
		case sawOmp && omp.StartsDirective(words[i:]):
			return directive{ir.OpenMP, words[i:]}, true
		case sawAcc && !sawOmp && acc.Name(words[i:]) != "":
			return directive{ir.OpenACC, words[i:]}, true
		}
		sawOmp, sawAcc = sawOmp || words[i].Text == "omp", sawAcc || words[i].Text == "acc"
	}
	return directive{}, false
}
