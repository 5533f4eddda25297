package openmp

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// captured is a variable that a target region uses.
type captured struct {
	variable
	site    event.Site
	passing passing
	// value is a scalar's value when the directive was met, if it is passed in.
	value sym.Value
}

// passing says how a variable gets into a target region.
type passing uint8

const (
	byMapping passing = iota
	byTranslation
	byImplicitValue
	byValue
	asPrivate
	asDevicePointer
	asDeviceAddress
	asClosure
)

// capture decides how each variable of the region is passed, and adds the implicit maps.
func (k *kernel) capture(s *machine.State) {
	k.explicit = k.transfer.Sections
	for _, addr := range k.captures() {
		if global, ok := addr.(*ir.GlobalAddr); ok && k.Heap.Global(global.Global).Global.Linkage == ir.DeclareLocal {
			continue
		}
		addr, t := storageOf(addr)
		found, ok := k.variableAt(s, addr, t)
		if !ok {
			continue
		}
		v := captured{variable: found, site: k.implicitSite(ir.Spell(addr))}
		v.passing = k.passingOf(s, &v)
		if t.IsScalar() && v.passing != byMapping && v.passing != asPrivate && v.passing != asDeviceAddress {
			mayBeUnused := !v.site.IsExplicit() && !t.IsPointer() && !flow.ReadsFirst(k.d.Body, addr)
			v.value = k.Data.Load(s, v.address, t, machine.Origin{Span: k.d.NameSpan, Addr: addr, Possible: mayBeUnused})
		}
		if !k.onHost() {
			k.mapImplicitly(s, &v)
		}
		k.variables = append(k.variables, v)
	}
	for clause, item := range k.items(ir.Reduction) {
		if len(item.Dims) > 0 && !k.onHost() {
			k.mapReduction(s, clause, item)
		}
	}
}

func (k *kernel) implicitSite(name string) event.Site {
	return event.Site{Directive: k.d, Function: k.FunctionName(), Name: name}
}

func isClosure(t *ir.Type) bool { return t.Record != nil && t.Record.Invoke != nil }

func (k *kernel) passingOf(s *machine.State, v *captured) passing {
	o, offset := s.Resolve(v.address)
	if isClosure(v.typ) && !k.onHost() {
		return asClosure
	}
	if k.isNamedBy(s, &v.variable, ir.Map, ir.Reduction, ir.Lastprivate, ir.Linear) {
		return byMapping
	}
	if clause, item := k.clauseOn(s, &v.variable, ir.Private, ir.Firstprivate, ir.IsDevicePtr, ir.HasDeviceAddr); clause != nil {
		v.site = k.site(clause, item)
		return map[ir.ClauseKind]passing{ir.Private: asPrivate, ir.Firstprivate: byValue, ir.IsDevicePtr: asDevicePointer, ir.HasDeviceAddr: asDeviceAddress}[clause.Kind]
	}
	named := slices.ContainsFunc(k.explicit, func(sec device.Section) bool {
		return sec.Object == o && !s.Disjoint(sec.Interval, constraint.Sized(offset, v.size))
	})
	switch {
	case o.Global != nil && o.Global.Linkage != ir.HostOnly || named:
		return byMapping
	case v.typ.IsPointer() && holdsSection(k.explicit, v.address):
		return byTranslation
	}
	switch behavior := defaultFor(k.d, v.typ); {
	case behavior == nil || behavior.Behavior == ir.BehaveDefault:
	case behavior.Behavior == ir.BehaveFirstprivate && v.typ.IsPointer():
		return byTranslation
	case behavior.Behavior == ir.BehaveFirstprivate:
		return byValue
	case behavior.Behavior == ir.BehavePrivate:
		return asPrivate
	case v.site.Name != "this" && v.site.Name != "":
		return byMapping
	}
	switch {
	case v.typ.IsPointer():
		return byTranslation
	case v.typ.IsScalar() && k.isPrivateByDefault(s, v):
		return byValue
	case v.typ.IsScalar():
		return byImplicitValue
	}
	return byMapping
}

// holdsSection reports whether the pointer at an address is the base of one of some sections.
func holdsSection(sections []device.Section, address sym.Value) bool {
	return slices.ContainsFunc(sections, func(sec device.Section) bool { return sec.Holder == address })
}

// isPrivateByDefault reports whether a combined construct's default clause asks for a private copy.
func (k *kernel) isPrivateByDefault(s *machine.State, v *captured) bool {
	clause := k.d.Clause(ir.Default)
	return clause != nil && (clause.Behavior == ir.BehavePrivate || clause.Behavior == ir.BehaveFirstprivate) && !k.isNamedBy(s, &v.variable, ir.Shared)
}

// defaultFor returns the defaultmap clause for variables of a type, or nil.
func defaultFor(d *ir.Directive, t *ir.Type) *ir.Clause {
	category := ir.Aggregates
	if t.IsPointer() {
		category = ir.Pointers
	} else if t.IsScalar() {
		category = ir.Scalars
	}
	for _, clause := range d.Clauses {
		if clause.Kind == ir.Defaultmap && (clause.Category == category || clause.Category == ir.AllVariables) {
			return clause
		}
	}
	return nil
}
