package memory

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
)

// Dependencies is what some code read and wrote, among the objects that were there before it.
type Dependencies struct {
	// objects holds all that it looked at.
	objects []*Object
	uses    []use
	// Incomplete says that the code did something which is not recorded, and so must not be reused.
	Incomplete bool
}

// use is a read or a write of a scalar, or a look at all the cells in an interval.
type use struct {
	object *Object
	at     constraint.Interval
	kind   useKind
}

type useKind uint8

const (
	readsNumber useKind = iota
	readsPointer
	readsCells
	writesNumber
	writesPointer
)

// watcher records the dependencies of the calls that are running, those of a callee last.
type watcher struct {
	Dependencies
	depth int
	// epoch changes whenever a recording begins or ends, so that each object is listed once in between.
	epoch uint32
}

func (w *watcher) see(o *Object) {
	if w.depth > 0 && o.seen != w.epoch {
		o.seen, w.objects = w.epoch, append(w.objects, o)
	}
}

func (w *watcher) use(o *Object, at constraint.Interval, kind useKind) {
	if w.depth > 0 && !o.IsRegister() {
		w.uses = append(w.uses, use{o, at, kind})
	}
}

func kindOf(base useKind, pointer bool) useKind {
	if pointer {
		return base + 1
	}
	return base
}

// Watch begins to record dependencies from this state, which must not change. The returned function ends that.
func (s *State) Watch() (finish func() *Dependencies) {
	w := &s.heap.watcher
	objects, uses, incomplete := len(w.objects), len(w.uses), w.Incomplete
	w.depth, w.epoch, w.Incomplete = w.depth+1, w.epoch+1, false
	return func() *Dependencies {
		isOlder := func(o *Object) bool { return o.IsLasting() || s.HasOwn(o) }
		f := &Dependencies{objects: distinct(w.objects[objects:], isOlder), uses: distinct(w.uses[uses:], func(u use) bool { return isOlder(u.object) }), Incomplete: w.Incomplete}
		w.depth, w.epoch, w.objects, w.uses, w.Incomplete = w.depth-1, w.epoch+1, w.objects[:objects], w.uses[:uses], incomplete
		s.heap.Rely(f)
		return f
	}
}

// Rely adds some dependencies to those that are being recorded.
func (h *Heap) Rely(f *Dependencies) {
	if w := &h.watcher; w.depth > 0 {
		w.objects, w.uses, w.Incomplete = append(w.objects, f.objects...), append(w.uses, f.uses...), w.Incomplete || f.Incomplete
	}
}

// ForbidReuse notes that the code which is being recorded does something that its dependencies cannot express.
func (h *Heap) ForbidReuse() { h.watcher.Incomplete = true }

// StopWatching drops all recordings.
func (h *Heap) StopWatching() { h.watcher = watcher{epoch: h.watcher.epoch + 1} }

func distinct[T comparable](list []T, keep func(T) bool) (kept []T) {
	seen := map[T]bool{}
	for _, each := range list {
		if keep(each) && !seen[each] {
			seen[each], kept = true, append(kept, each)
		}
	}
	return kept
}

// Has reports whether the code looked at an object that fits.
func (f *Dependencies) Has(fits func(*Object) bool) bool {
	return slices.ContainsFunc(f.objects, func(o *Object) bool { return fits(o.Host()) })
}

// Offsets visits the offsets that were used and are no constants.
func (f *Dependencies) Offsets(visit func(sym.Value)) {
	for _, u := range f.uses {
		if u.at.Lo != nil && !u.at.Lo.IsConst() {
			visit(u.at.Lo)
		}
	}
}

// Holds reports whether all that the code depended on is the same now as then. Numbers need only be alike,
// and allows compares the annotations.
func (f *Dependencies) Holds(then, now *State, alike func(then, now sym.Value) bool, allows func(o *Object, then, now *Content) bool) bool {
	defer func(depth int) { now.heap.watcher.depth = depth }(now.heap.watcher.depth)
	now.heap.watcher.depth = 0
	for _, o := range f.objects {
		a, b := then.Content(o), now.Content(o)
		if a != b && (a == nil || b == nil || a.Size != b.Size || (a.Escaped == nil) != (b.Escaped == nil) ||
			!slices.Equal(a.Elements, b.Elements) || !allows(o, a, b)) {
			return false
		}
	}
	for _, u := range f.uses {
		a, b := then.Content(u.object), now.Content(u.object)
		switch {
		case a == b || u.kind >= writesNumber:
		case u.kind == readsCells:
			was, is := withoutSharedStart(a.Cells, b.Cells)
			if !slices.EqualFunc(then.cellsIn(was, u.at), now.cellsIn(is, u.at), areAlike) {
				return false
			}
		default:
			v, w := then.readCells(u.object, a.Cells, u.at, u.kind == readsPointer), now.readCells(u.object, b.Cells, u.at, u.kind == readsPointer)
			if v != w && (u.kind == readsPointer || !alike(v, w)) {
				return false
			}
		}
	}
	return true
}

func withoutSharedStart(a, b []Cell) (restOfA, restOfB []Cell) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return a, b
}

func (s *State) cellsIn(cells []Cell, at constraint.Interval) []Cell {
	return plist.Filter(cells, func(held Cell) bool {
		return (held.Kind != Unknown || held.Pointer) && !s.Disjoint(held.Interval, at)
	})
}

func areAlike(a, b Cell) bool {
	return a == b || a.Kind == Unknown && b.Kind == Unknown && a.Interval == b.Interval
}

// Outlives reports whether an object, other than a device's copy, has begun or ended between two states.
func Outlives(before, after *State) (found bool) {
	EachChange(before, after, func(o *Object, a, b *Content) { found = found || (a == nil || b == nil) && !o.IsCopy() })
	return found
}

// Repeat makes the changes again that led from one state to another. renew gives the value that a
// number has this time.
func (s *State) Repeat(f *Dependencies, before, after *State, renew func(sym.Value) sym.Value) {
	then := *s
	EachChange(before, after, func(o *Object, a, b *Content) {
		if a == nil || b == nil || s.Content(o) == nil {
			s.Set(o, b)
			return
		}
		s.Update(o, func(c *Content) {
			c.Annotation = s.heap.annotator.Repeat(c, a, b)
			c.Escaped, c.ComputedFloats, c.Elements = b.Escaped, c.ComputedFloats || b.ComputedFloats, b.Elements
		})
		for _, c := range b.Cells {
			if slices.Contains(a.Cells, c) {
				continue
			}
			if !c.Pointer && (c.Kind == Scalar || c.Kind == Unknown) {
				c.Value = renew(c.Value)
			}
			s.Write(o, c)
		}
	})
	// A write that changed nothing then may change something now.
	for _, u := range f.uses {
		if a, pointer := before.Content(u.object), u.kind == writesPointer; u.kind >= writesNumber && a != nil && then.Content(u.object) != a && after.Content(u.object) != nil {
			old := before.readCells(u.object, a.Cells, u.at, pointer)
			if old == after.readCells(u.object, after.Content(u.object).Cells, u.at, pointer) && old != s.readCells(u.object, s.Content(u.object).Cells, u.at, pointer) {
				s.Write(u.object, Cell{Interval: u.at, Value: renew(old), Pointer: pointer})
			}
		}
	}
	s.InheritAliases(after)
}
