package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

func TestForkHasItsOwnFactsMemoryTablesAndWork(t *testing.T) {
	m, s := start()
	a, cond := m.malloc(s, "a"), m.NewBool(0)
	seen := func() [4]bool {
		return [4]bool{s.Facts.Decide(cond) == sym.Yes, s.Content(a).IsWritten(), s.Devices().Usage(a).IsInUse(), s.Pending().Touches(a)}
	}
	sibling := s.Fork()
	s.Assume(cond)
	m.assign(s, a, m.One)
	m.mapToDevice(s, a)
	m.launch(s, a)

	if got := seen(); got != [4]bool{true, true, true, true} {
		t.Errorf("the path sees %v", got)
	}
	if s = sibling; seen() != [4]bool{} {
		t.Errorf("its sibling sees %v", seen())
	}
}

func TestSplitForksOnlyOnAnOpenQuestion(t *testing.T) {
	m, s := start()
	n := m.Unknown(long)
	then, otherwise := s.Split(n, line(4))
	if a, b := then.Branch, otherwise.Branch; !a.Taken || b.Taken || a.Span != line(4) || b.Span != line(4) {
		t.Errorf("took %+v and %+v", a, b)
	}
	if again, never := then.Split(n, line(5)); again != then || never != nil || again.Branch.Len() != 1 {
		t.Error("where n != 0, the test should pass with no new branch")
	}
	if never, again := otherwise.Split(n, line(5)); again != otherwise || never != nil {
		t.Error("where n == 0, the test should fail")
	}
}

func TestEscapeTakesAllThatIsReachableAndNoMore(t *testing.T) {
	m, s := start()
	owner, grid, cells := m.malloc(s, "owner"), m.malloc(s, "grid"), m.malloc(s, "cells")
	m.assign(s, owner, grid.Address())
	m.assign(s, grid, cells.Address())
	s.Escape(grid.Address(), unseenCall)

	for _, o := range []*memory.Object{grid, cells} {
		if why := s.WhyUnknown(o); s.IsKnown(o) || *why != (event.Loss{Reason: event.NoBody, At: line(3), Function: "unseen", Storage: o.Name}) {
			t.Errorf("%s: known = %v, with %+v", o.Name, s.IsKnown(o), why)
		}
	}
	if !s.IsKnown(owner) {
		t.Error("what merely points to the grid has escaped")
	}
}

func TestRowsThatALoopAllocatedAreLostAtTheirBirth(t *testing.T) {
	m, s := start()
	table, entry, i := m.malloc(s, "table"), s.Fork(), m.NewAtom(sym.Counter, sym.Varying)
	i.Lo, i.Hi = m.Zero, m.Int(9)
	row := m.malloc(s, "row")
	s.Write(table, memory.ScalarCell(i.Value.Times(8), 8, row.Address(), true))
	s.AfterAllPasses(entry, i)

	if why := s.WhyUnknown(row); why.Reason != event.LaterRow || why.At != row.Born || !s.IsKnown(table) {
		t.Errorf("the row has %+v; table known = %v", why, s.IsKnown(table))
	}
}
