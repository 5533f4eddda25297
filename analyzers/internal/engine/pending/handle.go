package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
)

// Handle describes a queue, an event or a graph whose creation is in sight.
type Handle struct {
	// OutOfOrder, Blocking, Records and Synchronous are as in model.Create.
	OutOfOrder, Blocking, Records, Synchronous bool
	// Many says that it was made in a pass of a loop which stands for many, so it may be any of their handles.
	Many bool
	// Shared says that another runtime may put its own work in it.
	Shared bool
	// escaped says that code out of sight may have put work in it.
	escaped bool
}

// NewHandle returns the value of a handle that is made at the current point.
func (w Work) NewHandle(h Handle) sym.Value {
	a := w.clock.Symbol(point.Handle, 0)
	// No constant that stands for "no handle" is this large.
	a.Handle, a.Lo = true, w.clock.Int(1<<32)
	w.handles = w.handles.Set(a.ID, &h)
	return a.Value
}

// Handle returns what is known of the handle that v, which may be nil, is, or nil.
func (s *State) Handle(v sym.Value) *Handle {
	if v == nil || v.Atom() == nil || !v.Atom().Handle {
		return nil
	}
	return s.handles.Get(v.Atom().ID)
}

// Escape notes that code out of sight has got a value, which may be a handle.
func (s *State) Escape(v sym.Value) {
	if h := s.Handle(v); h != nil && !h.escaped {
		escaped := *h
		escaped.escaped = true
		s.handles = s.handles.Set(v.Atom().ID, &escaped)
	}
}

// HasEscaped reports whether v is a handle that code out of sight may have got.
func (s *State) HasEscaped(v sym.Value) bool { return s.Handle(v) != nil && s.Handle(v).escaped }

// isIdentified reports whether it is known which handle v is. Two such values are the same handle only if
// they are equal.
func (s *State) isIdentified(v sym.Value) bool {
	if base := v.Base(); base != nil && base.Lo != nil {
		return v.Sub(base.Value).IsConst()
	}
	return v.IsConst() || s.Handle(v) != nil
}

// MayBeSame reports whether two handles may be one.
func (w Work) MayBeSame(a, b sym.Value) bool {
	for _, v := range w.path.Alternatives(a) {
		for _, other := range w.path.Alternatives(b) {
			if v == other || w.mayStandFor(v, other) || w.mayStandFor(other, v) {
				return true
			}
		}
	}
	return false
}

// mayStandFor reports whether an unknown handle may be the other. What a caller passed in is not
// something that was made afterwards.
func (s *State) mayStandFor(unknown, other sym.Value) bool {
	if s.isIdentified(unknown) {
		return false
	}
	a := unknown.Atom()
	return other.IsConst() || !s.isIdentified(other) || a == nil || a.Flags != 0 || other.Atom() == nil || a.ID > other.Atom().ID
}

// MayRace reports whether all that could order two operations is in sight.
func (s *State) MayRace(a, b *Operation) bool {
	inSight := func(op *Operation) bool {
		h := s.Handle(op.Queue)
		return op.Queue == nil || s.isIdentified(op.Queue) && (h == nil || !h.escaped)
	}
	isTaskA, isTaskB := a.Task != nil, b.Task != nil
	// One library's queue may be another's under a second name.
	mayShareQueue := a.API != b.API && isTaskA == isTaskB && a.Queue != nil && b.Queue != nil && !shareStreams(a.API, b.API)
	return isTaskA && isTaskB || a.API == b.API && isSynchronousQueue(b.Queue) || inSight(a) && inSight(b) && !mayShareQueue
}

// Events is some events, or every one that an object holds, or any event at all.
type Events struct {
	Listed []sym.Value
	Holder *memory.Object
	// Count is the length of the list in Holder.
	Count sym.Value
	Any   bool
}

// AddEvent adds to a set the events that v may be.
func (w Work) AddEvent(set *Events, v sym.Value) {
	for _, e := range w.path.Alternatives(v) {
		recorded := slices.ContainsFunc(w.Operations, func(op *Operation) bool { return slices.Contains(op.Events, e) })
		if base := e.Base(); base != nil && base.Lo != nil && !recorded {
			continue // the address of an object, which some libraries use for "no event"
		}
		if h := w.Handle(e); h != nil && h.escaped || h == nil && !e.IsConst() && !recorded {
			set.Any = true
		} else if !e.IsConst() {
			set.Listed = append(set.Listed, e)
		}
	}
}

// signals reports whether one of some events may stand for op.
func (w Work) signals(set Events, op *Operation) bool {
	return set.Any || set.Holder != nil && op.EventHolder == set.Holder || slices.ContainsFunc(set.Listed, func(e sym.Value) bool {
		return slices.ContainsFunc(op.Events, func(own sym.Value) bool { return w.MayBeSame(e, own) })
	})
}
