package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Work starts asynchronous operations.
type Work struct{ *Set }

// Body does at once what an operation will do, and returns the one outcome.
type Body func(*machine.State) *machine.State

// New returns an operation that a function or a directive starts now. Nothing orders it yet.
func (x Work) New(s *machine.State, name string, span ir.Span) *pending.Operation {
	op := &pending.Operation{ID: x.Symbol(point.Operation, 0).Value, When: x.One, Name: name, Span: span, Function: x.FunctionName(), Start: new(s.State), LoopDepth: x.Loop.Depth()}
	for l := x.Loop; l != nil && op.Loop == nil; l = l.Outer {
		if l.InMiddle {
			op.Loop = l.Loop
		}
	}
	if x.Operation != nil {
		op.Inherit(x.Operation)
	}
	return op
}

// MakeTask makes op a child of the current task, after the siblings on which it depends.
func (x Work) MakeTask(s *machine.State, op *pending.Operation, dependences []pending.Dependence) {
	s.Pending().MakeTask(op, pending.Membership{Parent: x.Task, Team: x.TeamTasks(), Group: x.Group, Dependences: dependences}, s.Memory())
}

// Perform runs an operation's body, checks it against what is pending, and leaves it pending if it is deferred.
func (x Work) Perform(s *machine.State, op *pending.Operation, deferred bool, body Body) *machine.State {
	saved, earlier := x.Scope, s.Pending().Operations
	x.Operation, x.Deferred = op, x.Deferred || deferred
	s = body(s)
	x.Leave(saved)
	op.Uses = plist.Filter(op.Uses, func(u pending.Use) bool { return op.Start.Content(u.Object) != nil && s.Content(u.Object) != nil })
	s.Pending().DropDoubtfulUses(op)
	for i, u := range op.Uses {
		op.Uses[i].LifetimeOnly = u.LifetimeOnly || op.Locks && u.Device == nil
	}
	for _, before := range earlier {
		switch current := s.Pending().Find(before.ID); {
		case current == nil || x.Quiet:
		case !op.Follows(before):
			if s.Feasible(sym.And(current.When, op.When)) {
				x.checkRace(s, current, op)
			}
		case op.Staged && s.Feasible(current.When):
			x.checkStaging(s, current, op)
		case op.MerelyMayFollow(before) && s.Feasible(current.When):
			x.checkCreations(s, current, op, nil)
		}
	}
	if deferred {
		// A kernel that uses only what its runtime manages would keep calls from being reused.
		if !op.RunsCode || s.Pending().Matters(op) {
			s.Pending().Add(op)
		}
	} else if outer := x.Operation; outer != nil {
		outer.Uses, outer.Created = append(outer.Uses, op.Uses...), append(outer.Created, op.Created...)
		outer.Locks = outer.Locks || op.Locks
	}
	return s
}

// Submit hands an operation to its queue, which records it, runs it or keeps it pending. blocks says
// that the caller waits for it.
func (x Work) Submit(s *machine.State, op *pending.Operation, blocks bool, body Body) *machine.State {
	switch work := s.Pending(); {
	case work.Records(op.Queue):
		op.Pageable, op.IsOnlyRecorded = op.Hazard, true
		trial := s.Fork()
		trial.Pending().Operations = nil
		if trial = x.Perform(trial, op, true, body); op.IsKernel {
			keepForLaunches(op, s.Memory(), trial.Memory())
		}
		work.Record(op)
		return s
	case blocks || work.IsSynchronous(op.Queue):
		if work.Complete(op.Follows); !op.RunsCode {
			return body(s)
		}
		return x.Perform(s, op, false, body)
	}
	return x.Perform(s, op, true, body)
}

// Replay makes op, which is ordered already, a run of a recorded operation. A queue that records keeps it in its turn.
func (x Work) Replay(s *machine.State, op, recorded *pending.Operation) {
	launch := op.Span
	op.IsKernel = recorded.IsKernel
	op.Name, op.Span, op.Function, op.Wait = recorded.Name, recorded.Span, recorded.Function, ""
	op.When, op.Hazard, op.Pageable = recorded.When, recorded.Hazard, recorded.Hazard
	op.Events = slices.Concat(op.Events, recorded.Events, []sym.Value{recorded.Queue})
	x.TakeUses(s, op, recorded)
	op.InDeviceSpace = recorded.InDeviceSpace
	if work := s.Pending(); work.Records(op.Queue) {
		op.Buffers, op.IsOnlyRecorded = recorded.Buffers, true
		work.Record(op)
		return
	}
	x.Perform(s, op, !s.Pending().IsSynchronous(op.Queue), func(s *machine.State) *machine.State {
		for _, kept := range recorded.Buffers {
			if o, _ := s.Resolve(kept.Address); o != nil && s.HasEnded(o) {
				// Its death has been judged, and the graph may allocate it anew.
				continue
			}
			from := machine.Origin{Span: launch, Addr: kept.Addr, AnySpace: true, Possible: kept.HasGaps, When: kept.When}
			if b := (machine.Buffer{Address: kept.Address, Size: kept.Size, Origin: from}); kept.Write {
				x.Data.Fill(s, b, nil)
			} else {
				x.Accesses.Use(s, b, false)
			}
		}
		return s
	})
}

// TakeUses makes op, which is being built, use the storage that a recorded operation does.
func (x Work) TakeUses(s *machine.State, op, recorded *pending.Operation) {
	// Storage that has died may have been that of another of the graphs which the handle stands for.
	graph := s.Pending().Handle(recorded.Queue)
	isOne := graph == nil || !graph.Many
	for _, u := range recorded.Uses {
		if u.Died == nil {
			op.Uses = append(op.Uses, u)
		} else if isOne && x.Journal.IsNew(journal.Key{Kind: journal.PendingDeath, At: u.Died.At, Other: op.Span, Name: u.Name}) {
			died := *u.Died
			died.Operation = op.Describe(u)
			x.Journal.Log.PendingDeaths = append(x.Journal.Log.PendingDeaths, died)
		}
	}
}

// keepForLaunches notes the objects that a recorded kernel changed in its trial run, since each launch of
// the graph may change them again.
func keepForLaunches(op *pending.Operation, before, after *memory.State) {
	memory.EachChange(before, after, func(o *memory.Object, old, now *memory.Content) {
		isWritten := old != nil && now != nil && (!slices.Equal(old.Cells, now.Cells) || old.ComputedFloats != now.ComputedFloats)
		if isWritten || old != nil && o.Tracked && slices.ContainsFunc(op.Uses, func(u pending.Use) bool { return u.Object == o && u.Write }) {
			op.Buffers = append(op.Buffers, pending.Buffer{Address: o.Address(), Write: true, HasGaps: true})
		}
	})
}
