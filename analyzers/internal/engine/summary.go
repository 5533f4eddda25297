package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A loop that offloads nothing is summarised: its body runs once, for an arbitrary pass, and the
// accesses that it logs are then swept over all passes.

// carried is a scalar in memory that one pass hands to the next.
type carried struct {
	object        *object
	at            interval
	before, after value
}

const maxAttempts = 3

// summarise fails if the loop reaches something that must be followed pass by pass.
func (x *machine) summarise(l *activeLoop, entry *state) (exits []edge, ok bool) {
	outermost := x.region == nil
	if outermost {
		x.region = &region{start: entry.path}
		defer func() { x.region = nil }()
	}
	l.counter = x.NewAtom(sym.Counter, sym.Varying)
	l.counter.Lo = x.Zero
	mode := eitherWay
	if l.trips != nil {
		l.counter.Hi, mode = l.trips.Plus(-1), forceInside
	}
	var start, latch *state
	var variables []carried
	logged := len(x.region.log)
	for attempt := range maxAttempts {
		x.region.log = x.region.log[:logged]
		start = entry.fork()
		x.enterPass(l, start, l.counter.Value)
		x.varyNumbers(l, start)
		for _, v := range variables {
			x.write(start, v.object, cell{interval: v.at, value: x.blur(v.before, v.after, sym.Varying), pointer: v.after.Base() != nil})
		}
		var latches []*state
		latches, exits = x.pass(l, attempt, start.fork(), mode)
		if latch = x.joinInto(latches); latch == nil || x.region.abandoned {
			break
		}
		if x.kernel == nil && len(x.newRows(start, latch, sym.Varying)) > 0 && l.trips != nil {
			x.region.abandoned = true
			break
		}
		more := x.carriedOver(start, latch)
		if len(more) == 0 {
			break
		}
		variables = append(variables, more...)
	}
	log := x.region
	if outermost {
		if x.region = nil; log.abandoned {
			l.counter = nil
			return nil, false
		}
	}
	exits = x.leaveSummary(l, entry, start, latch, exits)
	for i := 0; outermost && i < len(exits); i++ {
		x.settle(exits[i].state, log)
	}
	return exits, true
}

// carriedOver finds the scalars that a pass changed from a value that it may have relied on.
func (x *machine) carriedOver(start, latch *state) (found []carried) {
	x.eachChange(start, latch, func(o *object, before, after *content) {
		if before == nil || after == nil {
			return
		}
		for _, c := range after.cells {
			if c.kind != scalarCell || c.is(sym.Varying) || slices.Contains(before.cells, c) {
				continue
			}
			old := x.readCells(start, o, before.cells, c.interval, c.pointer)
			if old != c.value && !old.Is(sym.Varying) && !isUndefined(old) && !x.isContainedBlock(c.value) {
				found = append(found, carried{o, c.interval, old, c.value})
			}
		}
	})
	return found
}

func (x *machine) isContainedBlock(v value) bool {
	return slices.ContainsFunc(x.targets(v, nil), func(o *object) bool { return o.Class == event.Contained }) && v.Atom() != nil
}

// blur returns a new value that may be either of two, or anything between them.
func (x *machine) blur(v, w value, flags sym.Flags) value {
	a := x.NewAtom(sym.Symbol, flags)
	if base := v.Base(); base != nil && base == w.Base() && base.Flags&sym.Varying == 0 {
		return base.Value.Add(a.Value)
	}
	if v.Base() != nil || w.Base() != nil {
		a.Address = true
		x.mayBe(x.objectAt(a), v, w)
	}
	return a.Value
}

// leaveSummary turns the states of the arbitrary pass into states after the loop.
func (x *machine) leaveSummary(l *activeLoop, entry, start, latch *state, breaks []edge) (exits []edge) {
	if latch != nil {
		counter := l.counter
		if l.trips == nil || len(breaks) > 0 {
			counter = nil
		}
		x.generalise(entry, latch, counter, sym.Varying)
	}
	for _, exit := range breaks {
		own := exit.state.fork()
		x.generalise(entry, exit.state, nil, sym.Varying)
		if latch != nil {
			// Earlier passes have happened too.
			x.eachChange(start, latch, func(o *object, before, after *content) {
				if x.content(own, o) == before && (o.typ == nil || !o.typ.IsScalar()) {
					exit.state.set(o, after)
				}
			})
		}
		exits = append(exits, exit)
	}
	if latch != nil && l.trips != nil {
		x.enterPass(l, latch, l.trips)
		latch.path, latch.facts = entry.path, entry.facts
		quiet := x.quiet
		x.quiet = true
		_, ends := x.pass(l, maxAttempts, latch, forceOutside)
		x.quiet, exits = quiet, append(exits, ends...)
	}
	// Which way out is taken depends on the data.
	path, facts := entry.path, entry.facts
	for i, exit := range exits {
		exit.state.path, exit.state.facts = path, facts
		if i < len(exits)-1 {
			way := x.NewBool(sym.Derived | x.varying())
			exit.state.take(way, ir.Span{}, true)
			path, facts = path.then(sym.Not(way), ir.Span{}, false), facts.Assume(sym.Not(way))
		}
	}
	return exits
}

// generalise rids what changed since entry of the atoms that ran, so that it holds after all
// passes. The counter is nil unless it ran through all its values.
func (x *machine) generalise(entry, s *state, counter *sym.Atom, over sym.Flags) {
	var rows []*object
	x.eachChange(entry, s.fork(), func(o *object, before, after *content) {
		if after == nil {
			return
		}
		c := *after
		if before == nil && c.size != nil && c.size.Is(over) {
			c.size = nil
		}
		c.cells = make([]cell, 0, len(after.cells))
		for _, written := range after.cells {
			if before == nil || !slices.Contains(before.cells, written) {
				written = x.generaliseCell(s, written, counter, over)
				if written.kind == familyCell {
					rows = x.targets(written.value, rows)
				}
			}
			if n := len(c.cells) - 1; written.kind == blobCell && n >= 0 && c.cells[n].kind == blobCell &&
				c.cells[n].pointer == written.pointer && s.covers(written.interval, c.cells[n].interval) {
				c.cells = c.cells[:n]
			}
			c.cells = append(c.cells, written)
		}
		s.set(o, &c)
	})
	for _, row := range rows {
		if !row.isLasting() && x.content(entry, row) == nil {
			x.escape(s, row.address())
		}
	}
}

func (x *machine) generaliseCell(s *state, c cell, counter *sym.Atom, over sym.Flags) cell {
	outcome := sym.Derived | x.varying()
	if !c.is(over) {
		if c.kind == scalarCell && c.value.Is(over) {
			c.value = x.blur(c.value, c.value, outcome)
		} else if c.kind == copyCell && c.source.shift.Is(over) || c.kind == blobCell && c.value.Is(over) {
			return cell{interval: c.interval, kind: blobCell, value: x.NewAtom(sym.Symbol, outcome).Value, pointer: c.pointer}
		}
		return c
	}
	general := cell{interval: s.hull(c.interval, over), kind: familyCell, value: c.value, pointer: c.pointer}
	if c.kind == scalarCell && c.value == x.Zero && counter != nil {
		if stride, first, ok := c.lo.Linear(counter); ok && stride == c.hi.Sub(c.lo) && !first.Is(over) && general.hi != nil {
			return cell{interval: general.interval, kind: zeroCell}
		}
	}
	isHandle := c.value != nil && x.handles[c.value] != nil
	if c.kind != scalarCell && c.kind != familyCell || c.value.Base() == nil && !isHandle {
		general.kind, general.value = blobCell, x.NewAtom(sym.Symbol, sym.Derived).Value
		return general
	}
	if c.kind == scalarCell && counter != nil {
		stride, first, ok := c.lo.Linear(counter)
		others := func(a *sym.Atom) bool { return a.Flags&over != 0 && a != counter }
		if ok && stride != x.Zero && !first.Is(over) && c.value.Newest(others) == nil {
			general.member = &member{counter, first, stride}
			return general
		}
	}
	if !isHandle {
		general.value = x.blur(c.value, x.Zero, sym.Derived)
	}
	return general
}
