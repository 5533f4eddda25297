package openmp

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

const implicitThis = "this[:1]"

func (k *kernel) mapImplicitly(s *machine.State, v *captured) {
	switch {
	case v.passing == byMapping:
		sections := len(k.transfer.Sections)
		if k.addImplicit(s, v.address, v.typ, v.size, v.site); len(k.transfer.Sections) == sections+1 && v.typ.Kind == ir.Struct {
			k.noteNamedMembers(s, v, &k.transfer.Sections[sections])
		}
	case v.site.Name == "this" && v.value != nil && v.typ.Elem != nil:
		site := v.site
		site.Name = implicitThis
		k.Seeds.Receiver(s.Memory(), v.value, v.typ.Elem.Record)
		k.addImplicit(s, v.value, v.typ.Elem, k.SizeOf(v.typ.Elem), site)
	case v.passing == asClosure:
		k.mapCaptures(s, v.address, v.typ)
	}
}

// noteNamedMembers looks at the sections that hang on a struct which is absent and has no clause. Clang
// maps only the pointers to those that the struct's own name leads to, and attaches none of the others.
func (k *kernel) noteNamedMembers(s *machine.State, v *captured, whole *device.Section) {
	if _, p := s.Devices().Find(whole.Object, k.transfer.Device, whole.Interval); p != device.Absent || !s.IsKnown(whole.Object) {
		return
	}
	for i, sec := range k.explicit {
		if !sec.HolderMember || sec.Site.Item == nil {
			continue
		}
		holder, offset := s.Resolve(sec.Holder)
		if holder != whole.Object || !offset.IsConst() {
			continue
		}
		if rootOf(sec.Site.Item.Base) != rootOf(v.addr) {
			k.transfer.Sections[i].Holder, k.unattached = nil, append(k.unattached, sec.Object)
			continue
		}
		named, ok := k.named[holder]
		if !ok {
			named = machine.NamedMembers{Interval: constraint.Bytes(offset, 0), Site: sec.Site}
		}
		named.Lo, named.Hi = k.Int(min(named.Lo.Const, offset.Const)), k.Int(max(named.Hi.Const, offset.Const+memory.PointerSize))
		k.named[holder] = named
	}
}

// rootOf returns the variable from which an address is reached.
func rootOf(e ir.Expr) flow.Variable {
	switch e := e.(type) {
	case *ir.Load:
		return rootOf(e.Addr)
	case *ir.Member:
		return rootOf(e.Base)
	case *ir.Index:
		return rootOf(e.Base)
	}
	return flow.VariableAt(e)
}

// mapCaptures maps what a closure refers to, so that it runs on the device as it would on the host.
func (k *kernel) mapCaptures(s *machine.State, closure sym.Value, t *ir.Type) {
	o, offset := s.Resolve(closure)
	if o == nil {
		return
	}
	for _, field := range t.Record.Fields {
		if isClosure(field.Type) {
			k.mapCaptures(s, closure.Plus(field.Offset), field.Type)
		} else if referent := field.Referent(); referent != nil {
			k.addImplicit(s, s.ReadPointer(o, offset.Plus(field.Offset)), referent, k.SizeOf(referent), k.captureSite(field.Name))
		}
	}
}

func (k *kernel) captureSite(name string) event.Site {
	site := k.implicitSite(name)
	site.Captured = true
	return site
}

func (k *kernel) addImplicit(s *machine.State, address sym.Value, t *ir.Type, size sym.Value, site event.Site) {
	o, offset := s.Resolve(address)
	if o == nil || o.Constant != nil || o.IsCopy() || s.Content(o) == nil {
		k.NoteLookUp(site, event.Undetermined)
		return
	}
	sec := device.Section{
		Interval: constraint.Sized(offset, size), Object: o, Site: site, Base: offset, Element: t.Innermost().Size,
		Implicit: true, Pointer: t.IsPointer(), This: site.Name == implicitThis && !site.IsExplicit(),
	}
	for _, other := range k.explicit {
		if other.Object != o || s.Disjoint(other.Interval, sec.Interval) {
			continue
		}
		// With one part present and another mapped by way of a pointer, the variable may be either.
		isOtherPart := func(m *device.Mapping) bool { return !m.Member && s.Disjoint(m.Interval, other.Interval) }
		if other.Site.Variable() != site.Name && slices.ContainsFunc(s.Devices().Usage(o).Mappings, isOtherPart) {
			s.Invalidate(o, k.LossAt(event.UnknownOverlap, other.Site.Span()))
		}
		return
	}
	setMapType(&sec, ir.MapToFrom)
	if behavior := defaultFor(k.d, t); behavior != nil && behavior.Behavior == ir.BehaveMap {
		setMapType(&sec, behavior.MapType)
	} else if behavior != nil && behavior.Behavior == ir.BehavePresent {
		sec.MustExist = site.Name != implicitThis
	}
	sec.From = sec.From && !t.IsReadOnly()
	s.InvalidateAliases(o)
	k.transfer.Sections = append(k.transfer.Sections, k.expand(s, sec, t, "")...)
}

func (k *kernel) mapReduction(s *machine.State, clause *ir.Clause, item *ir.Item) {
	sec, ok := k.section(s, clause, item)
	if ok && !slices.ContainsFunc(k.transfer.Sections, func(other device.Section) bool { return other.Object == sec.Object }) {
		setMapType(&sec, ir.MapToFrom)
		sec.Implicit = true
		k.transfer.Sections = append(k.transfer.Sections, sec)
	}
}
