package machine

import (
	"maps"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
)

// Behaviour is what the calls of a function were seen to do. It does not change once it is made.
type Behaviour struct {
	// Reshapes says that one changed a pointer or a device table, or freed what was there.
	Reshapes bool
	// Changed holds, for each object that was an argument, the numbers that a call changed.
	Changed map[*memory.Object][]constraint.Interval
}

// With returns a behaviour, which may be nil, with what one more call did between two states.
func (b *Behaviour) With(call *Call, before, after *State) *Behaviour {
	seen := &Behaviour{Changed: map[*memory.Object][]constraint.Interval{}}
	if b != nil {
		seen.Reshapes = b.Reshapes
		maps.Copy(seen.Changed, b.Changed)
	}
	for _, arg := range call.Args {
		if o, _ := before.Resolve(arg.Value); o != nil && seen.Changed[o] == nil {
			seen.Changed[o] = []constraint.Interval{}
		}
	}
	seen.Reshapes = seen.Reshapes || after.Result != nil && after.Result.Base() != nil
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
