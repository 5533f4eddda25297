package machine

import (
	"cmp"
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Elements puts an interval in the program's own terms, counted in elements of some size.
func (m *Machine) Elements(s *State, i constraint.Interval, size int64) event.Range {
	element := m.Int(max(1, size))
	count := func(bytes sym.Value) (text string) {
		if bytes == nil {
			return ""
		}
		if n, ok := bytes.Exact(element); ok {
			text, _ = m.ByVariable(s, n).Format(m.nameInScope)
		}
		return text
	}
	first, end := count(i.Lo), count(i.Hi)
	if first == "" || end == "" {
		return event.Range{}
	}
	return event.Range{First: first, End: end}
}

// nameInScope returns an atom's name, or "" if that is a caller's variable and means nothing here.
func (m *Machine) nameInScope(a *sym.Atom) string {
	root := a.Name
	if end := strings.IndexAny(root, ".-["); end >= 0 {
		root = root[:end]
	}
	for f := m.Frame; f != nil; f = f.Caller {
		if slices.ContainsFunc(f.Function.Locals, func(l *ir.Local) bool { return l.Name == root }) {
			if f != m.Frame {
				return ""
			}
			break
		}
	}
	return a.Name
}

// ByVariable rewrites v, give or take a small constant, as a variable of the current function or,
// failing that, as the sum of two. The result is only good for printing.
func (m *Machine) ByVariable(s *State, v sym.Value) sym.Value {
	if v.IsConst() {
		return v
	}
	type spelling struct{ named, held sym.Value }
	var variables []spelling
	for _, o := range m.Variables.Objects() {
		if o == nil || o.Name == "" || o.Type.Kind != ir.Int || s.Content(o) == nil {
			continue
		}
		if held := s.Read(o, m.Zero, o.Type.Size, false); !held.IsConst() {
			name := m.NewAtom(sym.Symbol, 0)
			name.Name = o.Name
			variables = append(variables, spelling{name.Value, held})
		}
	}
	var best sym.Value
	try := func(named, held sym.Value) {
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
