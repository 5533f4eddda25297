package machine_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func TestTraceOfAPendingFaultRunsFromBirthToTheLastBranch(t *testing.T) {
	m, s := start()
	a := m.malloc(s, "a")
	s.Take(m.NewBool(0), line(3), true) // has no bearing, since the operation starts later
	s.Devices().Record(a, event.MappedWithCopy, event.Site{Item: &ir.Item{Span: line(4)}, Name: "a"}, trace.NoCount)
	op := m.launch(s, a)
	op.MissedBy = line(7)
	s.Take(m.NewBool(0), line(8), false)

	got := m.PendingFault(s, a, op, op.Uses[0], line(9), "")
	want := []event.Step{
		trace.Step(event.Allocated, line(2), "a"), trace.Step(event.MappedWithCopy, line(4), "a"), trace.Step(event.Queued, line(6), "a"),
		trace.Step(event.WaitedForOther, line(7), "a"), trace.Step(event.BranchNotTaken, line(8), ""),
	}
	if !slices.Equal(got.Trace, want) || got.At != line(9) || got.Function != "f" || got.Name != "a" || !got.Certain {
		t.Errorf("got %+v\nwant the trace %+v", got, want)
	}
}

func TestFaultIsCertainOnlyWhereItsStorageSurelyExists(t *testing.T) {
	m, s := start()
	flag := m.Unknown(long)
	then, otherwise := s.Split(flag, line(4))
	a := m.malloc(then, "a")
	joined := m.Join(then, otherwise)
	if m.Fault(joined, a, line(9), "", true).Certain {
		t.Error("certain, though only one path allocates it")
	}
	if again, _ := joined.Split(flag, line(8)); !m.Fault(again, a, line(9), "", true).Certain {
		t.Error("not certain behind the test under which it was allocated")
	}
}

func TestOffloadIsLateOnlyAfterMainAndIsLoggedOnce(t *testing.T) {
	m, _ := start()
	m.NoteLateOffload("target", line(4), "")
	m.Exit = &machine.Exit{Phase: event.AtExitHandler, Root: line(1)}
	m.NoteLateOffload("cudaFree", line(5), "CUDA")
	m.NoteLateOffload("cudaFree", line(5), "CUDA")
	m.Quiet = true
	m.NoteLateOffload("target", line(6), "")

	if got := m.Journal.Log.LateOffloads; len(got) != 1 || got[0].At != line(5) || got[0].Phase != event.AtExitHandler || got[0].Root != line(1) {
		t.Errorf("logged %+v", got)
	}
}
