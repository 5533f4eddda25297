package effect_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
)

func TestTheReferenceCountDecidesWhatATransferDoes(t *testing.T) {
	mapIt, unmap, update := (*effect.Transfer).Map, (*effect.Transfer).Unmap, (*effect.Transfer).Update
	for name, c := range map[string]struct {
		before int
		step   func(*effect.Transfer, *machine.State)
		sec    device.Section
		after  int
		want   event.Actions
	}{
		"the first map allocates":        {0, mapIt, neither, 1, event.Allocates},
		"the first map copies":           {0, mapIt, to, 1, event.Allocates | event.CopiesToDevice},
		"a later map only counts":        {1, mapIt, to, 2, event.OnlyCounts},
		"unless it always copies":        {1, mapIt, device.Section{To: true, Always: true}, 2, event.CopiesToDevice},
		"an early unmap only counts":     {2, unmap, from, 1, event.OnlyCounts},
		"unless it always copies back":   {2, unmap, device.Section{From: true, Always: true}, 1, event.CopiesToHost},
		"the last unmap copies back":     {1, unmap, from, 0, event.CopiesToHost | event.Removes},
		"delete drops all references":    {3, unmap, device.Section{Delete: true}, 0, event.Removes},
		"an unmap may find nothing":      {0, unmap, neither, 0, event.FindsNothing},
		"an update copies at any count":  {2, update, to, 2, event.CopiesToDevice},
		"an update copies back":          {2, update, from, 2, event.CopiesToHost},
		"an update never makes an entry": {0, update, to, 0, event.FindsNothing},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			for range c.before {
				p.transfer(1, to).Map(p.s)
			}
			c.step(p.transfer(2, c.sec), p.s)
			effects := p.Journal.Log.Effects
			if got := effects[len(effects)-1]; got.Directive.Line != 2 || got.Actions != c.want || p.count() != c.after {
				t.Errorf("line %d does %b and leaves a count of %d; want 2, %b and %d", got.Directive.Line, got.Actions, p.count(), c.want, c.after)
			}
		})
	}
}

func TestOneTransferCountsAnEntryOnce(t *testing.T) {
	p := newProgram()
	p.transfer(1, to).Map(p.s)
	twice := p.transfer(2, to)
	twice.Sections = append(twice.Sections, twice.Sections...)
	twice.Map(p.s)
	mapped := p.count()
	twice.Unmap(p.s)
	if mapped != 2 || p.count() != 1 {
		t.Errorf("the count goes from 1 to %d to %d, want to 2 to 1", mapped, p.count())
	}
}

func TestAMapMayLieInsideAnEntryButNotExtendIt(t *testing.T) {
	for name, c := range map[string]struct {
		lo, hi   int64
		implicit bool
		want     []string
	}{
		"inside":               {4, 8, false, nil},
		"beside":               {8, 16, false, nil},
		"extending":            {4, 12, false, []string{"Overlap 2"}},
		"extending implicitly": {0, 16, true, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			p.transfer(1, device.Section{Interval: constraint.Bytes(p.Zero, 8)}).Map(p.s)
			p.transfer(2, device.Section{Interval: constraint.Bytes(p.Int(c.lo), c.hi-c.lo), Implicit: c.implicit}).Map(p.s)
			p.wantFaults(t, c.want...)
		})
	}
}

func TestEachDeviceHasItsOwnTable(t *testing.T) {
	p := newProgram()
	p.transfer(1, to).Map(p.s)
	elsewhere := p.transfer(2, device.Section{MustExist: true})
	elsewhere.Device = p.One
	elsewhere.Map(p.s)
	p.wantFaults(t, "Absence 2")
	if got := p.Journal.Log.Absences[0].Elsewhere.Span().Line; got != 1 {
		t.Errorf("the other device's map is said to be on line %d, want 1", got)
	}
}

func TestStorageThatEscapedIsNeverSaidToBeAbsent(t *testing.T) {
	p := newProgram()
	p.transfer(1, from).Update(p.s)
	p.s.Escape(p.array.Address(), p.Loss(event.NoBody))
	p.transfer(2, from).Update(p.s)
	p.wantFaults(t, "Absence 1")
}

func TestASectionThatLeavesItsObjectIsLoggedAndTrimmed(t *testing.T) {
	p := newProgram()
	sec := &p.transfer(1, device.Section{Interval: constraint.Bytes(p.Int(4), arraySize), Shape: &device.Shape{Step: p.Int(4), Length: p.Int(4), Stride: p.One}}).Sections[0]
	p.CheckBounds(p.s, sec)
	p.wantFaults(t, "Overrun 1")
	if got := p.Journal.Log.Overruns[0]; got.Section != (event.Range{First: "1", End: "5"}) || got.Length != "3" || !got.FitsFromStart {
		t.Errorf("got %+v, want a[1:4] to be elements 1 to 5, which fit from the start or with a length of 3", got)
	}
	if want := constraint.Bytes(p.Int(4), 12); sec.Interval != want {
		t.Errorf("the section is now %v, want %v", sec.Interval, want)
	}
}

func TestTheHostGetsADeviceAddressOnlyForWhatIsPresent(t *testing.T) {
	p := newProgram()
	tr, element := p.transfer(1, to), p.array.Address().Plus(4)
	tr.Map(p.s)
	if o, offset := p.s.Resolve(tr.DeviceAddress(p.s, enginetest.Site(2, "a"), element, true)); o.Original != p.array || offset != p.Int(4) {
		t.Errorf("got offset %v of %+v, want 4 of the device's copy", offset, o)
	}
	tr.Unmap(p.s)
	tr.DeviceAddress(p.s, enginetest.Site(3, "a"), element, true)
	p.wantFaults(t, "Absence 3")
}

func TestAKeptReferenceIsJudgedByWhatElseHappened(t *testing.T) {
	for name, c := range map[string]struct {
		then func(*program, *effect.Transfer)
		want event.Kept
	}{
		"another path gives it back":    {func(p *program, _ *effect.Transfer) { p.transfer(2, neither).Unmap(p.s.Fork()) }, event.KeptOnSomePaths},
		"the same site takes one again": {func(p *program, first *effect.Transfer) { first.Map(p.s) }, event.KeptEachPass},
		"the release names another device": {func(p *program, _ *effect.Transfer) {
			release := p.transfer(2, neither)
			release.Device = p.One
			release.Unmap(p.s)
		}, event.KeptOnOtherDevice},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			first := p.transfer(1, to)
			first.Map(p.s)
			c.then(p, first)
			p.NoteProgramEnd(p.s, enginetest.Line(3))
			p.wantFaults(t, "KeptReference 3")
			if got := p.Journal.Log.KeptReferences[0].Why; got != c.want {
				t.Errorf("it is kept in way %d, want %d", got, c.want)
			}
		})
	}
}

func TestOnlyADynamicReferenceCanBeKeptToTheEnd(t *testing.T) {
	p := newProgram()
	region := p.transfer(1, to)
	region.Structured = true
	region.Map(p.s)
	p.transfer(2, to).Map(p.s)
	region.Unmap(p.s)
	p.NoteProgramEnd(p.s, enginetest.Line(3))
	p.wantFaults(t, "KeptReference 3")
	if got := p.Journal.Log.KeptReferences[0]; got.Site.Span().Line != 2 || got.Why != event.KeptToEnd {
		t.Errorf("got %+v, want the reference from line 2 to be kept to the end", got)
	}
}
