// Package pending holds the asynchronous operations that a path has started, and what orders them.
//
// An operation takes effect at once, as far as values go. What it touched then stays in its Uses
// until a wait covers it. Operations are ordered by their queues, by events, or as tasks by their
// dependences, and each lists all that end before it starts. So after
//
//	copy a on queue q; record event e on q; wait for e
//
// the copy is complete, since the record follows it.
//
// The package knows neither directives nor device tables, and logs no events.
package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// State is the work that one path has started or recorded. A copy of it is a fork.
type State struct {
	// Operations holds those that may still be running, oldest first.
	Operations []*Operation
	// Recorded holds the operations that graphs replay, each with its graph as its queue.
	Recorded []*Operation

	capturing []capture
	// counted is the latest wait for a list of events whose length is not a constant, or nil.
	counted       *countedWait
	handles       pmap.Map[*Handle]
	dependObjects pmap.Map[*Dependence]
}

// Work is a State together with the assumptions of its path. Its methods change the State.
type Work struct {
	*State
	path  *constraint.Path
	clock *point.Clock
}

// On returns the work of a path.
func On(s *State, path *constraint.Path, clock *point.Clock) Work { return Work{s, path, clock} }

func (w Work) bounded(list []*Operation) []*Operation {
	return point.Bounded(w.clock, list, event.MaxPending, event.PendingBound)
}

// setOperations makes a list the pending ones. If it is too long, those that do not matter go first.
func (w Work) setOperations(list []*Operation) {
	if len(list) > event.MaxPending {
		w.Operations = list
		list = plist.Filter(plist.Filter(list, w.Matters), func(op *Operation) bool { return !w.isOvershadowed(op) })
	}
	w.Operations = w.bounded(list)
}

// Add makes an operation pending. It must not change afterwards.
func (w Work) Add(op *Operation) { w.setOperations(plist.With(w.Operations, op)) }

// Matters reports whether it makes any difference that op is pending: it uses storage, or a wait for it
// completes an operation that does.
func (s *State) Matters(op *Operation) bool {
	return len(op.Uses)+len(op.Created) > 0 || op.API == nil || op.Task != nil ||
		slices.ContainsFunc(op.Events, func(e sym.Value) bool { return s.Handle(e) == nil }) ||
		slices.ContainsFunc(s.Operations, func(earlier *Operation) bool {
			return (len(earlier.Uses)+len(earlier.Created) > 0 || earlier.API != op.API) && op.Follows(earlier)
		})
}

// isOvershadowed reports whether op is a kernel all of whose storage later work in its queue uses in the same
// way. That stays pending at least as long, though it may touch other bytes.
func (s *State) isOvershadowed(op *Operation) bool {
	if !op.IsKernel && !op.HasNumberedQueue() || len(op.Events) > 0 {
		return false
	}
	later := plist.Filter(s.Operations[slices.Index(s.Operations, op)+1:], func(other *Operation) bool { return other.Queue == op.Queue })
	return len(later) > 0 && !slices.ContainsFunc(op.Uses, func(u Use) bool {
		return !slices.ContainsFunc(later, func(other *Operation) bool {
			return slices.ContainsFunc(other.Uses, func(v Use) bool { return v.Object == u.Object && (v.Write || !u.Write) })
		})
	})
}

// KeepIf makes an operation that a loop has completed pending again, in case the loop's test fails at
// once. It then only needs its storage to live.
func (w Work) KeepIf(op *Operation, empty *constraint.Branch) {
	kept := *op
	kept.When, kept.Through, kept.InEmptyLoop, kept.Created = sym.And(op.When, empty.Cond), empty, true, nil
	kept.Uses = plist.Changed(plist.Filter(op.Uses, func(u Use) bool { return u.Device == nil }), func(u *Use) { u.LifetimeOnly = true })
	if len(kept.Uses) > 0 && w.path.Feasible(kept.When) {
		w.Add(&kept)
	}
}

// DropUnstarted drops the operations that the path's facts show never to have started.
func (w Work) DropUnstarted() {
	w.Operations = plist.Filter(w.Operations, func(op *Operation) bool {
		return w.path.Facts.Decide(op.When) != sym.No && (op.LoopsRun == nil || w.path.Facts.Decide(op.LoopsRun) != sym.No)
	})
}

// Find returns the pending operation with an ID, or nil.
func (s *State) Find(id sym.Value) *Operation {
	if i := slices.IndexFunc(s.Operations, func(op *Operation) bool { return op.ID == id }); i >= 0 {
		return s.Operations[i]
	}
	return nil
}

// Touches reports whether a pending operation uses o.
func (s *State) Touches(o *memory.Object) bool {
	return slices.ContainsFunc(s.Operations, func(op *Operation) bool { return op.Touches(o) })
}

// SameSites reports whether the operations of two states were started at the same places.
func (s *State) SameSites(other *State) bool { return slices.Equal(s.sites(), other.sites()) }

func (s *State) sites() (spans []ir.Span) {
	for _, op := range s.Operations {
		spans = append(spans, op.Span)
	}
	slices.SortFunc(spans, ir.Span.Compare)
	return slices.Compact(spans)
}

// Complete ends the operations that match, and all that come before them.
func (s *State) Complete(match func(*Operation) bool) {
	done := plist.Filter(s.Operations, match)
	if len(done) == 0 {
		return
	}
	s.Operations = plist.Filter(s.Operations, func(op *Operation) bool {
		return !slices.ContainsFunc(done, func(waited *Operation) bool { return waited == op || waited.Detached || waited.Follows(op) })
	})
}

// changed returns a list in which change has been applied to a copy of each operation that matches.
func changed(list []*Operation, match func(*Operation) bool, change func(*Operation)) []*Operation {
	if !slices.ContainsFunc(list, match) {
		return list
	}
	return plist.Changed(list, func(op **Operation) {
		if match(*op) {
			*op = new(**op)
			change(*op)
		}
	})
}

// ReplaceUses replaces or, where replace gives nil, removes the uses of o in a list of operations.
func ReplaceUses(list []*Operation, o *memory.Object, replace func(*Operation, Use) *Use) []*Operation {
	return changed(list, func(op *Operation) bool { return op.Touches(o) }, func(op *Operation) {
		var uses []Use
		for _, u := range op.Uses {
			if u.Object != o {
				uses = append(uses, u)
			} else if kept := replace(op, u); kept != nil {
				uses = append(uses, *kept)
			}
		}
		op.Uses = uses
	})
}
