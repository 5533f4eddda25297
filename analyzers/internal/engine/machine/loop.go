package machine

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// MiddlePasses is the number of passes that stand for the middle of a loop that is followed pass by pass.
const MiddlePasses = 3

// Loop is a loop that is being executed.
type Loop struct {
	// Loop is nil for a library's loop.
	*flow.Loop
	Outer *Loop
	// Trips is the number of passes, or nil.
	Trips sym.Value
	// Parallel says that no pass may rely on another.
	Parallel bool
	// Pass is the number of the present pass, and Began the time at which the first did.
	Pass  sym.Value
	Began uint32
	// Counter is set if the loop is summarised, and runs through its passes.
	Counter *sym.Atom
	// Bound is set too if threads share it by their numbers, and is its test in that pass.
	Bound sym.Value

	// The rest is for a loop that is followed pass by pass. Middle is the number of the arbitrary
	// pass, and InMiddle says that the present pass is one that stands for many.
	Middle   *sym.Atom
	InMiddle bool
	// Fills says that the first few passes differ from the others, and NeedsLast that the last may.
	Fills, NeedsLast bool

	// Waits says that some pass has made sure of the end of asynchronous work.
	Waits bool

	// Element is set while the loop is a sweep, and is the number of the pass that stands for all.
	Element *sym.Atom
	// Start is the memory before the first pass. It is nil if each pass is followed.
	Start *memory.State
	// Rehearses says that the present pass is not one whose outcome is kept.
	Rehearses bool
	// MaySweep says that the loop will begin again as a sweep if it finds Elements.
	MaySweep bool
	Found    Found
}

// Found is what the passes of a loop have met, which tells how it is best followed.
type Found struct {
	// Elements says that it runs through the elements of a summary, or adds to a container of pointers.
	Elements bool
	// Pointers says that it runs through pointers that are known one by one.
	Pointers bool
	// TestsCounter says that a sweep's passes take different branches by their number.
	TestsCounter bool
	// Counts lists the containers to which each pass of a sweep adds.
	Counts []Count
}

// Count is the address of a container's number of elements, and its value before a sweep.
type Count struct{ Address, Before sym.Value }

// Depth counts l, which may be nil, and the loops around it.
func (l *Loop) Depth() (depth int) {
	for ; l != nil; l = l.Outer {
		depth++
	}
	return depth
}

// StandsForMany reports whether the present pass of l stands for many of its passes.
func (l *Loop) StandsForMany() bool { return l.InMiddle || l.Counter != nil }

func (l *Loop) moves(offset sym.Value) bool {
	return offset.Mentions(func(a *sym.Atom) bool { return a == l.Counter || a == l.Element || a == l.Middle && l.InMiddle })
}

// NoteElements tells the loops that move an offset that it lies in a summary.
func (m *Machine) NoteElements(offset sym.Value) {
	if m.Reliance != nil {
		m.Reliance.Elements = append(m.Reliance.Elements, offset)
	}
	for l := m.Loop; l != nil; l = l.Outer {
		l.Found.Elements = l.Found.Elements || l.moves(offset)
	}
}

// NoteListedPointer tells the loops that move an offset that it may hold any of some known pointers.
func (m *Machine) NoteListedPointer(offset sym.Value) {
	for l := m.Loop; l != nil; l = l.Outer {
		l.Found.Pointers = l.Found.Pointers || l.moves(offset)
	}
}

// NoteAppend notes that a container of pointers, whose count lies at an address, gets one more element. It
// returns how many elements the earlier passes of a sweep have added, which the count leaves out.
func (m *Machine) NoteAppend(s *State, address, count sym.Value) sym.Value {
	m.Heap.ForbidReuse()
	o, offset := s.Resolve(address)
	for l := m.Loop; l != nil && o != nil; l = l.Outer {
		switch {
		case l.Start == nil:
			continue
		case l.Start.Content(o) == nil || l.moves(offset) || l.Rehearses:
		case l.Element == nil:
			if l.Found.Elements = true; l.Counter != nil && m.Kernel == nil {
				m.Summary.Abandoned = true
			}
		case !l.moves(count):
			l.Found.Elements, l.Found.Counts = true, append(l.Found.Counts, Count{address, count})
			return l.Element.Value
		}
		break
	}
	return m.Zero
}

// PassOf returns the present pass of the innermost loop that has a trip count of trips and in which v was
// made, or nil.
func (s *Scope) PassOf(trips, v sym.Value) sym.Value {
	for l := s.Loop; l != nil; l = l.Outer {
		if l.Trips == trips && l.Pass != nil && v.Mentions(func(a *sym.Atom) bool { return a.ID >= l.Began }) {
			return l.Pass
		}
	}
	return nil
}

// IsInSweep reports whether the code runs for the element that stands for all.
func (s *Scope) IsInSweep() bool {
	l := s.Loop
	for l != nil && l.Element == nil {
		l = l.Outer
	}
	return l != nil
}

// IsInLibraryLoop reports whether a library runs the code for many elements.
func (s *Scope) IsInLibraryLoop() bool {
	l := s.Loop
	for l != nil && l.Loop != nil {
		l = l.Outer
	}
	return l != nil
}

// LoopsRun returns the condition under which the present loops have any pass. They are taken to run,
// but a later test may still find that they were empty.
func (m *Machine) LoopsRun(s *State) sym.Value {
	run := m.One
	for l := m.Loop; l != nil; l = l.Outer {
		if l.Trips != nil && l.Trips.Flags == 0 {
			run = sym.And(run, s.Facts.Simplify(sym.Compare(ir.Gt, l.Trips, m.Zero)))
		}
	}
	return run
}

// MayBeSkippedSince reports whether the code runs in a loop that is younger than an atom, and may have no pass.
func (s *Scope) MayBeSkippedSince(a *sym.Atom) bool {
	l := s.Loop
	for l != nil && (l.Trips == nil || l.Trips.IsConst() || l.Began <= a.ID) {
		l = l.Outer
	}
	return l != nil
}

// IsRehearsal reports whether the code runs in a pass for which another will stand in the coverage.
func (s *Scope) IsRehearsal() bool {
	l := s.Loop
	for l != nil && !l.Rehearses && (!l.MaySweep || !l.Found.Elements) {
		l = l.Outer
	}
	return l != nil
}

// NoteOffset notes an offset, which may be nil. Each loop on whose pass it depends must then run its last pass too.
func (m *Machine) NoteOffset(offset sym.Value) {
	m.RelyOnOffset(offset)
	for l := m.Loop; l != nil && offset != nil && offset.Is(sym.Passing); l = l.Outer {
		l.NeedsLast = l.NeedsLast || l.InMiddle && offset.Has(l.Middle)
	}
}

// NoteWait tells the loops that a pass waits. A poll, which may fail, counts only for those around a
// loop that can repeat it until it succeeds.
func (s *Scope) NoteWait(isCertain bool) {
	for l := s.Loop; l != nil; l = l.Outer {
		l.Waits = l.Waits || isCertain
		isCertain = isCertain || l.Trips == nil
	}
}

// NoteTest tells the loops whose last pass may decide a test otherwise than their middle did, and
// returns the test as it stands in this pass.
func (m *Machine) NoteTest(s *State, cond sym.Value) sym.Value {
	for l := m.Loop; l != nil && cond.Is(sym.Passing); l = l.Outer {
		if l.Element != nil && cond.Has(l.Element) && s.Facts.Decide(cond) == sym.Unknown {
			// Some passes go each way, and one stands for them all.
			l.Found.TestsCounter = true
			return m.NewBool(cond.Flags | sym.Havoc)
		}
		k := l.Middle
		if !l.InMiddle {
			continue
		}
		if holds, ok := whileFilling(s.Facts, k, cond); ok {
			l.Fills, l.NeedsLast = true, true
			return m.Bool(holds)
		}
		if l.NeedsLast || k.Hi == nil || !cond.Has(k) {
			continue
		}
		bounded, hi := s.Facts.Decide(cond), k.Hi
		k.Hi = nil
		l.NeedsLast = s.Facts.Decide(cond) != bounded || l.Trips.IsConst() && l.Traits&flow.Offloads != 0
		k.Hi = hi
	}
	return cond
}

// whileFilling decides a test such as "i >= 2" as if the middle began at the second pass, as the
// state does: a pipeline is not read before it has been filled. It fails for other tests.
func whileFilling(facts sym.Facts, k *sym.Atom, cond sym.Value) (holds, ok bool) {
	d := sym.Inequality(cond)
	if d == nil || facts.Decide(cond) != sym.Unknown {
		return false, false
	}
	factor, rest, ok := d.Linear(k)
	if !ok || !factor.IsConst() || factor.Const == 0 || !rest.IsConst() || rest.Const*rest.Const > (MiddlePasses+1)*(MiddlePasses+1) {
		return false, false
	}
	return factor.Const+rest.Const >= 0, true
}
