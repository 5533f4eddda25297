// Package link sorts units into programs, as far as their names tell.
package link

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
)

// Programs returns one program for each unit that defines main, with the units that its
// unresolved names lead to, and then the libraries that the remaining units form. Every unit is in
// at least one program, and no program defines a name twice. The result does not depend on the
// order of units that have different paths.
func Programs(units []*ir.Unit) []*ir.Program {
	units = slices.Clone(units)
	slices.SortStableFunc(units, func(a, b *ir.Unit) int { return cmp.Compare(a.Path, b.Path) })
	symbols := newIndex(units)

	var programs []*ir.Program
	placed := map[*object]bool{}
	finish := func(g *group) {
		for _, o := range g.members {
			placed[o] = true
		}
		programs = append(programs, g.program())
	}
	for _, o := range symbols.objects {
		if o.main != nil {
			finish(newGroup(symbols, o))
		}
	}
	for _, o := range symbols.objects {
		if !placed[o] {
			g := newGroup(symbols, o)
			g.addClients(placed)
			finish(g)
		}
	}
	return programs
}

// program links the members. Of a shared definition, the first member's copy counts.
func (g *group) program() *ir.Program {
	p := &ir.Program{
		Functions: map[ir.ID]*ir.Function{},
		Globals:   map[ir.ID]*ir.Global{},
		Classes:   map[ir.ID]*ir.Class{},
		Main:      g.members[0].main,
	}
	for _, o := range g.members {
		p.Units = append(p.Units, o.unit)
		for _, f := range o.unit.Functions {
			if p.Functions[f.Callee.ID] == nil {
				p.Functions[f.Callee.ID] = f
			}
		}
		for _, v := range o.unit.Globals {
			p.Globals[v.ID] = mergeGlobals(p.Globals[v.ID], v)
		}
		for _, c := range o.unit.Classes {
			if p.Classes[c.ID] == nil {
				p.Classes[c.ID] = c
			}
		}
	}
	slices.SortStableFunc(p.Units, func(a, b *ir.Unit) int { return cmp.Compare(a.Path, b.Path) })
	return p
}

// mergeGlobals prefers the definition. It changes neither operand, since programs share units.
func mergeGlobals(kept, other *ir.Global) *ir.Global {
	if kept == nil {
		return other
	}
	if other.Defined && !kept.Defined {
		kept, other = other, kept
	}
	if kept.Linkage != ir.HostOnly || other.Linkage == ir.HostOnly {
		return kept
	}
	merged := *kept
	merged.Linkage = other.Linkage
	return &merged
}
