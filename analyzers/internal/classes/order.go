package classes

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/ir"
)

// order follows one class through the steps in source order, to see which copy is newer where.
type order struct {
	class *class
	// steps holds, for each activation that leads to a use of the class, the steps that do.
	steps map[*survey.Activation][]step
	runs  map[runKey]*run
	done  map[*survey.Activation]survey.Action
	// entries and mappedBlocks cache the methods of those names.
	entries      []*survey.Activation
	mappedBlocks []*place.Place
	// shortCopies holds the reads of many elements that follow, in one function, a copy of one.
	shortCopies []shortCopy
}

// step is a use of the class, or else a call that leads to one.
type step struct {
	survey.Position
	use *survey.Use
}

type shortCopy struct {
	staleRead
	copied *survey.Use
}

type side uint8

const (
	neither side = iota
	host
	device
)

// state is what is known of the class between two steps.
type state struct {
	mapped bool
	newer  side
}

type runKey struct {
	activation *survey.Activation
	from       state
}

// run is what an activation makes of a state.
type run struct {
	end state
	// write made one side newer. It is nil if the activation started so.
	write *sighting
	// stale holds the reads by each side of its older copy: the first in each function.
	stale [device + 1][]staleRead
	// hostWrites holds the first in each function.
	hostWrites []*sighting
	// recomputes says that the host writes over its older copy.
	recomputes bool
}

type staleRead struct {
	read *sighting
	// write is nil if it came before the activation.
	write *sighting
}

func (k *class) ordered() *order {
	if k.order != nil {
		return k.order
	}
	o := &order{class: k, steps: map[*survey.Activation][]step{}, runs: map[runKey]*run{}, done: map[*survey.Activation]survey.Action{}}
	var add func(step)
	add = func(s step) {
		isNew := o.steps[s.In] == nil
		if o.steps[s.In] = append(o.steps[s.In], s); isNew {
			for _, call := range s.In.Callers {
				add(step{Position: call})
			}
		}
	}
	for _, u := range k.uses {
		add(step{u.Position, u})
	}
	for _, steps := range o.steps {
		slices.SortStableFunc(steps, func(a, b step) int { return a.Index - b.Index })
	}
	k.order = o
	return o
}

// actions returns all that an activation does to the class, itself or through its callees.
func (o *order) actions(a *survey.Activation) survey.Action {
	all, known := o.done[a]
	if known || o.steps[a] == nil {
		return all
	}
	o.done[a] = 0
	o.done[a] = o.actionsBefore(survey.Position{In: a, Index: len(a.Steps)})
	return o.done[a]
}

// actionsBefore returns what an activation does to the class before one of its steps.
func (o *order) actionsBefore(end survey.Position) (all survey.Action) {
	for _, s := range o.steps[end.In] {
		switch {
		case s.Index >= end.Index:
		case s.use != nil:
			all |= s.use.Action
		default:
			all |= o.actions(s.Step().Callee)
		}
	}
	return all
}

func (o *order) run(a *survey.Activation, from state) *run {
	r := o.runs[runKey{a, from}]
	if r != nil {
		return r
	}
	// A recursive call leaves neither side newer.
	o.runs[runKey{a, from}] = &run{end: state{mapped: from.mapped}}
	r = &run{end: from}
	for i, s := range o.steps[a] {
		if s.use != nil {
			o.noteShortCopy(r, s.use, o.steps[a][i+1:])
			o.apply(r, s.use)
		} else {
			r.then(o.run(s.Step().Callee, r.end), s.Position)
		}
	}
	o.runs[runKey{a, from}] = r
	return r
}

// then adds what a callee does.
func (r *run) then(callee *run, call survey.Position) {
	for reader, reads := range callee.stale {
		for _, found := range reads {
			r.noteStale(side(reader), found.read.seenFrom(call), cmp.Or(found.write.seenFrom(call), r.write))
		}
	}
	for _, write := range callee.hostWrites {
		r.noteHostWrite(write.seenFrom(call))
	}
	if r.end, r.recomputes = callee.end, r.recomputes || callee.recomputes; callee.write != nil {
		r.write = callee.write.seenFrom(call)
	}
}

func (o *order) apply(r *run, u *survey.Use) {
	switch action := u.Action; {
	case action == survey.Send && r.end.newer == device && u.Site.Directive.Has(ir.TargetUpdate):
		// An update in the wrong direction leaves the host's copy as old as it was.
	case action&(survey.Send|survey.Fetch) != 0:
		isStructured := u.Site.Directive.Body != nil
		counted := u.Has(survey.IfCounted) && (r.end.mapped && isStructured || o.class.isDeclaredOnDevice())
		if !counted {
			r.end.newer = neither
		}
	case action == survey.Enter:
		r.end.mapped = true
	case action == survey.Exit:
		r.end.mapped = o.class.isDeclaredOnDevice()
	case action&(survey.HostWrite|survey.DeviceWrite) != 0:
		r.applyWrite(u)
	case u.Has(survey.Uncertain):
	case action == survey.HostRead:
		r.applyRead(u, host)
	case action == survey.DeviceRead && r.end.mapped:
		r.applyRead(u, device)
	}
}

func (r *run) applyWrite(u *survey.Use) {
	writer := host
	if u.Action&survey.DeviceWrite != 0 {
		writer = device
	}
	switch {
	case !u.Has(survey.Uncertain|survey.Initial) && (writer == host || r.end.mapped):
		r.recomputes = r.recomputes || writer == host && r.end.newer == device
		if r.end.newer, r.write = writer, sight(u); writer == host {
			r.noteHostWrite(r.write)
		}
	case r.end.newer != writer:
		r.end.newer = neither
	}
}

func (r *run) noteHostWrite(write *sighting) {
	if !slices.ContainsFunc(r.hostWrites, func(known *sighting) bool { return known.function() == write.function() }) {
		r.hostWrites = append(r.hostWrites, write)
	}
}

func (r *run) applyRead(u *survey.Use, reader side) {
	if r.end.newer != neither && r.end.newer != reader {
		r.noteStale(reader, sight(u), r.write)
	}
}

func (r *run) noteStale(reader side, read, write *sighting) {
	if !slices.ContainsFunc(r.stale[reader], func(known staleRead) bool { return known.read.function() == read.function() }) {
		r.stale[reader] = append(r.stale[reader], staleRead{read, write})
	}
}

// readsAsFound returns the reads by one side that come before the run has copied or written anything.
func (o *order) readsAsFound(a *survey.Activation, reader side) (reads []*sighting) {
	for _, found := range o.run(a, state{true, host + device - reader}).stale[reader] {
		if found.write == nil {
			reads = append(reads, found.read)
		}
	}
	return reads
}

// noteShortCopy looks at a copy back of one element, where a kernel has written many and the next
// thing that the function does to the class is to read many.
func (o *order) noteShortCopy(r *run, u *survey.Use, later []step) {
	if u.Action != survey.Fetch || u.Traits != survey.OneElement || r.end.newer != device || r.write == nil || !r.write.Has(survey.Many) || len(later) == 0 {
		return
	}
	if next := later[0].use; next != nil && next.Action == survey.HostRead && next.Traits == survey.Many {
		o.shortCopies = append(o.shortCopies, shortCopy{staleRead{sight(next), r.write}, u})
	}
}
