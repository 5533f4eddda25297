package model

import (
	"slices"
	"strings"

	"omplint/internal/ir"
)

// maxSpellings bounds the names that braces can make of one.
const maxSpellings = 256

// signature names a function's parameters and selects its overloads.
type signature struct {
	params []param
	// gap is where in params any number of others may stand, or -1.
	gap    int
	result pattern
}

type param struct {
	name     string
	optional bool
	pattern  pattern
}

// splitName separates "f(a, b)" into the name and what follows it.
func splitName(src text) (name string, rest text) {
	const callOperator = "operator()"
	end := 0
	if i := strings.Index(src.value, callOperator); i >= 0 {
		end = i + len(callOperator)
	}
	if i := strings.IndexByte(src.value[end:], '('); i >= 0 {
		end += i
	} else {
		end = len(src.value)
	}
	name, src.value = strings.TrimSpace(src.value[:end]), src.value[end:]
	if name == "" || !strings.Contains(name, "operator") && strings.ContainsAny(name, " \t\n<>*&)") {
		fail(src.line, `%q is not a function's name; write it as in "ns::f(a, b)", with no result type or template arguments`, name)
	}
	return name, src
}

// spellings expands each {a,b} in a name.
func spellings(name string, line int) []string {
	all := []string{""}
	for {
		before, after, found := strings.Cut(name, "{")
		choices := ""
		if found {
			if choices, name, found = strings.Cut(after, "}"); !found {
				fail(line, `a name has a "{" without a "}"`)
			}
		}
		var longer []string
		for _, start := range all {
			for choice := range strings.SplitSeq(choices, ",") {
				if longer = append(longer, start+before+choice); len(longer) > maxSpellings {
					fail(line, "the braces in a name give more than %d names", maxSpellings)
				}
			}
		}
		if all = longer; !found {
			return all
		}
	}
}

func parseSignature(src text) *signature {
	if src.value == "" {
		return &signature{}
	}
	s, p := &signature{gap: -1}, newParser(src)
	p.expect("(")
	p.commaList(")", func() {
		if s.gap < 0 && p.accept("...") {
			s.gap = len(s.params)
			return
		}
		next := param{name: p.name().text, optional: p.accept("?")}
		if p.accept(":") {
			next.pattern = p.pattern()
		}
		if t := p.peek(); t.isName() || t.text == "*" || t.text == "&" {
			fail(t.line, `expected "," before %v: a signature gives the parameters' names, not their C types`, t)
		}
		s.add(next, src.line)
	})
	if p.accept("->") {
		s.result = p.pattern()
	}
	p.expect("")
	return s
}

func (s *signature) add(next param, line int) {
	switch {
	case next.name == "this" || next.name == "result":
		fail(line, "a parameter cannot be named %q", next.name)
	case next.name != "_" && s.find(next.name) >= 0:
		fail(line, `two parameters are named %q; use "_" for those that need no name`, next.name)
	case next.optional && s.gap >= 0:
		fail(line, `parameter %q follows "...", so it cannot be optional`, next.name)
	case !next.optional && len(s.params) > 0 && s.params[len(s.params)-1].optional:
		fail(line, "parameter %q follows an optional one, so it must be optional too", next.name)
	}
	s.params = append(s.params, next)
}

func (s *signature) find(name string) int {
	return slices.IndexFunc(s.params, func(p param) bool { return p.name == name })
}

// argument returns the Arg that the i-th of params stands for.
func (s *signature) argument(i int) Arg {
	if s.gap >= 0 && i >= s.gap {
		return Arg{i - len(s.params)}
	}
	return Arg{i}
}

func (s *signature) takes(count int) bool {
	required := slices.IndexFunc(s.params, func(p param) bool { return p.optional })
	if required < 0 {
		required = len(s.params)
	}
	return count >= required && (s.gap >= 0 || count <= len(s.params))
}

func (s *signature) matches(callee *ir.Callee) bool {
	if !s.takes(len(declaredParams(callee))) || !s.result.matches(callee.Result, callee) {
		return false
	}
	for i, p := range s.params {
		if t := paramType(callee, s.argument(i)); t != nil && !p.pattern.matches(t, callee) {
			return false
		}
	}
	return true
}

func declaredParams(callee *ir.Callee) []*ir.Type {
	if callee.Method && len(callee.Params) > 0 {
		return callee.Params[1:]
	}
	return callee.Params
}

// paramType returns nil if the function has no such parameter.
func paramType(callee *ir.Callee, arg Arg) *ir.Type {
	params, i := declaredParams(callee), arg.Index
	if i < 0 {
		i += len(params)
	}
	if i < 0 || i >= len(params) {
		return nil
	}
	return params[i]
}
