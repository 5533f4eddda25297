package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A loop that offloads nothing is summarised: its body runs once, for an arbitrary pass, and its
// accesses are then swept over all passes.

// carried is a scalar in memory that one pass hands to the next.
type carried struct {
	object        *memory.Object
	at            constraint.Interval
	before, after sym.Value
}

// maxAttempts bounds the search for the scalars that are carried.
const maxAttempts = 3

// summarise runs the loop for an arbitrary pass. It fails if it reaches something that must be followed
// pass by pass.
func (r *loopRun) summarise(entry *machine.State) (exits []edge, ok bool) {
	l, outer, outermost := r.loop, r.Summary, r.Summary == nil
	if outermost {
		r.Summary = &machine.Summary{Start: entry.Branch}
	}
	l.Counter = r.NewAtom(sym.Counter, sym.Varying)
	l.Counter.Lo = r.Zero
	mode := eitherWay
	if l.Trips != nil {
		l.Counter.Hi, mode = l.Trips.Plus(-1), forceInside
		if r.bound != nil && r.strides[0] != r.One {
			l.Bound = r.bound(l.Counter)
		}
	}
	var start, latch *machine.State
	var scalars []carried
	summary, kept := r.Summary, len(r.Summary.Accesses)
	undoVisit := r.SaveVisit()
	for attempt := range maxAttempts {
		summary.Accesses = summary.Accesses[:kept]
		previous := start
		start = entry.Fork()
		if latch != nil {
			start.Inherit(previous)
			start.Inherit(latch)
		}
		r.enterAnyPass(start, l.Counter)
		for _, v := range scalars {
			start.Write(v.object, memory.Cell{Interval: v.at, Value: start.Widen(v.before, v.after, sym.Varying), Pointer: v.after.Base() != nil})
		}
		var latches []*machine.State
		latches, exits = r.pass(attempt, start.Fork(), mode)
		if l.Found.Pointers && isExact(l) {
			summary.Accesses, r.Summary = summary.Accesses[:kept], outer
			undoVisit()
			return nil, false
		}
		if latch = r.Paths.JoinInto(latches); latch == nil || summary.Abandoned {
			break
		}
		if r.Kernel == nil && l.Trips != nil && len(latch.NewRows(start.Memory(), sym.Varying)) > 0 {
			summary.Abandoned, l.Found.Elements = true, true
			break
		}
		more := carriedOver(start, latch)
		if len(more) == 0 {
			break
		}
		scalars = append(scalars, more...)
	}
	if outermost {
		if r.Summary = nil; summary.Abandoned {
			l.Counter = nil
			return nil, false
		}
	}
	exits = r.leaveSummary(entry, start, latch, exits)
	for i := 0; outermost && i < len(exits); i++ {
		r.Accesses.Settle(exits[i].state, summary)
	}
	return exits, true
}

// carriedOver finds the scalars that a pass changed from a value that it may have relied on.
func carriedOver(start, latch *machine.State) (found []carried) {
	isContainersBlock := func(v sym.Value) bool {
		return slices.ContainsFunc(latch.Targets(v, nil), func(o *memory.Object) bool { return o.Class == event.Contained }) && v.Atom() != nil
	}
	memory.EachChange(start.Memory(), latch.Memory(), func(o *memory.Object, before, after *memory.Content) {
		if before == nil || after == nil {
			return
		}
		for _, c := range after.Cells {
			if c.Kind != memory.Scalar || c.Is(sym.Varying) || slices.Contains(before.Cells, c) {
				continue
			}
			if old := start.ValueUnder(o, c); old != c.Value && !old.Is(sym.Varying) && !memory.IsUndefined(old) && !isContainersBlock(c.Value) {
				found = append(found, carried{o, c.Interval, old, c.Value})
			}
		}
	})
	return found
}

// leaveSummary turns the states of the arbitrary pass into states after the loop.
func (r *loopRun) leaveSummary(entry, start, latch *machine.State, breaks []edge) (exits []edge) {
	l := r.loop
	if latch != nil {
		counter := l.Counter
		if l.Trips == nil || len(breaks) > 0 {
			counter = nil
		}
		latch.AfterAllPasses(entry, counter)
	}
	for _, exit := range breaks {
		own := exit.state.Fork()
		exit.state.AfterAllPasses(entry, nil)
		if latch != nil {
			// Earlier passes have happened too.
			exit.state.Inherit(latch)
			memory.EachChange(start.Memory(), latch.Memory(), func(o *memory.Object, before, after *memory.Content) {
				if own.Content(o) == before && (o.Type == nil || !o.Type.IsScalar()) {
					exit.state.Set(o, after)
				}
			})
		}
		exits = append(exits, exit)
	}
	if latch != nil && l.Trips != nil {
		r.enterPass(latch, l.Trips)
		latch.Rewind(entry.Path)
		quiet := r.Quiet
		r.Quiet = true
		_, ends := r.pass(maxAttempts, latch, forceOutside)
		r.Quiet, exits = quiet, append(exits, ends...)
	}
	// Which way out is taken depends on the data.
	rest := entry.Path
	for i, exit := range exits {
		if exit.state.Rewind(rest); i < len(exits)-1 {
			way := r.NewBool(sym.Derived | r.Varying())
			exit.state.Take(way, ir.Span{}, true)
			rest.Branch, rest.Facts = rest.Branch.Then(sym.Not(way), ir.Span{}, false), rest.Facts.Assume(sym.Not(way))
		}
	}
	return exits
}
