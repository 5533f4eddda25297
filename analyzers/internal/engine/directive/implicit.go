package directive

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// ImplicitThis is the name of the object that a kernel in a method maps because it uses a member.
const ImplicitThis = "this[:1]"

func (k *Kernel) mapImplicitly(s *machine.State, v *Captured) {
	switch {
	case v.Passing == ByMapping:
		sections := len(k.Transfer.Sections)
		if k.addImplicit(s, v.Address, v.Type, v.Size, v.Site); len(k.Transfer.Sections) == sections+1 {
			v.Whole = sections
		}
	case v.Site.Name == "this" && v.value != nil && v.Type.Elem != nil:
		site := v.Site
		site.Name = ImplicitThis
		k.Seeds.Receiver(s.Memory(), v.value, v.Type.Elem.Record)
		k.addImplicit(s, v.value, v.Type.Elem, k.SizeOf(v.Type.Elem), site)
	case v.Passing == AsClosure:
		k.mapCaptures(s, v.Address, v.Type)
	}
}

// mapCaptures maps what a closure refers to, so that it runs on the device as it would on the host.
func (k *Kernel) mapCaptures(s *machine.State, closure sym.Value, t *ir.Type) {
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

func (k *Kernel) captureSite(name string) event.Site {
	site := k.implicitSite(name)
	site.Captured = true
	return site
}

func (k *Kernel) addImplicit(s *machine.State, address sym.Value, t *ir.Type, size sym.Value, site event.Site) {
	o, offset := s.Resolve(address)
	if o == nil || o.Constant != nil || o.IsCopy() || s.Content(o) == nil {
		k.NoteLookUp(site, event.Undetermined)
		k.Journal.Request(site, journal.Request{To: true, From: !t.IsReadOnly(), Bytes: t.Size})
		return
	}
	sec := device.Section{
		Interval: constraint.Sized(offset, size), Object: o, Site: site, Base: offset, Element: t.Innermost().Size,
		Implicit: true, Pointer: t.IsPointer(), This: site.Name == ImplicitThis && !site.IsExplicit(),
	}
	for _, other := range k.Explicit {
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
	s.InvalidateAliases(o)
	k.Transfer.Sections = append(k.Transfer.Sections, k.rules.MapImplicitly(s, sec, t)...)
}

func (k *Kernel) mapReduction(s *machine.State, clause *ir.Clause, item *ir.Item) {
	sec, ok := k.Section(s, clause, item)
	if ok && !slices.ContainsFunc(k.Transfer.Sections, func(other device.Section) bool { return other.Object == sec.Object }) {
		SetMapType(&sec, ir.MapToFrom)
		sec.Implicit, sec.Hold = true, k.Directive.Model == ir.OpenACC
		k.Transfer.Sections = append(k.Transfer.Sections, sec)
	}
}
