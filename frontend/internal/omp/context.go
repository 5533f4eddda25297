package omp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

// Selector is a context selector: all of its parts must hold.
type Selector struct {
	Contexts  []ir.Context
	Condition lex.Tokens
	score     int
}

// Choice is one of a metadirective's directives, and when it applies.
type Choice struct {
	Selector
	Directive *Directive
}

// Choices returns a metadirective's choices, the best first. The last has an empty selector.
func (d *Directive) Choices() ([]Choice, error) {
	var choices []Choice
	otherwise := Choice{Directive: &Directive{}}
	for _, c := range d.Clauses {
		var err error
		switch c.Head.Name {
		case "when":
			selector, variant := pragma.CutColon(c.Argument)
			choice := Choice{Selector: parseSelector(selector)}
			choice.Directive, err = Parse(variant)
			choices = append(choices, choice)
		case "otherwise", "default":
			otherwise.Directive, err = Parse(c.Argument)
		}
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Compare(b.score, a.score) })
	return append(choices, otherwise), nil
}

// parseSelector parses "device={kind(gpu)}, user={condition(n > 1)}" and the like.
func parseSelector(tokens lex.Tokens) Selector {
	var s Selector
	for _, set := range pragma.SplitList(tokens) {
		if len(set) < len("x={}") {
			s.require(ir.Elsewhere)
			continue
		}
		for _, trait := range pragma.SplitModifiers(set[3 : len(set)-1]) {
			score, properties := pragma.CutColon(trait.Argument)
			if number, ok := pragma.Call(score, "score"); ok {
				n, _ := strconv.Atoi(number.String()) // what is no literal counts as 0
				s.score += n
			}
			s.addTrait(set.At(0)+"."+trait.Text, properties)
		}
	}
	return s
}

func (s *Selector) addTrait(trait string, properties lex.Tokens) {
	switch trait {
	case "user.condition":
		s.Condition = properties
	case "construct.target":
		s.require(ir.OnDevice)
	case "construct.dispatch":
		s.require(ir.InDispatch)
	case "device.kind":
		for _, kind := range pragma.SplitList(properties) {
			switch strings.Trim(kind.String(), `"`) {
			case "any":
			case "host":
				s.require(ir.OnHost)
			case "nohost", "gpu":
				s.require(ir.OnDevice)
			default:
				s.require(ir.Elsewhere)
			}
		}
	case "device.arch":
		if arch := strings.Trim(properties.At(0), `"`); slices.ContainsFunc(gpuArchitectures, func(prefix string) bool {
			return strings.HasPrefix(arch, prefix)
		}) {
			s.require(ir.OnDevice)
		}
		s.require(ir.Elsewhere)
	default:
		s.require(ir.Elsewhere)
	}
}

var gpuArchitectures = []string{"nvptx", "amdgcn", "gcn", "spir"}

func (s *Selector) require(context ir.Context) {
	if !slices.Contains(s.Contexts, context) {
		s.Contexts = append(s.Contexts, context)
	}
}

// Context returns the one context that decides the selector, or else Elsewhere.
func (s Selector) Context() ir.Context {
	if len(s.Contexts) != 1 || len(s.Condition) > 0 {
		return ir.Elsewhere
	}
	return s.Contexts[0]
}
