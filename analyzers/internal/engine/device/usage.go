package device

import (
	"slices"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Usage is what offloading has done to an object on one path. It does not change once it is stored.
type Usage struct {
	Mappings []*Mapping
	// Stale marks where the object itself is not the newest: the host's copy, or a device block.
	Stale []StaleRange
	Twins []Twin
	Trail *trace.Trail

	// MaybeAttached is set if a runtime may have translated the object's pointers in a way that is
	// not followed, as when a member's pointee is mapped and the object is not.
	MaybeAttached *event.Loss
	// PointersDiffer is set if a device's copy that is out of sight may hold other pointers than the host's.
	PointersDiffer *event.Loss
	// Unattached is the latest update that has put the host's pointers in place of attached ones.
	Unattached ir.Span
	// AddressStandsIn says that its address has been used for a device address that was not known.
	AddressStandsIn bool
	Pinned          bool
	// Revoked is set if a library has taken it away from the host.
	Revoked *event.Revocation
	// Fetched says that the host's copy was last written by a copy from a device.
	Fetched bool
	// HandedOver says that code which was not followed may have copied what the object leads to.
	HandedOver bool
	// DeclaredOnDevice says that it is a variable of device code, which the host does not have.
	DeclaredOnDevice bool
}

var (
	unused           = &Usage{}
	declaredOnDevice = &Usage{DeclaredOnDevice: true}
)

// Declared returns the annotation of a variable that begins in device code, or else on the host.
func Declared(onDevice bool) memory.Annotation {
	if onDevice {
		return declaredOnDevice
	}
	return nil
}

// UsageOf returns the usage in a content, which may be nil.
func UsageOf(c *memory.Content) *Usage {
	if c == nil || c.Annotation == nil {
		return unused
	}
	return c.Annotation.(*Usage)
}

// IsTracked reports whether the object is mapped, or its host copy is stale.
func (u *Usage) IsTracked() bool { return len(u.Mappings)+len(u.Stale) > 0 }

// OutlastsEscape implements memory.Annotation.
func (u *Usage) OutlastsEscape() bool { return !u.IsTracked() && u.Revoked == nil && u.Twins == nil }

// IsInUse reports whether the object is mapped.
func (u *Usage) IsInUse() bool { return len(u.Mappings) > 0 }

// IsStaleOnDevice reports whether the copy on any device is stale.
func (u *Usage) IsStaleOnDevice() bool {
	return slices.ContainsFunc(u.Mappings, func(m *Mapping) bool { return len(m.Stale) > 0 })
}

// SameMappings reports whether two usages have the same entries, with the same counts.
func (u *Usage) SameMappings(other *Usage) bool {
	return slices.EqualFunc(withoutPresumed(u.Mappings), withoutPresumed(other.Mappings), (*Mapping).sameEntry)
}

// Repeats reports whether a pass of a loop left the mappings as it found them, and the same copies
// stale in the same ways or, if exactly is set, in the same ranges.
func (u *Usage) Repeats(before *Usage, exactly bool) bool {
	same := sameKinds
	if exactly {
		same = sameStaleRanges
	}
	return same(before.Stale, u.Stale) &&
		slices.EqualFunc(before.Mappings, u.Mappings, func(m, n *Mapping) bool { return m.sameEntry(n) && same(m.Stale, n.Stale) })
}

// KeepsStale reports whether all that was stale in an earlier usage still is.
func (u *Usage) KeepsStale(before *Usage) bool {
	return hasStaleRanges(u.Stale, before.Stale) &&
		slices.EqualFunc(before.Mappings, u.Mappings, func(m, n *Mapping) bool { return hasStaleRanges(n.Stale, m.Stale) })
}

// References lists the dynamic references on the object.
func (u *Usage) References() (all []Reference) {
	for _, m := range u.Mappings {
		all = append(all, m.References...)
	}
	return all
}

// Usage returns what offloading has done to o.
func (t Tables) Usage(o *memory.Object) *Usage { return UsageOf(t.s.Content(o)) }

// Update changes a copy of o's usage, unless o is dead.
func (t Tables) Update(o *memory.Object, change func(*Usage)) {
	t.s.Update(o, func(c *memory.Content) {
		changed := *UsageOf(c)
		change(&changed)
		c.Annotation = &changed
	})
}

// Record adds a step to o's history.
func (t Tables) Record(o *memory.Object, kind event.StepKind, site event.Site, count int) {
	step := event.Step{Kind: kind, Span: site.Span(), Name: site.Name, Count: count}
	t.Update(o, func(u *Usage) { u.Trail = u.Trail.Then(t.clock.Running(), step) })
}

// IsPinned reports whether o is page-locked or managed.
func (t Tables) IsPinned(o *memory.Object) bool {
	return o.Kind == memory.Pinned || o.Kind == memory.Managed || t.Usage(o).Pinned
}

// IsPageable reports whether o is the host's, and is known not to be pinned.
func (t Tables) IsPageable(o *memory.Object) bool {
	return !IsOnDevice(o) && t.s.IsKnown(o) && (!o.Seeded || t.seeds[o].Pageable) && !t.IsPinned(o)
}

// IsReachable reports whether a device can use the host's address of o.
func (t Tables) IsReachable(o *memory.Object) bool { return t.Shares(o) || t.IsPinned(o) }

// IsOnDevice reports whether o is a device's copy, or a block that only a device has.
func IsOnDevice(o *memory.Object) bool { return o.IsCopy() || o.Kind == memory.DeviceOnly }

// annotator keeps the usages as memory begins, gives up and joins objects.
type annotator struct{ *Platform }

func (a annotator) Initial(o *memory.Object, size sym.Value) memory.Annotation {
	if resident := a.residentMappings(o, size); resident != nil {
		return &Usage{Mappings: resident}
	} else if seeded := a.seededUsage(o); seeded != nil {
		return seeded
	}
	return nil
}

// HandleEscape accepts a block that its class keeps mapped. While such a block lives it stays mapped, so
// all that is lost is which copy is newer and who has to release it.
func (a annotator) HandleEscape(s *memory.State, o *memory.Object) bool {
	tables := a.On(s)
	mappings := tables.Usage(o).Mappings
	if len(mappings) != 1 || a.KeepsMapped == nil || len(mappings[0].References) == 0 || !a.KeepsMapped(mappings[0].References[0].Site.Directive) {
		return false
	}
	if tables.ForgetWhichIsNewer(o); !mappings[0].Uncounted {
		tables.Change(tables.Usage(o).Mappings[0], func(m *Mapping) { m.Seeded, m.Uncounted, m.Hi = true, true, nil })
		s.Update(o, func(c *memory.Content) { c.Size = nil })
	}
	return true
}

func (a annotator) Escaped(s *memory.State, o *memory.Object, c *memory.Content) memory.Annotation {
	u, resident := *UsageOf(c), a.residentMappings(o, c.Size)
	if u.OutlastsEscape() && resident == nil {
		return c.Annotation
	}
	a.On(s).EndCopies(&u)
	// Code out of sight may also give it back to the host.
	u.Stale, u.Twins, u.Mappings, u.Revoked = nil, nil, resident, nil
	return &u
}

// EndCopies ends the devices' copies of an object that dies or escapes.
func (t Tables) EndCopies(u *Usage) {
	for _, m := range u.Mappings {
		t.s.Set(m.Copy, nil)
	}
}
