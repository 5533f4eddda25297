package effect

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// CheckBounds logs a section that leaves its object, and trims it so that nothing else follows.
func (x *Set) CheckBounds(s *machine.State, sec *device.Section) {
	c := s.Content(sec.Object)
	if c == nil || sec.Object.IsCopy() || sec.Hi == nil || sec.IsEmpty() || sec.ArraySize == nil && sec.Object.HasUnknownOrigin() {
		return
	}
	whole := constraint.Sized(x.Zero, c.Size)
	if sec.ArraySize != nil {
		whole = constraint.Sized(sec.Start, sec.ArraySize)
	}
	if sec.Lo.Is(sym.Passing) && whole.Hi != nil && whole.Hi.Is(sym.Derived|sym.Havoc) {
		return // the loop's bound may be that length under another name
	}
	early := s.Facts.Exceeds(whole.Lo, sec.Lo)
	if !early && (whole.Hi == nil || !s.Facts.Exceeds(sec.Hi, whole.Hi, sec.Hi.Multiple(whole.Hi))) {
		return
	}
	if !x.Quiet && x.IsNewFault(s, sec.Object, journal.Key{Kind: journal.Overrun, At: sec.Site.Span(), Call: sec.Site.CallSpan()}) {
		back := whole.Lo.Times(-1)
		found := event.Overrun{
			Fault: x.Fault(s, sec.Object, sec.Site.Span(), sec.Site.Variable(), true), Site: sec.Site, BeforeStart: early,
			Section: x.Elements(s, sec.Shifted(back), sec.Element), Object: x.Elements(s, whole.Shifted(back), sec.Element),
		}
		if !early && sec.Shape != nil {
			x.measureOverrun(s, sec, whole.Hi, &found)
		}
		x.Journal.Log.Overruns = append(x.Journal.Log.Overruns, found)
	}
	sec.Interval = s.Clip(sec.Interval, whole)
}

// CheckFit completes and logs a call's buffer, at some bytes of o, that leaves it.
func (x *Set) CheckFit(s *machine.State, o *memory.Object, at constraint.Interval, from machine.Origin, found event.Excess) {
	c := s.Content(o)
	if c == nil || c.Size == nil || o.IsCopy() || o.HasUnknownOrigin() || o.Constant != nil || at.Lo.Is(sym.Sibling) || at.Is(sym.Varying) {
		return
	}
	early := s.Facts.Exceeds(x.Zero, at.Lo)
	// A pass that no run makes is as much inside as outside.
	if early && s.Facts.AtMost(x.Zero, at.Lo) || !early && !s.Facts.Overfills(at.Hi, c.Size) {
		return
	}
	place := x.OutsideWrappers(from.Span, from.Addr)
	if !x.IsNewFaultOfCalls(s, o, journal.Key{Kind: journal.Overrun, At: place.Span, Other: from.Span}) {
		return
	}
	found.Bytes, found.Room = x.Elements(s, constraint.Sized(x.Zero, at.Hi), 1).End, x.Elements(s, constraint.Sized(x.Zero, c.Size), 1).End
	if times, exact := at.Hi.Exact(c.Size); exact && times.IsConst() && at.Lo == x.Zero {
		found.Factor = times.Const
	}
	x.Journal.Log.Overruns = append(x.Journal.Log.Overruns, event.Overrun{Fault: x.FaultAt(s, o, place, true), BeforeStart: early, Excess: &found})
}

// measureOverrun says how a section's numbers lie to the end of its object.
func (x *Set) measureOverrun(s *machine.State, sec *device.Section, end sym.Value, found *event.Overrun) {
	step, length := sec.Shape.Step, sec.Shape.Length
	found.Strided = sec.Shape.Stride != x.One
	if n, ok := end.Sub(sec.Lo).Exact(step); ok && !found.Strided {
		// Only constants and this function's variables are sure to be in scope.
		if named := x.ByVariable(s, n); n.IsConst() || named != n {
			found.Length = named.Spell()
		}
	}
	found.FitsFromStart = sec.Lo != sec.Start && s.Facts.AtMost(sec.Start.Add(length.Mul(step)), end)
	found.OneElementOver = sec.Hi.Sub(end) == step
	found.FitsAsBytes = sec.Lo.Add(length) == end
}
