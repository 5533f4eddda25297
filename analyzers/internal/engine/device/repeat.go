package device

import (
	"slices"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
)

// This file lets the changes that some code made to the tables be repeated in a later state.

// Allows reports whether code that ran on the content then would do the same on the content now. Both must
// be mapped alike, and all that was stale must still be. No other stale range may matter to the code:
// matters tells that for a range of a device's copy, or with a nil object for one of the host's.
func Allows(then, now *memory.Content, matters func(*memory.Object, StaleRange) bool) bool {
	u, v := UsageOf(then), UsageOf(now)
	allows := func(side *memory.Object, old, current []StaleRange) bool {
		return !slices.ContainsFunc(old, func(r StaleRange) bool { return !slices.ContainsFunc(current, r.sameDefect) }) &&
			!slices.ContainsFunc(current, func(r StaleRange) bool { return !slices.ContainsFunc(old, r.sameCondition) && matters(side, r) })
	}
	return u == v || u.IsTracked() == v.IsTracked() && (u.MaybeAttached == nil) == (v.MaybeAttached == nil) && (u.PointersDiffer == nil) == (v.PointersDiffer == nil) &&
		u.Pinned == v.Pinned && (u.Revoked == nil) == (v.Revoked == nil) && u.HandedOver == v.HandedOver && allows(nil, u.Stale, v.Stale) &&
		slices.EqualFunc(u.Twins, v.Twins, Twin.isLike) &&
		slices.EqualFunc(u.Mappings, v.Mappings, func(m, n *Mapping) bool {
			return m.sameEntry(n) && slices.Equal(m.Attachments, n.Attachments) && allows(m.Copy, m.Stale, n.Stale)
		})
}

func (r StaleRange) sameCondition(other StaleRange) bool {
	return r.sameDefect(other) && r.When == other.When && r.Maybe == other.Maybe
}

// Repeat applies the change from before to after to the usage in now, for which Allows must hold.
func (p *Platform) Repeat(now, before, after *memory.Content) memory.Annotation {
	if before.Annotation == after.Annotation {
		return now.Annotation
	}
	if now.Annotation == before.Annotation || after.Annotation == nil {
		return after.Annotation
	}
	withOthers := func(changed, old, current []StaleRange) []StaleRange {
		others := plist.Filter(current, func(r StaleRange) bool {
			return !slices.ContainsFunc(old, r.sameDefect) && !slices.ContainsFunc(changed, r.sameDefect)
		})
		return p.bounded(slices.Concat(changed, others))
	}
	u, old, current := *UsageOf(after), UsageOf(before), UsageOf(now)
	u.Stale = withOthers(u.Stale, old.Stale, current.Stale)
	u.Mappings = plist.Changed(u.Mappings, func(entry **Mapping) {
		if i := slices.IndexFunc(old.Mappings, func(m *Mapping) bool { return m.ID() == (*entry).ID() }); i >= 0 {
			m := **entry
			m.Stale = withOthers(m.Stale, old.Mappings[i].Stale, current.Mappings[i].Stale)
			*entry = &m
		}
	})
	return &u
}
