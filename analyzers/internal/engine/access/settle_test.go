package access_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// counted returns the summary of for (i = 0; i < trips; i++), and i.
func (p *program) counted(trips sym.Value) (*machine.Loop, sym.Value) {
	i := p.NewAtom(sym.Counter, sym.Varying)
	i.Lo, i.Hi = p.Zero, trips.Plus(-1)
	return &machine.Loop{Loop: &flow.Loop{}, Trips: trips, Counter: i}, i.Value
}

func TestAFootprintIsAnAccessOverAllPasses(t *testing.T) {
	p := newProgram()
	loop, i := p.counted(p.Int(10))
	flag := p.NewBool(0)
	for name, c := range map[string]struct {
		offset, guard sym.Value
		lo, hi        int64
		sparse        bool
		when          sym.Value
	}{
		"a[i]":            {offset: i.Times(4), hi: 40, when: p.One},
		"a[i + 1]":        {offset: i.Plus(1).Times(4), lo: 4, hi: 44, when: p.One},
		"a[9 - i]":        {offset: p.Int(9).Sub(i).Times(4), hi: 40, when: p.One},
		"a[2 * i]":        {offset: i.Times(8), hi: 76, sparse: true, when: p.One},
		"if (i < 5) a[i]": {offset: i.Times(4), guard: sym.Compare(ir.Lt, i, p.Int(5)), hi: 20, when: p.One},
		"if (flag) a[i]":  {offset: i.Times(4), guard: flag, hi: 40, when: flag},
	} {
		t.Run(name, func(t *testing.T) {
			a := machine.Access{Object: p.array, Offset: c.offset, Size: p.Int(4), Loop: loop}
			if c.guard != nil {
				a.Branch = a.Branch.Then(c.guard, enginetest.Line(1), true)
			}
			got, want := p.Footprint(p.s, &a, nil), constraint.Bytes(p.Int(c.lo), c.hi-c.lo)
			if got.Exact == nil || *got.Exact != want || got.Sets[0].Sparse != c.sparse || got.When != c.when {
				t.Errorf("bytes %v, sparse %v, when %v; want %v, %v, %v", got.Exact, got.Sets[0].Sparse, got.When, want, c.sparse, c.when)
			}
		})
	}
}

func TestALoopThatMayBreakHasNoExactFootprint(t *testing.T) {
	p := newProgram()
	loop, i := p.counted(p.Int(10))
	loop.Breaks = true
	got := p.Footprint(p.s, &machine.Access{Object: p.array, Offset: i, Size: p.One, Loop: loop}, nil)
	if got.Exact != nil || !got.Maybe || got.Reach != constraint.Bytes(p.Zero, 10) {
		t.Errorf("got %+v, want only that it may reach the first 10 bytes", got)
	}
}

func TestAnEarlierPassMaySupplyAReadUnlessPassesRunInParallel(t *testing.T) {
	for name, c := range map[string]struct {
		parallel bool
		want     []string
	}{"in order": {false, nil}, "in parallel": {true, []string{"BadRead 4"}}} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			onDevice := p.put(0, 100, false)
			// a[0] = 0; for (i = 0; i < 10; i++) a[i + 1] = a[i];
			p.kernel(func() {
				p.touch(3, write, onDevice, 0, 1)
				loop, i := p.counted(p.Int(10))
				p.Loop, loop.Parallel = loop, c.parallel
				p.Touch(p.s, machine.Access{Origin: enginetest.At(4), Object: onDevice, Offset: i, Size: p.One})
				p.Touch(p.s, machine.Access{Origin: enginetest.At(4), Object: onDevice, Offset: i.Plus(1), Size: p.One, Write: true})
			})
			enginetest.WantFaults(t, p.Machine, c.want...)
		})
	}
}
