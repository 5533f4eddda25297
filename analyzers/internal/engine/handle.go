package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/model"
)

// handle is a queue, an event or a graph whose creation is in sight.
type handle struct {
	outOfOrder, blocking, records, synchronous bool
	// escaped says that code out of sight may have recorded work in it.
	escaped bool
}

func (x *machine) newHandle(h handle) value {
	a := x.symbol(handleRole, 0)
	// No constant that stands for "no handle" is this large.
	a.Lo = x.Int(1 << 32)
	x.handles[a.Value] = &h
	return a.Value
}

// alternatives returns the values that v may have.
func (s *state) alternatives(v value) []value {
	v = s.facts.Simplify(v)
	if a := v.Atom(); a != nil && a.Kind == sym.Choice && !a.Bool {
		return append(s.alternatives(a.X), s.alternatives(a.Y)...)
	}
	return []value{v}
}

// isIdentified reports whether a handle is known to differ from all others that are.
func (x *machine) isIdentified(v value) bool {
	if base := v.Base(); base != nil && base.Lo != nil {
		return v.Sub(base.Value).IsConst()
	}
	return v.IsConst() || x.handles[v] != nil
}

// mayBeSame reports whether two handles may be one.
func (x *machine) mayBeSame(s *state, a, b value) bool {
	for _, v := range s.alternatives(a) {
		for _, w := range s.alternatives(b) {
			if v == w || x.mayStandFor(v, w) || x.mayStandFor(w, v) {
				return true
			}
		}
	}
	return false
}

// mayStandFor reports whether an unknown handle may be the other. What a caller passed in is not
// something that was made afterwards.
func (x *machine) mayStandFor(unknown, other value) bool {
	if x.isIdentified(unknown) {
		return false
	}
	a := unknown.Atom()
	return other.IsConst() || !x.isIdentified(other) || a == nil || a.Flags != 0 || other.Atom() == nil || a.ID > other.Atom().ID
}

// waitsFor reports whether work on one queue may wait for earlier work on another by default.
func (x *machine) waitsFor(s *state, api *model.API, queue, earlier value) bool {
	if x.mayBeSame(s, queue, earlier) {
		return true
	}
	blocks := func(q value) bool { return x.handles[q] == nil || x.handles[q].blocking }
	isDefault := func(q value) bool { return slices.Contains(s.alternatives(q), x.Zero) }
	return api.DefaultQueueBlocks && !x.defines[api.PerThreadMacro] && (isDefault(queue) && blocks(earlier) || isDefault(earlier) && blocks(queue))
}

// mayRace reports whether all that could order two operations is in sight.
func (x *machine) mayRace(a, b *operation) bool {
	inSight := func(op *operation) bool {
		return op.queue == nil || x.isIdentified(op.queue) && (x.handles[op.queue] == nil || !x.handles[op.queue].escaped)
	}
	return a.isTask && b.isTask || inSight(a) && inSight(b) && (a.api == b.api || a.isTask != b.isTask)
}

// eventSet is some events, or every one that an object holds, or any event at all.
type eventSet struct {
	events []value
	holder *object
	any    bool
}

func (x *machine) matches(s *state, set eventSet, api *model.API, op *operation) bool {
	if op.api != api {
		return false
	}
	return set.any || set.holder != nil && op.home == set.holder || slices.ContainsFunc(set.events, func(e value) bool {
		return slices.ContainsFunc(op.events, func(own value) bool { return x.mayBeSame(s, e, own) })
	})
}

func (x *machine) addEvent(s *state, set *eventSet, v value) {
	for _, e := range s.alternatives(v) {
		recorded := slices.ContainsFunc(s.async.pending, func(op *operation) bool { return slices.Contains(op.events, e) })
		if h := x.handles[e]; h != nil && h.escaped || h == nil && !e.IsConst() && !recorded {
			set.any = true
		} else if !e.IsConst() {
			set.events = append(set.events, e)
		}
	}
}

func (m *modelCall) eventsOf(s *state, list ...model.Handles) (set eventSet) {
	const maxListed = 64
	for _, h := range list {
		if h.Value != nil {
			m.addEvent(s, &set, m.value(s, h.Value))
			continue
		}
		pointer, count := m.eval(s, h.Pointer), s.facts.Simplify(m.value(s, h.Count))
		o, offset := m.resolve(s, pointer.value)
		if o == nil || count == m.Zero {
			continue
		}
		element := pointer.typ.Pointee()
		if count.IsConst() && count.Const <= maxListed {
			for i := range count.Const {
				m.addEvent(s, &set, m.read(s, o, offset.Plus(i*scalarSize(element)), scalarSize(element), element == nil || element.IsPointer()))
			}
			continue
		}
		set.holder, set.any = o, set.any || o.isForeign()
		if c := m.content(s, o); c != nil {
			for _, held := range c.cells {
				if held.kind == scalarCell || held.kind == familyCell {
					m.addEvent(s, &set, held.value)
				} else {
					set.any = set.any || held.kind != zeroCell
				}
			}
		}
	}
	return set
}
