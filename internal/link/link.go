// Package link sorts units into programs, as far as their names tell.
package link

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
	"omplint/internal/ir/codec"
)

// Programs partitions units and links each part.
func Programs(units []*ir.Unit) []*ir.Program {
	summaries := make([]*Summary, len(units))
	for i, unit := range units {
		summaries[i] = new(Symbols(unit))
	}
	var programs []*ir.Program
	for _, part := range new(Table).Partition(summaries) {
		members := make([]*ir.Unit, len(part))
		for i, number := range part {
			members[i] = units[number]
		}
		programs = append(programs, Link(members))
	}
	return programs
}

// Link joins the units of one program. Of a shared definition, the copy of the unit whose path
// sorts first counts.
func Link(units []*ir.Unit) *ir.Program {
	p := &ir.Program{
		Units:     slices.Clone(units),
		Functions: map[ir.ID]*ir.Function{},
		Globals:   map[ir.ID]*ir.Global{},
		Classes:   map[ir.ID]*ir.Class{},
	}
	slices.SortStableFunc(p.Units, func(a, b *ir.Unit) int { return cmp.Compare(a.Path, b.Path) })
	for i, unit := range p.Units {
		unit = withOwnDeviceVariables(unit, p.Globals)
		p.Units[i] = unit
		for _, f := range unit.Functions {
			if p.Functions[f.Callee.ID] != nil {
				continue
			}
			p.Functions[f.Callee.ID] = f
			if f.Role == ir.Main {
				p.Main = f
			}
		}
		for _, v := range unit.Globals {
			p.Globals[v.ID] = mergeGlobals(p.Globals[v.ID], v)
		}
		for _, c := range unit.Classes {
			if p.Classes[c.ID] == nil {
				p.Classes[c.ID] = c
			}
		}
	}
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

// withOwnDeviceVariables returns a unit, or a copy in which the device variables that other files
// define too are internal. nvcc allows such twins unless device code is relocatable.
func withOwnDeviceVariables(unit *ir.Unit, linked map[ir.ID]*ir.Global) *ir.Unit {
	isTwin := func(v *ir.Global) bool {
		other := linked[v.ID]
		return v.Space != ir.HostMemory && v.Defined && other != nil && other.Defined && other.Span != v.Span
	}
	if !slices.ContainsFunc(unit.Globals, isTwin) {
		return unit
	}
	own, err := codec.Decode(codec.Encode(unit))
	if err != nil {
		panic(err) // what was just encoded can be decoded
	}
	for _, v := range own.Globals {
		if isTwin(v) {
			v.ID, v.Internal = v.ID+"@"+ir.ID(unit.Path), true
		}
	}
	return own
}
