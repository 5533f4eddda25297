package seed

import (
	"slices"

	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

// This file follows the copies of seeded storage, for which an entry may have more than one object.

// Copied notes that a directive copies an object. What may be the same storage is then in step too.
func (e *Seeds) Copied(s *memory.State, o *memory.Object, toDevice bool) {
	if e == nil {
		return
	}
	list := &e.fetched
	if toDevice {
		list = &e.sent
	}
	isOwnBlock := !o.HasUnknownOrigin()
	if !isOwnBlock && !e.underMain && !slices.Contains(*list, o) {
		*list = append(*list, o)
	}
	for _, other := range e.seeded {
		if other != o && s.HasOwn(other) && (!isOwnBlock && e.mayBeSame(o, other) || slices.Contains(s.Aliases(other), o)) {
			e.platform.On(s).ForgetWhichIsNewer(other)
		}
	}
}

// WroteOnDevice notes a kernel's write, by which the entry may do on the device what it did on the host.
func (e *Seeds) WroteOnDevice(s *memory.State, o *memory.Object) {
	if e == nil || !o.HasUnknownOrigin() || slices.Contains(e.sent, o) {
		return
	}
	if slices.ContainsFunc(e.seeded, func(other *memory.Object) bool {
		return e.mayBeSame(o, other) && e.platform.On(s).Usage(other).IsStaleOnDevice()
	}) {
		e.sent = append(e.sent, o)
	}
}

func (e *Seeds) mayBeSame(a, b *memory.Object) bool {
	f, g := e.found[a], e.found[b]
	if a == b || f == nil || g == nil {
		return true
	}
	areNamedApart := f.direct && (g.direct || g.returned) || g.direct && f.returned
	return !f.seed.IsApartFrom(g.seed) && (!areNamedApart || f.seed.SharesWith(g.seed))
}

func (e *Seeds) wasCopied(o *memory.Object, list []*memory.Object) bool {
	return slices.ContainsFunc(list, func(copied *memory.Object) bool { return e.mayBeSame(o, copied) })
}

// FetchFirst returns the evidence that the entry should have fetched an object which began with the
// device's copy newer. It is nil if any path has, since a flag may say when that is needed.
func (e *Seeds) FetchFirst(o *memory.Object) *event.Basis {
	if e.wasCopied(o, e.fetched) {
		return nil
	}
	return e.found[o].seed.FetchFirst
}

// SendAfter returns the evidence that the entry should send what it has written to an object, or nil.
func (e *Seeds) SendAfter(o *memory.Object) *event.Basis {
	if e == nil {
		return nil
	}
	f := e.found[o]
	if f == nil || f.seed == nil || !f.direct || !e.answersFor(f.seed) || o.HasUnknownOrigin() && e.wasCopied(o, e.sent) {
		return nil
	}
	return f.seed.SendAfter
}
