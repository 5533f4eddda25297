package races

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// races describes the conflicts of the execution.
func (x *execution) races() (found []event.KernelRace) {
	for _, c := range x.conflicts() {
		write, b := c.write, c.write.block
		mine, theirs := write.seats[c.between], c.other.seats[c.between]
		race := event.KernelRace{
			Fault:  event.Fault{At: write.span, Function: write.frame.function.Callee.Name, Name: ir.Spell(write.addr), Certain: true},
			Kernel: x.directive, Between: c.between, Parallel: mine.group.directive, Innermost: write.constructs[len(write.constructs)-1], HiddenBy: c.hiddenBy,
			Write: write.describe(c.between), Other: c.other.describe(c.between),
			IsVariable: b.isScalar(), BothWrite: c.bothWrite(),
			SameLoop: mine.work != nil && theirs.work != nil && mine.work.iteration != nil && theirs.work.iteration != nil && mine.work.iteration.nest == theirs.work.iteration.nest,
			Remedy:   x.remedy(c),
		}
		switch v := b.variable; {
		case v == nil:
		case v.Local != nil:
			race.Storage = event.Storage{Name: v.Local.Name, Class: event.Variable, Born: v.Local.Span}
		default:
			race.Storage = event.Storage{Name: v.Global.Name, Class: event.Static, Born: v.Global.Span}
		}
		found = append(found, race)
	}
	return found
}

func (a *access) describe(between level) event.RacingAccess {
	at := a.seats[between]
	described := event.RacingAccess{
		Span: a.span, Name: ir.Spell(a.addr), Writes: a.writes, Combines: a.combines, Member: at.member, Atomic: a.atomic != event.WholeKernel,
	}
	if at.work != nil {
		described.Work = at.work.directive
		if it := at.work.iteration; it != nil && !slices.ContainsFunc(it.counters, func(c event.Counter) bool { return c.Value == "" }) {
			described.Iteration = it.counters
		}
	}
	if len(a.holds) > 0 {
		described.Holds = &a.holds[len(a.holds)-1].Exclusion
	}
	for f := a.frame; f.caller != nil; f = f.caller {
		described.Calls = slices.Insert(described.Calls, 0, f.call)
	}
	return described
}
