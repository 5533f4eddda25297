package access

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// To reuse a staging buffer, or to keep the input beside a result, is normal where a program copies by
// calls. So a twin counts as stale only if the write that it misses is of no use anywhere in the entry.
// This file finds those writes. It follows the order of execution and not one path, so it errs on the
// side of "used".

// results holds the writes to blocks and to their twins.
type results struct {
	// all is in order. A result's number is its index plus 1.
	all []*result
	// open holds those of each object that a read may still get.
	open     map[*memory.Object][]*result
	sites    map[writeSite]*siteUse
	routines map[place]*routine
	chains   map[place]int
	// sizes holds the sizes of the blocks that have results.
	sizes map[sym.Value]bool
}

// place is a span, with the number of the chain of calls that reaches it. All passes of a loop share it.
type place struct {
	calls int
	span  ir.Span
}

// writeSite is a place that writes some storage: a host's store, or a launch.
type writeSite struct {
	place
	storage event.Storage
}

// result is one write.
type result struct {
	*siteUse
	object *memory.Object
	size   sym.Value // of the object
	write  ir.Span
	// written is what it is known to touch, and unread the parts that nothing has read.
	written *constraint.Footprint
	unread  []constraint.Interval
	branch  *constraint.Branch
}

// siteUse is what becomes of all writes of one site.
type siteUse struct {
	// by is nil for the host.
	by *routine
	// partlyUsed says that the host, or code out of sight, may read part of one of the writes. used says that
	// it may read all of one.
	partlyUsed, used bool
	readers          []*routine
	// inPlace says that the routine that writes reads the storage too.
	inPlace bool
}

// routine is a kernel, or a library's function that works on a device, at one place.
type routine struct {
	event.Call
	place  place
	writes []*siteUse
	// matters says that something which it does is used.
	matters bool
}

func newResults() results {
	return results{
		open: map[*memory.Object][]*result{}, sites: map[writeSite]*siteUse{}, routines: map[place]*routine{},
		chains: map[place]int{}, sizes: map[sym.Value]bool{},
	}
}

func (r *results) placeOf(in *point.Frame, span ir.Span) place {
	if in == nil || in.Caller == nil {
		return place{span: span}
	}
	call := r.placeOf(in.Caller, in.Call)
	if r.chains[call] == 0 {
		r.chains[call] = len(r.chains) + 1
	}
	return place{r.chains[call], span}
}

func (r *results) routineAt(in *point.Frame, call event.Call) *routine {
	at := r.placeOf(in, call.Span)
	if r.routines[at] == nil {
		r.routines[at] = &routine{Call: call, place: at}
	}
	return r.routines[at]
}

// add notes a write at a place, by a routine or else the host, and returns its number.
func (r *results) add(s *machine.State, a *machine.Access, written *constraint.Footprint, at place, by *routine) int {
	o, site := a.Object, writeSite{at, a.Object.Storage}
	if r.sites[site] == nil {
		if r.sites[site] = (&siteUse{by: by}); by != nil {
			by.writes = append(by.writes, r.sites[site])
		}
	}
	made := &result{r.sites[site], o, s.Content(o).Size, a.Span, written, []constraint.Interval{written.Reach}, a.Branch}
	if by != nil && made.size != nil {
		r.sizes[made.size] = true
	}
	r.open[o] = append(plist.Filter(r.open[o], func(old *result) bool { return !made.replaces(s, old) }), made)
	r.all = append(r.all, made)
	return len(r.all)
}

// replaces reports whether no later read can get an older write, or would tell more of its site.
func (w *result) replaces(s *machine.State, old *result) bool {
	if w.siteUse == old.siteUse {
		return w.written.Reach == old.written.Reach
	}
	all := w.written.Sets[0]
	return w.by == nil && w.branch == old.branch && w.written.IsCertain() && !all.Sparse && s.Covers(all.Interval, old.written.Reach)
}

// read notes that an interval of o is read by a routine or, if that is nil, by the host or a copy.
func (r *results) read(s *machine.State, o *memory.Object, at constraint.Interval, by *routine) {
	if len(r.open[o]) == 0 {
		return
	}
	r.open[o] = plist.Filter(r.open[o], func(w *result) bool {
		switch {
		case !slices.ContainsFunc(w.unread, func(part constraint.Interval) bool { return !s.Disjoint(part, at) }):
		case by == nil:
			w.unread, w.partlyUsed = outside(s, w.bounded(s), at), true
			w.used = w.used || len(w.unread) == 0
		case !slices.Contains(w.readers, by):
			w.readers = append(w.readers, by)
		}
		return len(w.unread) > 0
	})
}

// bounded returns the unread parts, within what the write is known to enclose and within its object.
func (w *result) bounded(s *machine.State) []constraint.Interval {
	return plist.Changed(w.unread, func(part *constraint.Interval) {
		if *part = s.Clip(*part, s.Hull(w.written.Sets[0].Interval, sym.Passing)); w.size != nil {
			*part = s.Clip(*part, constraint.Sized(w.size.Times(0), w.size))
		}
	})
}

func outside(s *machine.State, parts []constraint.Interval, cut constraint.Interval) (left []constraint.Interval) {
	for _, part := range parts {
		if s.Disjoint(part, cut) {
			left = append(left, part)
		} else {
			left = append(left, s.Remainder(part, cut)...)
		}
	}
	return left
}

// use notes that anything may become of what has been written to o.
func (r *results) use(o *memory.Object) {
	for _, w := range r.open[o] {
		w.partlyUsed, w.used = true, true
	}
	delete(r.open, o)
}

// close marks as used what a routine that matters reads. The routine that wrote it then matters too.
func (r *results) close() {
	for _, w := range r.all {
		if w.object.OutOfSight {
			w.partlyUsed, w.used = true, true
		}
	}
	for _, by := range r.routines {
		// One that writes nothing is there to check or to print.
		by.matters = by.matters || len(by.writes) == 0
	}
	matters := func(by *routine) bool { return by.matters }
	for changed := true; changed; {
		changed = false
		for _, f := range r.sites {
			if !f.used && slices.ContainsFunc(f.readers, matters) {
				f.partlyUsed, f.used = true, true
			}
			if f.partlyUsed && f.by != nil && !f.by.matters {
				f.by.matters, changed = true, true
			}
		}
	}
}
