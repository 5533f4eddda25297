package memory

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// State is the memory of one path. All that it points to is immutable, so a copy of it is a fork.
type State struct {
	constraint.Path

	heap     *Heap
	contents pmap.Map[*Content]
	aliases  pmap.Map[*aliasSet]
	// before is set if code out of sight ran before the path began. All globals are then unknown.
	before *event.Loss
	// since is set if such code has run on the path. The globals that other files can name are then unknown.
	since *event.Loss
}

// Start returns the memory at the start of the program or, if before says why, after unknown code has run.
func (h *Heap) Start(before *event.Loss) State { return State{heap: h, before: before} }

// Content is an object on one path.
type Content struct {
	Size  sym.Value // nil if unknown
	Cells []Cell
	// Escaped is set if code out of sight may have mapped, unmapped or freed the object.
	Escaped *event.Loss
	// Exists is the condition under which it was allocated and not freed, or nil for always.
	Exists sym.Value
	// Ended marks what is left of a seeded object that was freed. With no content it would begin again.
	Ended bool
	// ComputedFloats says that its floating-point numbers are not in its cells.
	ComputedFloats bool
	// Elements lists the parts of it that are summaries, an outer one before those within it.
	Elements []Elements
	// full says that it is an array with more numbers than are worth keeping.
	full bool

	Annotation Annotation // may be nil
}

// Annotation is what a higher layer records of an object on one path. It never changes.
type Annotation interface {
	// OutlastsEscape reports whether all that it says would still hold if the object escaped.
	OutlastsEscape() bool
	// IsInUse reports whether the layer holds on to the object, so that no other can stand for it.
	IsInUse() bool
}

// Annotator is the layer that owns the annotations.
type Annotator interface {
	// Initial returns the annotation of a lasting object that no path has touched.
	Initial(o *Object, size sym.Value) Annotation
	// HandleEscape makes the change that code out of sight would make to o, if it knows that. It reports
	// whether it did, in which case o does not escape.
	HandleEscape(s *State, o *Object) bool
	// Escaped returns the annotation that o has once it has escaped. It may end other objects.
	Escaped(s *State, o *Object, c *Content) Annotation
	// Repeat returns the annotation that a content has after the change that led from before to after.
	Repeat(c, before, after *Content) Annotation
	// Join returns the annotation of an object that both paths have.
	Join(j *Join, o *Object, inA, inB *Content) Annotation
}

// IsWritten reports whether the program may have put anything in the object, as opposed to the loader.
func (c *Content) IsWritten() bool {
	return c.ComputedFloats || c.Escaped != nil || slices.ContainsFunc(c.Cells, func(held Cell) bool { return held.Kind != Zeros || held.Lo != nil })
}

// Content returns what o holds, or nil if it is dead or not yet born.
func (s *State) Content(o *Object) *Content {
	s.heap.watcher.see(o)
	if c := s.contents.Get(o.Atom.ID); c != nil || !o.IsLasting() {
		return c
	}
	which := 0
	if g := o.Global; g != nil && (s.before != nil || !g.Defined || s.since != nil && !g.Internal && !g.Type.IsReadOnly()) {
		which = 1
	}
	if o.initial[which] == nil {
		o.initial[which] = s.heap.initialContent(o, which == 1)
	}
	return o.initial[which]
}

func (h *Heap) initialContent(o *Object, unknown bool) *Content {
	c := &Content{}
	if o.Type != nil && o.Type.Size >= 0 {
		c.Size = h.clock.Int(o.Type.Size)
	}
	if unknown {
		c.Escaped = unknownFromStart
	} else if o.Class == event.Static && o.Kind != GroupShared {
		c.Cells = []Cell{{Kind: Zeros}}
	}
	c.Annotation = h.annotator.Initial(o, c.Size)
	return c
}

// KeepConstant makes the present values of a constant global those that it has on the paths which
// begin after unknown code has run.
func (s *State) KeepConstant(o *Object) {
	c := s.Content(o)
	o.initial[1] = &Content{Size: c.Size, Cells: c.Cells, Escaped: unknownFromStart}
}

// HasOwn reports whether the path has begun or changed o, and not ended it.
func (s *State) HasOwn(o *Object) bool { return s.contents.Get(o.Atom.ID) != nil }

// HasEnded reports whether o is dead or not yet born.
func (s *State) HasEnded(o *Object) bool {
	c := s.Content(o)
	return c == nil || c.Ended
}

// Set gives o a content, or with nil ends it.
func (s *State) Set(o *Object, c *Content) { s.contents = s.contents.Set(o.Atom.ID, c) }

// Update changes a copy of o's content, unless o is dead.
func (s *State) Update(o *Object, change func(*Content)) {
	if c := s.Content(o); c != nil {
		changed := *c
		change(&changed)
		s.Set(o, &changed)
	}
}

// EachObject visits the objects that have content of their own. What visit changes is not seen.
func (s *State) EachObject(visit func(*Object, *Content)) {
	s.contents.Each(func(id uint32, c *Content) { visit(s.heap.objects.get(id), c) })
}

// EachChange visits the objects whose content differs between two paths, in either of which it may
// be nil. What visit changes is not seen.
func EachChange(a, b *State, visit func(o *Object, inA, inB *Content)) {
	first, second := *a, *b
	first.contents.Diff(second.contents, func(id uint32, _, _ *Content) {
		o := a.heap.objects.get(id)
		visit(o, first.Content(o), second.Content(o))
	})
}
