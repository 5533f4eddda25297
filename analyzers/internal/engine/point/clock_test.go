package point_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// start returns a clock that stands in the function f of line 1.
func start() (*point.Clock, *point.Point, *event.Log) {
	at, j := &point.Point{}, journal.New()
	at.Enter(function("f", 1), ir.Span{}, 0)
	return point.NewClock(sym.NewSpace(), at, j), at, &j.Log
}

func TestPathsGetTheSameSymbolsAtTheSamePoint(t *testing.T) {
	clock, at, _ := start()
	call := &ir.Call{}
	execute := func() [2]*sym.Atom {
		at.AtInstr(call)
		return [2]*sym.Atom{clock.Symbol(point.Number, 0), clock.Symbol(point.Number, 0)}
	}
	onOnePath, onAnother := execute(), execute()
	if onOnePath != onAnother {
		t.Error("two paths got different symbols")
	}
	if onOnePath[0] == onOnePath[1] {
		t.Error("one execution got the same symbol twice")
	}
}

func TestSymbolsDifferWhereverThePointsDo(t *testing.T) {
	call, header := &ir.Call{}, &ir.Block{}
	for name, next := range map[string]func(*point.Clock, *point.Point) *sym.Atom{
		"role":  func(c *point.Clock, _ *point.Point) *sym.Atom { return c.Symbol(point.Handle, 0) },
		"flags": func(c *point.Clock, _ *point.Point) *sym.Atom { return c.Symbol(point.Number, sym.Havoc) },
		"instruction": func(c *point.Clock, at *point.Point) *sym.Atom {
			at.AtInstr(&ir.Call{})
			return c.Symbol(point.Number, 0)
		},
		"pass": func(c *point.Clock, at *point.Point) *sym.Atom {
			at.Context = c.Pass(header, 1)
			return c.Symbol(point.Number, 0)
		},
		"entry": func(c *point.Clock, _ *point.Point) *sym.Atom {
			c.Reset()
			return c.Symbol(point.Number, 0)
		},
	} {
		clock, at, _ := start()
		at.AtInstr(call)
		first := clock.Symbol(point.Number, 0)
		if at.AtInstr(call); next(clock, at) == first {
			t.Errorf("another %s gave the same symbol", name)
		}
	}
}

func TestEachCallAndPassHasItsOwnContext(t *testing.T) {
	clock, at, _ := start()
	header, calls := &ir.Block{}, []*ir.Call{{}, {}}
	contexts := func() (all []point.Context) {
		for _, call := range calls {
			at.AtInstr(call)
			all = append(all, clock.Nested())
		}
		return append(all, at.Context, clock.Pass(header, -1), clock.Pass(header, 0), clock.Pass(header, 1))
	}
	first := contexts()
	if again := contexts(); !slices.Equal(first, again) {
		t.Errorf("one path got %v and another %v", first, again)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(first)))) != len(first) {
		t.Errorf("some of %v are the same", first)
	}
}

func TestPointersAndObjectsAreAddresses(t *testing.T) {
	clock, _, _ := start()
	for _, c := range []struct {
		role point.Role
		want bool
	}{
		{point.RoleOf(nil), false},
		{point.RoleOf(&ir.Type{Kind: ir.Int}), false},
		{point.RoleOf(&ir.Type{Kind: ir.Pointer}), true},
		{point.Handle, false},
		{point.Object + point.Role(event.Heap), true},
	} {
		if got := clock.Symbol(c.role, 0).Address; got != c.want {
			t.Errorf("role %d: address = %v", c.role, got)
		}
	}
}

func TestLossHasTheBestPlaceThatIsKnown(t *testing.T) {
	clock, at, _ := start()
	check := func(rule string, got *event.Loss, place int32) {
		t.Helper()
		if want := (event.Loss{Reason: event.NoBody, At: line(place), Function: "f"}); *got != want {
			t.Errorf("%s: got %+v, want %+v", rule, *got, want)
		}
	}
	check("no instruction", clock.Loss(event.NoBody), 1)
	at.AtInstr(&ir.Call{Span: line(5)})
	check("an instruction", clock.Loss(event.NoBody), 5)
	check("a better place", clock.LossAt(event.NoBody, line(6)), 6)
	check("an invalid place", clock.LossAt(event.NoBody, ir.Span{}), 5)
}

func TestBoundedKeepsTheNewestAndLogsTheCut(t *testing.T) {
	clock, _, log := start()
	if got := point.Bounded(clock, []int{1, 2}, 2, event.PendingBound); len(got) != 2 || len(log.Cutoffs) > 0 {
		t.Errorf("at the limit: %v, with %+v", got, log.Cutoffs)
	}
	got := point.Bounded(clock, []int{1, 2, 3}, 2, event.PendingBound)
	want := []event.Cutoff{{Function: "f", Span: line(1), Bound: event.PendingBound}}
	if !slices.Equal(got, []int{2, 3}) || !slices.Equal(log.Cutoffs, want) {
		t.Errorf("over the limit: %v, with %+v", got, log.Cutoffs)
	}
}
