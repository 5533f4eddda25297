package mutate

import (
	"slices"
	"strings"
)

// An Operator is a kind of mistake.
type Operator string

// The operators touch only data movement and waiting. None plants a race inside a kernel.
const (
	DropDirective  Operator = "drop-directive"  // target data, enter data, exit data, update, host_data
	DropClause     Operator = "drop-clause"     // a data clause, one item of its list, or always
	SwapDirection  Operator = "swap-direction"  // to for from, from for to
	DropDirection  Operator = "drop-direction"  // one way of tofrom; the copy of enter or exit data
	ShortenSection Operator = "shorten-section" // by one element, or by half
	ShiftSection   Operator = "shift-section"   // by one element
	DropWait       Operator = "drop-wait"       // taskwait, taskgroup, barrier, depend
)

// openMPMutations lists every mutation of the OpenMP directives in source.
func openMPMutations(source string) []Mutation {
	return mutationsOf(source, openMP, (*editor).directive)
}

func mutationsOf(source string, model sentinel, mutate func(*editor)) []Mutation {
	var all []Mutation
	for _, p := range pragmas(source, model) {
		e := editor{pragma: p, line: 1 + strings.Count(source[:p.start], "\n")}
		mutate(&e)
		all = append(all, e.mutations...)
	}
	return all
}

// An editor collects the mutations of one directive.
type editor struct {
	pragma
	line      int
	mutations []Mutation
}

func (e *editor) add(operator Operator, old span, replacement string) {
	e.mutations = append(e.mutations, Mutation{Operator: operator, Line: e.line, edit: edit{old, replacement}})
}

func (e *editor) standsAlone() bool {
	return e.is("target", "enter") || e.is("target", "exit") || e.is("target", "update")
}

func (e *editor) onlyMovesData() bool {
	return e.standsAlone() || e.is("target", "data") || e.isOpenACCData()
}

func (e *editor) directive() {
	switch {
	case e.is("taskwait"), e.is("taskgroup"), e.is("barrier"):
		if !slices.ContainsFunc(e.clauses, func(c clause) bool { return c.name != "depend" }) {
			e.add(DropWait, e.span, "")
		}
		return
	case e.onlyMovesData():
		e.add(DropDirective, e.span, "")
	case !e.is("target") && !e.is("task"):
		return
	}
	for _, c := range e.clauses {
		switch c.name {
		case "depend":
			e.add(DropWait, c.span, "")
		case "map", "to", "from":
			e.drop(c)
			e.directions(c)
			for _, item := range c.items {
				e.section(item)
			}
		case "defaultmap", "use_device_ptr", "use_device_addr", "is_device_ptr", "has_device_addr":
			e.drop(c)
		}
	}
}

func (e *editor) drop(c clause) {
	if len(e.clauses) > 1 || !e.onlyMovesData() {
		e.add(DropClause, c.span, "")
	}
	for i, item := range c.items {
		switch {
		case i > 0:
			e.add(DropClause, c.slice(c.items[i-1].end()-c.start, item.end()-c.start), "")
		case len(c.items) > 1:
			e.add(DropClause, c.slice(item.start-c.start, c.items[1].start-c.start), "")
		}
	}
	for i, modifier := range c.modifiers {
		if modifier.text == "always" && i+1 < len(c.modifiers) {
			e.add(DropClause, c.slice(modifier.start-c.start, c.modifiers[i+1].start-c.start), "")
		}
	}
}

func (e *editor) directions(c clause) {
	retype := func(operator Operator, at span, kind string) {
		e.add(operator, c.span, c.text[:at.start-c.start]+kind+c.text[at.end()-c.start:])
	}
	opposite := map[string]string{"to": "from", "from": "to"}
	if c.name != "map" {
		retype(SwapDirection, c.slice(0, len(c.name)), opposite[c.name])
		return
	}
	if len(c.modifiers) == 0 && !e.standsAlone() {
		front := c.slice(c.items[0].start-c.start, c.items[0].start-c.start)
		retype(DropDirection, front, "to: ")
		retype(DropDirection, front, "from: ")
	}
	for _, kind := range c.modifiers {
		switch {
		case kind.text == "tofrom":
			retype(DropDirection, kind, "to")
			retype(DropDirection, kind, "from")
		case opposite[kind.text] == "":
		case e.is("target", "enter"):
			retype(DropDirection, kind, "alloc")
		case e.is("target", "exit"):
			retype(DropDirection, kind, "release")
		default:
			retype(SwapDirection, kind, opposite[kind.text])
		}
	}
}

// section edits the first dimension that has a length, since the others must stay whole.
func (e *editor) section(item span) {
	for open := 0; open < len(item.text); open++ {
		if item.text[open] != '[' {
			continue
		}
		end := closer(item.text, open)
		bounds := item.slice(open+1, end).split(':')
		if len(bounds) != 2 {
			open = end
			continue
		}
		lower, length := bounds[0].text, bounds[1].text
		if length == "" || length == "0" {
			return
		}
		rewrite := func(operator Operator, lower, length string) {
			e.add(operator, item, item.text[:open+1]+lower+":"+length+item.text[end:])
		}
		rewrite(ShortenSection, lower, "("+length+")-1")
		rewrite(ShortenSection, lower, "("+length+")/2")
		shifted := "(" + lower + ")+1"
		if lower == "" || lower == "0" {
			shifted = "1"
		}
		rewrite(ShiftSection, shifted, length)
		return
	}
}
