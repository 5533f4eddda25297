package memory

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// This file explains why an object is unknown. Nothing in it decides what a path does.

// origin is a loss, and the object in which knowledge was lost. Objects get their names late, so
// the two are put together only when the loss is reported.
type origin struct {
	why    *event.Loss
	holder *Object // may be nil
	// earlier lists the parts of a cell whose pointers were lost before, the oldest first. The
	// first loss is the one to mend.
	earlier []lostPart
}

type lostPart struct {
	constraint.Interval
	why    *event.Loss
	holder *Object
}

func (h *Heap) origin(a *sym.Atom) origin {
	if found := h.origins.get(a.ID); found != nil {
		return *found
	}
	return origin{}
}

func (h *Heap) setOrigin(a *sym.Atom, from origin) { h.origins.set(a.ID, &from) }

// lostParts returns where some cells hold no known pointer any more within an interval, and why.
func (s *State) lostParts(cells []Cell, at constraint.Interval) (parts []lostPart) {
	for _, c := range cells {
		switch {
		case !c.Pointer && c.Kind != Copied, arePlainlyApart(c.Interval, at):
		case c.Kind == Unknown:
			from := s.heap.origin(c.Value.Atom())
			parts = addParts(parts, from.earlier...)
			parts = addParts(parts, lostPart{c.Interval, from.why, from.holder})
		default:
			parts = plist.Filter(parts, func(part lostPart) bool { return arePlainlyApart(part.Interval, c.Interval) })
		}
	}
	return parts
}

// arePlainlyApart reports whether one interval ends a fixed distance before the other. It tries no proof,
// which would cost too much for an explanation.
func arePlainlyApart(a, b constraint.Interval) bool {
	isBefore := func(hi, lo sym.Value) bool {
		if hi == nil || lo == nil {
			return false
		}
		gap, isFixed := lo.Beyond(hi)
		return isFixed && gap >= 0
	}
	return isBefore(a.Hi, b.Lo) || isBefore(b.Hi, a.Lo)
}

// addParts keeps the older loss of each interval. It changes neither list, and may return either.
func addParts(parts []lostPart, newer ...lostPart) []lostPart {
	if len(parts) == 0 {
		return newer
	}
	parts = slices.Clip(parts)
	for _, part := range newer {
		if !slices.ContainsFunc(parts, func(older lostPart) bool { return older.Interval == part.Interval }) {
			parts = append(parts, part)
		}
	}
	return parts
}

// firstLoss returns the oldest of some parts that holds an interval, or else a later loss.
func (s *State) firstLoss(parts []lostPart, at constraint.Interval, later origin) origin {
	for _, part := range parts {
		if s.Covers(part.Interval, at) {
			return origin{why: part.why, holder: part.holder}
		}
	}
	return later
}

// WhyUnknown explains an object that is not known.
func (s *State) WhyUnknown(o *Object) *event.Loss {
	found := s.originOf(o)
	if found.why == nil {
		found.why = s.heap.clock.Loss(event.UnknownPointer)
	}
	loss := *found.why
	if found.holder != nil {
		loss.Storage = cmp.Or(loss.Storage, found.holder.Name)
	}
	loss.Storage = cmp.Or(loss.Storage, o.Name, o.Atom.Name)
	return &loss
}

func (s *State) originOf(o *Object) origin {
	if o.HasUnknownOrigin() {
		if found := s.originOfPointer(o.Atom); found.why != nil {
			return found
		}
	}
	switch c := s.Content(o); {
	case c == nil || c.Escaped == nil:
		return origin{}
	case c.Escaped != unknownFromStart:
		return origin{why: c.Escaped, holder: o}
	case !o.Global.Defined:
		return origin{why: &event.Loss{Reason: event.NoDefinition, At: o.Born}, holder: o}
	}
	return origin{why: cmp.Or(s.before, s.since), holder: o}
}

// originOfPointer takes a choice between pointers to be unknown because one of them is, if one is.
func (s *State) originOfPointer(a *sym.Atom) origin {
	if a.Kind == sym.Choice {
		for _, arm := range [...]*sym.Atom{a.X.Base(), a.Y.Base()} {
			if arm != nil && s.heap.At(arm).HasUnknownOrigin() {
				return s.originOfPointer(arm)
			}
		}
	}
	return s.heap.origin(a)
}

// Explain says why a pointer is of unknown origin.
func (h *Heap) Explain(pointer sym.Value, why *event.Loss) {
	if base := pointer.Base(); base != nil {
		h.setOrigin(base, origin{why: why})
	}
}

// explainLoad says why a pointer that was loaded from o is unknown, unless its cell has said.
func (s *State) explainLoad(pointer sym.Value, o *Object, known origin) {
	if known.why == nil {
		known = s.originOf(o.Host())
	}
	if known.why == nil {
		if s.heap.origin(pointer.Base()).why != nil {
			return
		}
		known = origin{why: s.heap.clock.Loss(event.UnknownElement), holder: o}
	}
	s.heap.setOrigin(pointer.Base(), known)
}

// inherit returns why the pointers in c are unknown if they are already, and else another reason.
func (h *Heap) inherit(c Cell, otherwise origin) origin {
	if c.Kind == Unknown && c.Pointer {
		return h.origin(c.Value.Atom())
	}
	return otherwise
}
