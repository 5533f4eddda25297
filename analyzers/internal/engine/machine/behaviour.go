package machine

import (
	"maps"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/internal/ir"
)

// Behaviour is what the calls of a function on one path were seen to do. It does not change once it is made.
type Behaviour struct {
	// Reshapes says that one changed a pointer or a device table, or freed what was there.
	Reshapes bool
	// Changed holds, for each object that was an argument, the numbers that a call changed.
	Changed map[*memory.Object][]constraint.Interval
}

// Behaviour returns what the path's calls of f have done, or nil if none was noted.
func (s *State) Behaviour(f *ir.Function) *Behaviour {
	return s.behaviours.Get(s.machine.Flow.Number(f))
}

// NoteCall adds to the behaviour of f what a call has done, from which the path has just returned.
func (s *State) NoteCall(f *ir.Function, call *Call, before *State) {
	if seen := s.Behaviour(f); seen == nil || !seen.Reshapes {
		s.behaviours = s.behaviours.Set(s.machine.Flow.Number(f), seen.with(call, before, s))
	}
}

// inheritBehaviours makes each behaviour cover the calls of another path too.
func (s *State) inheritBehaviours(other *State) {
	s.behaviours.Diff(other.behaviours, func(f uint32, mine, theirs *Behaviour) {
		s.behaviours = s.behaviours.Set(f, mine.or(theirs))
	})
}

// or returns the behaviour that covers two, of which either may be nil.
func (b *Behaviour) or(other *Behaviour) *Behaviour {
	switch {
	case other == nil || b != nil && b.Reshapes:
		return b
	case b == nil || other.Reshapes:
		return other
	}
	both := &Behaviour{Changed: maps.Clone(b.Changed)}
	for o, changed := range other.Changed {
		mine := both.Changed[o]
		if mine == nil {
			both.Changed[o] = changed
		} else if more := plist.Filter(changed, func(at constraint.Interval) bool { return !slices.Contains(mine, at) }); len(more) > 0 {
			both.Changed[o] = slices.Concat(mine, more)
		}
	}
	return both
}

// with returns a behaviour, which may be nil, with what one more call did between two states.
func (b *Behaviour) with(call *Call, before, after *State) *Behaviour {
	seen := &Behaviour{Changed: map[*memory.Object][]constraint.Interval{}}
	if b != nil {
		maps.Copy(seen.Changed, b.Changed)
	}
	for _, arg := range call.Args {
		if o, _ := before.Resolve(arg.Value); o != nil && seen.Changed[o] == nil {
			seen.Changed[o] = []constraint.Interval{}
		}
	}
	seen.Reshapes = after.Result != nil && after.Result.Base() != nil
	memory.EachChange(&before.State, &after.State, func(o *memory.Object, old, now *memory.Content) {
		if old == nil || o.IsCopy() {
			return
		}
		seen.Reshapes = seen.Reshapes || now == nil || before.IsKnown(o) && !device.UsageOf(old).SameMappings(device.UsageOf(now))
		for i := 0; now != nil && i < len(now.Cells); i++ {
			if c := now.Cells[i]; !slices.Contains(old.Cells, c) {
				seen.Reshapes = seen.Reshapes || c.Pointer && c.Kind == memory.Scalar && before.ValueUnder(o, c) != c.Value
				if known, isArgument := seen.Changed[o]; isArgument && !slices.Contains(known, c.Interval) {
					seen.Changed[o] = plist.With(known, c.Interval)
				}
			}
		}
	})
	return seen
}
