package machine

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// ForkOf finds where two paths parted.
func (m *Machine) ForkOf(a, b *State) constraint.Fork {
	return constraint.FindFork(m.Space, &a.Path, &b.Path, m.Varying())
}

// Join returns the state that stands for two. What differs becomes a choice on the condition that
// tells them apart, and an object on whose mappings they disagree becomes unknown.
func (m *Machine) Join(a, b *State) *State {
	m.Steps += 2
	s := a.Fork()
	j := memory.StartJoin(&s.State, &a.State, &b.State, m.ForkOf(a, b))
	s.DefaultDevice, s.DefaultQueue = j.Choose(a.DefaultDevice, b.DefaultDevice), j.Choose(a.DefaultQueue, b.DefaultQueue)
	if a.Result != nil && b.Result != nil {
		s.Result = j.Choose(a.Result, b.Result)
	}
	if len(b.AtExit) > len(a.AtExit) {
		s.AtExit = b.AtExit
	}
	a.Answers.Diff(b.Answers, func(question uint32, mine, theirs *Answer) {
		s.Answers = s.Answers.Set(question, cmp.Or(mine, theirs))
	})
	s.Pending().Join(j.Fork, &a.work, &b.work)
	j.Finish()
	return s
}

// Difference is what a join of two paths would lose.
type Difference struct {
	// Distance weighs the mappings and the pointers.
	Distance int
	// Objects holds the addresses of those that make up the distance.
	Objects []*sym.Atom
	// twoInstances says that the paths have just made, for one pointer, objects of two instances of one class template.
	twoInstances bool
	// renewals holds what each path has done to mapped blocks that the other has not, and remapped
	// says that the paths differ in other mappings too.
	renewals [2]renewal
	remapped bool
}

// Compare finds the difference between two paths.
func (m *Machine) Compare(a, b *State) (d Difference) {
	compare := func(inA, inB sym.Value) {
		if !m.Heap.PointApart(inA, inB) {
			return
		}
		// A choice between polymorphic objects loses little, since each call of a method tells them apart.
		if first, second := a.ClassOf(inA), b.ClassOf(inB); first == nil || second == nil {
			d.Distance++
			d.Objects = append(d.Objects, inA.Base(), inB.Base())
		} else if a.Content(m.Heap.At(inB.Base())) == nil && b.Content(m.Heap.At(inA.Base())) == nil {
			d.twoInstances = d.twoInstances || m.Flow.HaveOneText(first, second)
		}
	}
	if a.Result != nil && b.Result != nil {
		compare(a.Result, b.Result)
	}
	memory.EachChange(&a.State, &b.State, func(o *memory.Object, inA, inB *memory.Content) {
		if o.IsCopy() {
			return
		}
		mappedAlike := device.UsageOf(inA).SameMappings(device.UsageOf(inB))
		if !mappedAlike {
			d.noteRemapped(o, m.WrapperStart, [2]*State{a, b})
		}
		if inA == nil || inB == nil {
			return
		}
		bothKnown := inA.Escaped == nil && inB.Escaped == nil
		callersGlobal := inA.Escaped != nil && inB.Escaped != nil && o.Class == event.Static && m.Entry.Open != nil
		if (bothKnown || callersGlobal) && !mappedAlike {
			d.Distance += 2
			d.Objects = append(d.Objects, o.Atom)
		}
		for _, c := range inA.Cells {
			if c.Kind != memory.Scalar || !c.Pointer || slices.Contains(inB.Cells, c) {
				continue
			}
			// Elsewhere than at a fixed place only a cell with the same bounds gives a known pointer.
			if c.Lo.IsConst() || slices.ContainsFunc(inB.Cells, func(held memory.Cell) bool { return held.Interval == c.Interval }) {
				compare(c.Value, b.ValueUnder(o, c))
			}
		}
	})
	return d
}
