package machine

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A fault rests on the branches that decided how its storage is mapped, copied or waited for. It is
// evidence only if those can be taken together.

// Given returns the path as far as a condition holds, to describe a fault that needs it. through is the
// branches that the condition stands for, or nil.
func (s *State) Given(when sym.Value, through *constraint.Branch) *State {
	if needed := sym.WithoutGranted(when); through == nil || !needed.IsConst() {
		// Otherwise the program itself has tested what is granted.
		when = needed
	}
	if when.IsConst() {
		return s
	}
	given := s.Fork()
	given.Facts, given.Branch = s.Facts.Assume(when), s.Branch.Needing(when, through)
	return given
}

// Plausibility says whether the branches on which a fault of o rests can be taken together. It is
// Unknown if two of them test one input in ways that cannot be compared.
func (s *State) Plausibility(o *memory.Object) sym.Answer {
	var conds []sym.Value
	for b := range s.Branch.Deciding(o.Host().Atom) {
		conds = append(conds, b.Cond)
	}
	return s.Facts.CanHold(conds)
}

// IsNewFault reports whether a fault of o is to be logged. One that was logged on a doubtful path is
// logged again on one that is not.
func (m *Machine) IsNewFault(s *State, o *memory.Object, key journal.Key) bool {
	if m.Journal.Has(key) {
		return false
	}
	answer := s.Plausibility(o)
	key.Doubtful = answer == sym.Unknown
	return answer != sym.No && m.Journal.IsNew(key)
}

// IsNewFaultOfCalls is IsNewFault for storage that library calls allocate and copy. It ignores paths on
// which a call has failed.
func (m *Machine) IsNewFaultOfCalls(s *State, o *memory.Object, key journal.Key) bool {
	return !m.Journal.Has(key) && !s.RestsOnFailure() && m.IsNewFault(s, o, key)
}

// RestsOnFailure reports whether the path needs the call of a library to fail, or an unknown number to be
// negative, which is how most other code says so.
func (s *State) RestsOnFailure() bool {
	return s.contradicts(nil, func(a *sym.Atom) sym.Value {
		switch {
		case a.Status:
			return sym.Not(sym.Truth(a.Value))
		case a.Kind == sym.Symbol && !a.Bool && !a.Address && !a.Handle && a.Lo == nil:
			return sym.Compare(ir.Ge, a.Value, s.machine.Zero)
		}
		return nil
	})
}

// LeavesOnFailedCheck reports whether the function is returning early, straight after a test of what an unseen
// function made of a call's status.
func (s *State) LeavesOnFailedCheck() bool {
	frame := s.machine.Frame
	return frame != nil && frame.Ending != nil && !frame.Ending.Last && s.Branch != nil &&
		s.Branch.Cond.Mentions(func(a *sym.Atom) bool { return a.ChecksStatus })
}

// RestsOnNull reports whether the path, since an earlier branch, needs an unknown pointer to be null.
func (s *State) RestsOnNull(since *constraint.Branch) bool {
	return s.needsNull(since, func(*sym.Atom) bool { return true })
}

// RestsOnLostNull is RestsOnNull for the pointers that the program has set in sight, and the path has lost.
func (s *State) RestsOnLostNull(since *constraint.Branch) bool {
	return s.needsNull(since, func(a *sym.Atom) bool {
		why := s.WhyUnknown(s.machine.Heap.At(a))
		return why != nil && why.Reason != event.NoCaller && why.Reason != event.NoBody
	})
}

func (s *State) needsNull(since *constraint.Branch, counts func(*sym.Atom) bool) bool {
	return s.contradicts(since, func(a *sym.Atom) sym.Value {
		if a.Kind == sym.Symbol && a.Address && a.Lo == nil && counts(a) {
			return sym.Truth(a.Value)
		}
		return nil
	})
}

// contradicts reports whether a branch after since is ruled out by the usual facts about its atoms. usual
// returns the fact for an atom, or nil.
func (s *State) contradicts(since *constraint.Branch, usual func(*sym.Atom) sym.Value) bool {
	var facts sym.Facts
	for _, b := range slices.Backward(slices.Collect(s.Branch.Since(since))) {
		b.Cond.Mentions(func(a *sym.Atom) bool {
			if cond := usual(a); cond != nil {
				facts = facts.Assume(cond)
			}
			return false
		})
		if facts.Decide(b.Cond) == sym.No {
			return true
		}
		facts = facts.Assume(b.Cond)
	}
	return false
}
