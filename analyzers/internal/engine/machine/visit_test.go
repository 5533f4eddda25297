package machine_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// visit runs a kernel that needs some objects, and returns the coverage so far.
func (m rig) visit(s *machine.State, needs ...*memory.Object) []event.Offload {
	end := m.BeginVisit(event.Offload{Span: line(5)})
	for _, o := range needs {
		m.Require(s, o)
	}
	end()
	return m.Journal.Coverage.Offloads()
}

func TestGapOfAVisitIsTheLossOfItsFirstUnknownObject(t *testing.T) {
	m, s := start()
	known, first, second := m.malloc(s, "known"), m.malloc(s, "first"), m.malloc(s, "second")
	s.Invalidate(second, m.Loss(event.NoModel))
	s.Invalidate(first, unseenCall)

	gap := event.Loss{Reason: event.NoBody, At: line(3), Function: "unseen", Storage: "first"}
	want := []event.Offload{{Span: line(5), Function: "f", Executed: true, Gap: gap}}
	if got := m.visit(s, known, m.mapToDevice(s, known).Copy, first, second); !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestStorageThatNeedsNoMappingLeavesNoGap(t *testing.T) {
	for name, c := range map[string]struct {
		kind             memory.Kind
		unified, checked bool
	}{
		"host memory":    {memory.Pageable, false, false},
		"managed memory": {memory.Managed, false, true},
		"device memory":  {memory.DeviceOnly, false, true},
		"unified memory": {memory.Pageable, true, true},
	} {
		m, s := start(&ir.Unit{}, &ir.Unit{Build: ir.Build{UnifiedMemory: c.unified}})
		a := m.malloc(s, "a")
		a.Kind = c.kind
		s.Invalidate(a, unseenCall)
		if got := m.visit(s, a)[0]; got.Checked() != c.checked {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestPointerToNoObjectIsAGapAtItsText(t *testing.T) {
	m, _ := start()
	m.BeginVisit(event.Offload{})
	m.MissPointer(machine.Origin{Span: line(7), Addr: &ir.LocalAddr{Local: &ir.Local{Name: "p"}}})
	if want := (event.Loss{Reason: event.UnknownPointer, At: line(7), Function: "f", Storage: "p"}); m.Visit.Gap != want {
		t.Errorf("got %+v", m.Visit.Gap)
	}
}

func TestTrialsAndAbandonedSummariesAreNoVisits(t *testing.T) {
	m, s := start()
	m.Quiet = true
	m.visit(s)
	m.Quiet, m.Summary = false, &machine.Summary{Abandoned: true}
	if got := m.visit(s); len(got) > 0 {
		t.Errorf("logged %+v", got)
	}
}

func TestVisitForUnknownCallersGivesWayToOneFromMain(t *testing.T) {
	m, s := start()
	g := m.Heap.Global(&ir.Global{ID: "g", Type: long, Defined: true})
	if got := m.visit(m.begin(noCaller), g)[0]; got.Gap.Reason != event.NoCaller {
		t.Errorf("for unknown callers: %+v", got)
	}
	if m.begin(nil); !m.visit(s, g)[0].Checked() {
		t.Errorf("from main too: %+v", m.Journal.Coverage.Offloads())
	}
}
