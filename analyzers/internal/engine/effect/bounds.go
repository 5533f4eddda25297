package effect

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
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
	early := s.Facts.Exceeds(whole.Lo, sec.Lo)
	if !early && (whole.Hi == nil || !s.Facts.Exceeds(sec.Hi, whole.Hi, multiple(sec.Hi, whole.Hi))) {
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

// multiple returns how many times a length holds another, as a matrix's does a row's, or nil.
func multiple(length, unit sym.Value) sym.Value {
	if times, exact := length.Exact(unit); exact && !unit.IsConst() {
		return times
	}
	return nil
}

// measureOverrun says how a section's numbers lie to the end of its object.
func (x *Set) measureOverrun(s *machine.State, sec *device.Section, end sym.Value, found *event.Overrun) {
	step, length := sec.Shape.Step, sec.Shape.Length
	found.Strided = sec.Shape.Stride != x.One
	if n, ok := end.Sub(sec.Lo).Exact(step); ok && !found.Strided {
		// Only constants and this function's variables are sure to be in scope.
		if named := x.ByVariable(s, n); n.IsConst() || named != n {
			found.Length, _ = named.Format(func(a *sym.Atom) string { return a.Name })
		}
	}
	found.FitsFromStart = sec.Lo != sec.Start && s.Facts.AtMost(sec.Start.Add(length.Mul(step)), end)
	found.OneElementOver = sec.Hi.Sub(end) == step
	found.FitsAsBytes = sec.Lo.Add(length) == end
}
