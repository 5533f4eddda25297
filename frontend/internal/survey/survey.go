// Package survey lists the directives that are written in the user's files, whether or not they
// took effect, and the pragmas that were meant as directives but that compilers drop.
package survey

import (
	"reflect"
	"slices"
	"sync"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/align"
	"omplint/frontend/internal/flags"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/omp"
	"omplint/internal/ir"
)

type place struct {
	file      string
	line, col int32
}

func start(span ir.Span) place { return place{span.File, span.Line, span.Col} }

type surveyor struct {
	openACC bool // is on
	pragmas []ir.Pragma
	// compiled holds where each pragma or attribute of the output starts.
	compiled     map[place]bool
	pragmaMacros map[string]pragmaMacro
	conditionals func() *conditionals
}

// A pragmaMacro is a macro that has _Pragma in some definition, active or not.
type pragmaMacro struct {
	text lex.Tokens
	// definitions holds its own, and then those of the macros through which it comes to _Pragma.
	definitions []ir.Span
}

// Pragmas returns the unit's pragmas in the order of their spans.
func Pragmas(unit *align.Unit, set flags.Set) []ir.Pragma {
	s := &surveyor{openACC: set.Obeys(ir.OpenACC, true), compiled: map[place]bool{}, pragmaMacros: map[string]pragmaMacro{"_Pragma": {}}}
	s.conditionals = sync.OnceValue(func() *conditionals { return newConditionals(unit) })
	files := map[string]*lex.File{}
	for _, file := range unit.Files {
		files[file.Path] = file
		s.findPragmaMacros(file.Tokens)
	}
	for _, piece := range unit.Pieces {
		switch piece.Kind {
		case align.Pragma:
			s.compiledPragma(piece, files[piece.Span.File])
		case align.Code:
			s.compiledAttributes(piece.Tokens)
		default:
		}
	}
	for _, file := range unit.Files {
		s.findInactive(file.Tokens)
	}
	for i := range s.pragmas {
		switchOff(&s.pragmas[i], set)
	}
	slices.SortStableFunc(s.pragmas, func(a, b ir.Pragma) int { return a.Span.Compare(b.Span) })
	return slices.CompactFunc(s.pragmas, func(a, b ir.Pragma) bool { return reflect.DeepEqual(a, b) })
}

func describe(directive lex.Tokens, span ir.Span, state ir.PragmaState) ir.Pragma {
	d, err := omp.Parse(directive)
	declarative := err == nil && len(d.Constructs) == 0 && d.Form != omp.Metadirective && d.Form != omp.BeginMetadirective
	return ir.Pragma{
		Span: span, State: state, Name: omp.Name(directive), Offload: omp.IsOffload(directive), Declarative: declarative, Privatises: omp.Privatised(directive),
	}
}

func (s *surveyor) compiledPragma(piece align.Piece, file *lex.File) {
	s.compiled[start(piece.Span)] = true
	tokens := piece.Tokens
	var pragma ir.Pragma
	switch {
	case tokens.HasPrefix("omp") && resemblesTarget(tokens.At(1)):
		pragma = ir.Pragma{Span: piece.Span, State: ir.MisspeltTarget, Offload: true, Fault: tokens[1].Span}
	case tokens.HasPrefix("omp"):
		pragma = describe(tokens[1:], piece.Span, ir.Active)
		var extra lex.Tokens
		if d, err := omp.Parse(tokens[1:]); err == nil {
			extra = d.Extra
		}
		if fault := cutOff(piece, file, extra, omp.IsClause); fault.IsValid() {
			pragma.State, pragma.Fault = ir.CutOff, fault
		}
	case tokens.HasPrefix("acc"):
		pragma = compiledOpenACC(piece, file)
	case len(tokens) > 1 && resemblesAcc(tokens[0].Text) && acc.Name(tokens[1:]) != "":
		pragma = describeOpenACC(tokens[1:], piece.Span, ir.MisspeltOmp)
		pragma.Fault = tokens[0].Span
	case lacksAcc(tokens, s.openACC):
		pragma = describeOpenACC(tokens, piece.Span, ir.MissingOmp)
		pragma.Fault = tokens[0].Span
	case len(tokens) > 1 && resemblesOmp(tokens[0].Text) && omp.StartsDirective(tokens[1:]):
		pragma = describe(tokens[1:], piece.Span, ir.MisspeltOmp)
		pragma.Fault = tokens[0].Span
	case lacksOmp(tokens):
		pragma = describe(tokens, piece.Span, ir.MissingOmp)
		pragma.Fault = tokens[0].Span
	default:
		return
	}
	s.pragmas = append(s.pragmas, pragma)
}

func (s *surveyor) compiledAttributes(tokens lex.Tokens) {
	for i := range tokens {
		if attribute, ok := omp.ReadAttribute(tokens[i:]); ok {
			s.compiled[start(tokens[i].Span)] = true
			for _, directive := range attribute.Directives {
				s.pragmas = append(s.pragmas, describe(directive, tokens[i:i+attribute.Length].Span(), ir.Active))
			}
		}
	}
}

func (s *surveyor) findPragmaMacros(tokens lex.Tokens) {
	for i := range tokens {
		if !tokens[i].StartsDirective() || tokens.At(i+1) != "define" {
			continue
		}
		line := tokens.Line(i)
		for _, t := range line[min(3, len(line)):] {
			if inner, makes := s.pragmaMacros[t.Text]; makes {
				s.pragmaMacros[line[2].Text] = pragmaMacro{
					text:        slices.Concat(inner.text[:min(len(inner.text), maxInherited)], line[3:]),
					definitions: slices.Concat([]ir.Span{line[0].Span}, inner.definitions[:min(len(inner.definitions), maxInherited)]),
				}
				break
			}
		}
	}
}

// maxInherited bounds the tokens and definitions that one pragmaMacro inherits from another.
const maxInherited = 64
