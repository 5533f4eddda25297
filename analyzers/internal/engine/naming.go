package engine

import (
	"cmp"
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// elements puts an interval in the program's own terms.
func (x *machine) elements(s *state, i interval, size value) event.Range {
	first, end := x.count(s, i.lo, size), x.count(s, i.hi, size)
	if first == "" || end == "" {
		return event.Range{}
	}
	return event.Range{First: first, End: end}
}

// count spells bytes / size, by a variable that holds it if there is one.
func (x *machine) count(s *state, bytes, size value) string {
	if bytes == nil {
		return ""
	}
	n, ok := bytes.Exact(size)
	if !ok {
		return ""
	}
	text, _ := x.byVariable(s, n).Format(x.nameInScope)
	return text
}

// nameInScope returns an atom's name, or "" if that is a caller's variable and means nothing here.
func (x *machine) nameInScope(a *sym.Atom) string {
	root := a.Name
	if end := strings.IndexAny(root, ".-["); end >= 0 {
		root = root[:end]
	}
	for f := x.frame; f != nil; f = f.caller {
		if slices.ContainsFunc(f.function.Locals, func(l *ir.Local) bool { return l.Name == root }) {
			if f != x.frame {
				return ""
			}
			break
		}
	}
	return a.Name
}

// byVariable rewrites v, give or take a small constant, as a variable of the current function or,
// failing that, as the sum of two.
func (x *machine) byVariable(s *state, v value) value {
	if v.IsConst() {
		return v
	}
	type spelling struct{ named, held value }
	var variables []spelling
	for _, o := range x.frame.locals {
		if o == nil || o.Name == "" || o.typ.Kind != ir.Int || x.content(s, o) == nil {
			continue
		}
		if held := x.read(s, o, x.Zero, o.typ.Size, false); !held.IsConst() {
			name := x.NewAtom(sym.Symbol, 0)
			name.Name = o.Name
			variables = append(variables, spelling{name.Value, held})
		}
	}
	var best value
	try := func(named, held value) {
		if d := v.Sub(held); d.IsConst() && max(d.Const, -d.Const) <= 2 && (best == nil || d.Const*d.Const < best.Const*best.Const) {
			best = named.Plus(d.Const)
		}
	}
	for _, a := range variables {
		try(a.named, a.held)
	}
	const mostPaired = 32
	for i := 0; best == nil && i < min(len(variables), mostPaired); i++ {
		for _, b := range variables[:i+1] {
			try(variables[i].named.Add(b.named), variables[i].held.Add(b.held))
		}
	}
	return cmp.Or(best, v)
}
