package machine

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// State is one path, or several that were joined. All that it points to is immutable.
type State struct {
	memory.State
	work    pending.State
	machine *Machine

	DefaultDevice sym.Value
	// DefaultQueue is the number of the queue that OpenACC's async clause means with no argument.
	DefaultQueue sym.Value
	// AtExit lists the calls that the program has asked to be made when it exits.
	AtExit []Call
	// Answers holds the last result of each call to unseen code that is taken to be repeatable.
	Answers pmap.Map[*Answer]
	// Result is what the function that just returned gave, and Thrown says that it threw instead.
	Result sym.Value
	Thrown bool
	// PastHalt says that the path went on past a call that never returns.
	PastHalt bool
}

// Answer is the result of a call, and where that call is.
type Answer struct {
	Value sym.Value
	Site  ir.Span
}

// Fork returns a path that goes on from the same state.
func (s *State) Fork() *State { return new(*s) }

// Inherit takes over the lengths and aliases that an earlier path has learned, as one pass of a loop does
// from the pass before.
func (s *State) Inherit(earlier *State) {
	s.Facts = s.Facts.WithLengthsOf(earlier.Facts)
	s.InheritAliases(&earlier.State)
}

// Memory returns the path's memory.
func (s *State) Memory() *memory.State { return &s.State }

// Devices returns the path's device tables.
func (s *State) Devices() device.Tables { return s.machine.Platform.On(&s.State) }

// Pending returns the path's asynchronous work.
func (s *State) Pending() pending.Work { return pending.On(&s.work, &s.Path, s.machine.Clock) }

// QueueNumber resolves the numbers by which OpenACC names its default queues.
func (s *State) QueueNumber(written sym.Value) sym.Value {
	switch number := s.Facts.Simplify(written); number {
	case s.machine.Int(ir.AsyncNoValue):
		return s.DefaultQueue
	case s.machine.Int(ir.AsyncDefault):
		return s.machine.Int(ir.AsyncNoValue)
	default:
		return number
	}
}

// Assume adds a fact.
func (s *State) Assume(cond sym.Value) {
	s.Facts = s.Facts.Assume(cond)
	s.Pending().DropUnstarted()
}

// Take adds the fact that a branch went one way.
func (s *State) Take(cond sym.Value, span ir.Span, taken bool) {
	s.Assume(cond)
	s.Branch = s.Branch.Then(cond, span, taken)
}

// Split returns the paths on which v is and is not zero. Either may be nil, and either may be s.
func (s *State) Split(v sym.Value, span ir.Span) (then, otherwise *State) {
	cond := sym.Truth(v)
	s.machine.RelyOnTest(cond)
	switch s.Facts.Decide(cond) {
	case sym.Yes:
		return s, nil
	case sym.No:
		return nil, s
	case sym.Unknown:
	}
	otherwise = s.Fork()
	s.Take(cond, span, true)
	otherwise.Take(sym.Not(cond), span, false)
	return s, otherwise
}

// ClassOf returns the class of the polymorphic object that a pointer leads to, or nil.
func (s *State) ClassOf(pointer sym.Value) *ir.Class {
	if o, offset := s.Resolve(pointer); o != nil && !o.HasUnknownOrigin() {
		if table, _ := s.Resolve(s.ReadPointer(o, offset)); table != nil && table.Constant != nil {
			return s.machine.Program.Classes[table.Constant.VTable]
		}
	}
	return nil
}

// Escape hands what a pointer leads to, and all that is reachable from there, to code out of sight.
func (s *State) Escape(v sym.Value, why *event.Loss) {
	s.work.Escape(v)
	s.EachReachable(v, func(o *memory.Object) { s.Invalidate(o, why) })
}

// EscapeFrom lets the pointers in an interval of o escape.
func (s *State) EscapeFrom(o *memory.Object, at constraint.Interval, why *event.Loss) {
	for _, target := range s.Pointees(o, at) {
		s.Escape(target.Address(), why)
	}
}

// AfterAllPasses turns the state after an arbitrary pass or thread into the state after them all.
// The counter is as for memory.State.Generalise.
func (s *State) AfterAllPasses(entry *State, counter *sym.Atom) {
	for _, row := range s.Generalise(&entry.State, counter, sym.Derived|s.machine.Varying()) {
		s.Escape(row.Address(), s.machine.LossAt(event.LaterRow, row.Born))
	}
}

// Returned drops the paths that threw.
func Returned(states []*State) []*State {
	return plist.Filter(states, func(s *State) bool { return !s.Thrown })
}
