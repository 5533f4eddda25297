package mutate

import (
	"regexp"
	"slices"
	"strings"
)

// The mutation tool reads directives by itself, so that a mistake in omplint's parser
// cannot hide a mutant from the measurement.
var (
	pragmaLine  = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma[ \t]+((omp|acc)\b(?:\\\r?\n|[^\n])*)`)
	pragmaMacro = regexp.MustCompile(`\b\w*(?:Pragma|PRAGMA|OFFLOAD)\w*\s*\(\s*"\s*((omp|acc)\b(?:\\\r?\n|[^"\\\n])*)"\s*\)`)
	word        = regexp.MustCompile(`\w+`)
)

// A sentinel is the first word of a programming model's directives.
type sentinel string

const (
	openMP  sentinel = "omp"
	openACC sentinel = "acc"
)

type pragma struct {
	span
	body    span     // from the sentinel on
	words   []string // the directive's name, and the clauses without arguments
	clauses []clause
}

type clause struct {
	span
	name      string
	modifiers []span // before the colon, the map type among them
	items     []span
}

func (p pragma) is(name ...string) bool {
	return len(p.words) >= len(name) && slices.Equal(p.words[:len(name)], name)
}

// pragmas lists a model's #pragma lines, and then the directives in _Pragma and in macros that stand for it.
func pragmas(source string, model sentinel) []pragma {
	code := code(source)
	var all []pragma
	add := func(file span, at []int) {
		if sentinel(file.text[at[4]:at[5]]) != model {
			return
		}
		p := pragma{span: file.slice(at[0], at[1]).trimmed(), body: file.slice(at[2], at[3]).trimmed()}
		p.read(file.slice(at[5], at[3]))
		all = append(all, p)
	}
	for _, at := range pragmaLine.FindAllStringSubmatchIndex(code.text, -1) {
		add(code, at)
	}
	for _, at := range pragmaMacro.FindAllStringSubmatchIndex(source, -1) {
		if inComment := code.text[at[0]] == ' '; !inComment {
			add(span{0, source}, at)
		}
	}
	return all
}

func (p *pragma) read(rest span) {
	for at := word.FindStringIndex(rest.text); at != nil; at = word.FindStringIndex(rest.text) {
		name, next := rest.text[at[0]:at[1]], at[1]
		after := strings.TrimLeft(rest.text[next:], blank)
		if strings.HasPrefix(after, "(") {
			open := len(rest.text) - len(after)
			if next = closer(rest.text, open) + 1; next > len(rest.text) {
				return
			}
			p.clauses = append(p.clauses, readClause(name, rest.slice(at[0], next), rest.slice(open+1, next-1)))
		} else {
			p.words = append(p.words, name)
		}
		rest = rest.slice(next, len(rest.text))
	}
}

func readClause(name string, whole, arguments span) clause {
	parts := arguments.split(':')
	c := clause{span: whole, name: name, items: parts[len(parts)-1].split(',')}
	if len(parts) > 1 {
		for _, at := range word.FindAllStringIndex(parts[0].text, -1) {
			c.modifiers = append(c.modifiers, parts[0].slice(at[0], at[1]))
		}
	}
	return c
}
