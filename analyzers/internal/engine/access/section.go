package access

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file checks a kernel's accesses against the sections that are mapped for it.

// checkSection logs a kernel's access that leaves the one section that its pointer stands for.
func (x *Checker) checkSection(s *machine.State, a *machine.Access, footprint *constraint.Footprint) {
	host, entries := a.Object.Original, s.Devices().Entries(a.Object)
	if len(entries) == 0 && s.IsKnown(host) && s.Feasible(footprint.When) {
		// The pointer was attached or translated while its target was still mapped.
		x.noteUnmapped(s, host, a, event.NotPresent, footprint.IsCertain())
	}
	if len(entries) == 0 || entries[0].MayPreexist || entries[0].Hi == nil || entries[0].Permanent || !s.Feasible(footprint.When) {
		return
	}
	m, size := entries[0], s.Content(host).Size
	switch touched, named := footprint.Exact, x.Kernel.Named[host]; {
	case m.Member:
		if x.missesMembers(s, a, footprint, entries) {
			x.noteStray(s, a, m, footprint, event.StrayAccess{Site: m.Site, Why: event.MemberNotMapped})
		}
	case len(entries) != 1:
	case named.Site.IsExplicit():
		if s.Disjoint(named.Interval, footprint.Reach) {
			x.noteStray(s, a, m, footprint, event.StrayAccess{Site: named.Site, Why: event.MemberNotNamed})
		}
	case touched != nil && (s.Facts.Exceeds(touched.Hi, m.Hi, size) || s.Facts.Exceeds(m.Lo, touched.Lo, size, m.Hi.Sub(m.Lo))):
		x.noteStray(s, a, m, footprint, event.StrayAccess{Site: m.Site})
	default:
		if twin := x.twinOf(s, a, footprint, m); twin != nil {
			x.noteStray(s, a, m, footprint, event.StrayAccess{Site: m.Site, Why: event.LengthOfTwin, Twin: twin.Name})
		}
	}
}

// missesMembers reports whether an access lies outside all the members of a struct that are mapped.
// Compilers add those that a method uses, and the pointers to sections.
func (x *Checker) missesMembers(s *machine.State, a *machine.Access, footprint *constraint.Footprint, entries []*device.Mapping) bool {
	host := a.Object.Original
	mayBeHolder := a.Size == x.Int(memory.PointerSize) && (s.Devices().Usage(host).MaybeAttached != nil || len(s.Pointees(host, footprint.Reach)) > 0)
	return !mayBeHolder && !x.Frame.Function.Callee.Method && !a.Padded &&
		!slices.ContainsFunc(entries, func(m *device.Mapping) bool { return m.Associated || !s.Disjoint(m.Interval, footprint.Reach) })
}

// twinOf returns the other array whose size a section was given by mistake, as in map(a[0:m]) where a has n
// elements and b has m. It is nil unless n and m are unrelated, and the access depends on n alone.
func (x *Checker) twinOf(s *machine.State, a *machine.Access, footprint *constraint.Footprint, m *device.Mapping) (twin *memory.Object) {
	size := s.Content(a.Object.Original).Size
	if size == nil || size == m.Hi || m.Lo != x.Zero || (size.Flags|m.Hi.Flags)&^sym.Derived != 0 {
		return nil
	}
	own := size.Newest(func(n *sym.Atom) bool { return n.Kind == sym.Symbol && !m.Hi.Has(n) })
	other := m.Hi.Newest(func(n *sym.Atom) bool { return n.Kind == sym.Symbol && !size.Has(n) })
	goesBy := func(number *sym.Atom) bool { return a.Offset.Has(number) || footprint.Reach.Hi.Has(number) }
	if own == nil || other == nil || !goesBy(own) || goesBy(other) ||
		s.Facts.Decide(sym.Compare(ir.Le, own.Value, other.Value)) != sym.Unknown || s.Facts.Decide(sym.Compare(ir.Ge, own.Value, other.Value)) != sym.Unknown {
		return nil
	}
	s.EachObject(func(o *memory.Object, c *memory.Content) {
		if twin == nil && c.Size == m.Hi && device.UsageOf(c).IsInUse() {
			twin = o
		}
	})
	return twin
}

// noteStray completes and logs an access that strays from an entry.
func (x *Checker) noteStray(s *machine.State, a *machine.Access, m *device.Mapping, footprint *constraint.Footprint, found event.StrayAccess) {
	if s = s.Given(footprint.When, nil); !x.IsNewFault(s, a.Object, journal.Key{Kind: journal.StrayAccess, At: a.Span, Other: found.Site.Span(), Call: found.Site.CallSpan()}) {
		return
	}
	found.Fault = faultOf(x.Machine, s, a.Object.Original, a, footprint.IsCertain() && found.Why <= event.MemberNotMapped)
	if found.Kernel, found.Write = x.Kernel.Directive, a.Write; found.Why == event.OutsideRange {
		found.Accessed, found.Section = x.Elements(s, *footprint.Exact, m.Element), x.Elements(s, m.Interval, m.Element)
	}
	if !x.IsToBlame(found.Site) {
		found.Inner, found.InnerFunction, found.Site = found.Site.Span(), found.Site.Function, event.Site{}
	}
	x.Journal.Log.StrayAccesses = append(x.Journal.Log.StrayAccesses, found)
}

// checkElementPastEnd logs a kernel that maps just the one element of a caller's array at which all
// its accesses stop, as with a[n] for a[:n]. No mapping of the caller's makes that right.
func (x *Checker) checkElementPastEnd(s *machine.State, log []machine.Access, footprintOf func(int) *constraint.Footprint) {
	var seen []*memory.Object
	for i := range log {
		a := &log[i]
		if !a.Object.IsCopy() || a.Possible || slices.Contains(seen, a.Object) {
			continue
		}
		seen = append(seen, a.Object)
		entries := s.Devices().Entries(a.Object)
		if len(entries) != 1 || !entries[0].MayPreexist || entries[0].Site.Directive != x.Kernel.Directive {
			continue
		}
		m, touched := entries[0], footprintOf(i).Exact
		stops := m.Hi == m.Lo.Plus(m.Element) && touched != nil && touched.Hi == m.Lo && !m.Member
		for j := i + 1; stops && j < len(log); j++ {
			stops = log[j].Object != a.Object || s.Disjoint(footprintOf(j).Reach, m.Interval)
		}
		if stops {
			x.noteStray(s, a, m, footprintOf(i), event.StrayAccess{Site: m.Site})
		}
	}
}
