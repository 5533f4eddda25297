package trace_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

func step(kind event.StepKind, at int32) event.Step { return trace.Step(kind, line(at), "") }

func called(name string, at int32) event.Step { return trace.Step(event.Called, line(at), name) }

// function has the ten lines from the first on.
func function(name string, first int32) *ir.Function {
	body := &ir.Graph{Blocks: []*ir.Block{{Exit: &ir.Return{Span: line(first + 9)}}}}
	return &ir.Function{Callee: &ir.Callee{Name: name}, Span: line(first), Body: body}
}

func call(caller *point.Frame, f *ir.Function, at int32) *point.Frame {
	p := point.Point{Frame: caller}
	p.Enter(f, line(at), point.Context(at))
	return p.Frame
}

// The storage of these tests is born in main.
var (
	inMain = call(nil, function("main", 1), 0)
	born   = line(2)
)

func history(steps ...event.Step) (trail *trace.Trail) {
	for _, s := range steps {
		trail = trail.Then(inMain, s)
	}
	return trail
}

func expect(t *testing.T, got []event.Step, want ...event.Step) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
}

func TestForksShareTheirPastAndNothingElse(t *testing.T) {
	mapped, onHost, onDevice := step(event.MappedWithCopy, 3), step(event.HostWrote, 4), step(event.DeviceWrote, 5)
	past := history(mapped)
	a, b := past.Then(inMain, onHost), past.Then(inMain, onDevice)
	expect(t, past.Steps(born, inMain), mapped)
	expect(t, a.Steps(born, inMain), mapped, onHost)
	expect(t, b.Steps(born, inMain), mapped, onDevice)
}

func TestRepeatingTheNewestStepAddsNothing(t *testing.T) {
	write := step(event.HostWrote, 4)
	if n := history(write, write, write).Len(); n != 1 {
		t.Errorf("%d steps, want 1", n)
	}
}

func TestStepOfALoopIsShownWhereItLastHappened(t *testing.T) {
	write, update := step(event.HostWrote, 4), step(event.CopiedToDevice, 5)
	expect(t, history(write, update, write).Steps(born, inMain), update, write)
}

func TestLongHistoryShowsTheMappingAndTheTenNewestSteps(t *testing.T) {
	steps := []event.Step{step(event.HostWrote, 3), step(event.MappedWithoutCopy, 4)}
	for i := range int32(30) {
		steps = append(steps, step(event.DeviceWrote, 100+i))
	}
	expect(t, history(steps...).Steps(born, inMain), slices.Concat(steps[1:2], steps[len(steps)-10:])...)
}

func TestStepsAreLinkedByTheCallsThatLeadToThem(t *testing.T) {
	setUp, solve := call(inMain, function("setUp", 20), 3), call(inMain, function("solve", 30), 4)
	mapped, copied, wrote := step(event.MappedWithCopy, 21), step(event.CopiedToDevice, 22), step(event.HostWrote, 31)
	trail := history().Then(setUp, mapped).Then(setUp, copied).Then(solve, wrote)
	faulty := call(solve, function("sweep", 40), 32)

	expect(t, trail.Steps(born, faulty), called("setUp", 3), mapped, copied, called("solve", 4), wrote, called("sweep", 32))
}

func TestCallsBeforeTheBirthAreLeftOut(t *testing.T) {
	faulty := call(call(inMain, function("solve", 30), 4), function("sweep", 40), 32)
	expect(t, history().Steps(line(31), faulty), called("sweep", 32))
}

func TestDeepStackShowsItsTwoInnermostCalls(t *testing.T) {
	faulty := call(call(call(inMain, function("f", 20), 3), function("g", 30), 21), function("h", 40), 31)
	expect(t, history().Steps(born, faulty), called("g", 21), called("h", 31))
}

func TestFunctionEnclosesTheLinesUpToItsLastReturn(t *testing.T) {
	f := function("f", 20)
	for span, want := range map[ir.Span]bool{line(19): false, line(20): true, line(29): true, line(30): false, {File: "b.c", Line: 25}: false} {
		if got := trace.Encloses(f, span); got != want {
			t.Errorf("%v: enclosed = %v", span, got)
		}
	}
}

func TestBirthDependsOnTheStorageClass(t *testing.T) {
	for class, kind := range map[event.StorageClass]event.StepKind{
		event.Variable: event.Declared, event.Static: event.Declared,
		event.Heap: event.Allocated, event.Contained: event.Allocated, event.DeviceHeap: event.DeviceAllocated,
	} {
		got := trace.Birth(event.Storage{Name: "a", Class: class, Born: born})
		if want := (event.Step{Kind: kind, Span: born, Name: "a", Count: trace.NoCount}); got != want {
			t.Errorf("class %d: got %v, want %v", class, got, want)
		}
	}
}

func TestHostWriteGoesBeforeTheLastMapping(t *testing.T) {
	old, enter, mapped, wrote := step(event.MappedWithCopy, 3), called("setUp", 5), step(event.MappedWithoutCopy, 22), step(event.HostWrote, 9)
	insert := func(in *point.Frame, steps ...event.Step) []event.Step {
		return trace.WithWriteBeforeMapping(steps, wrote.Span, in)
	}
	expect(t, insert(inMain, old, enter, mapped), old, wrote, enter, mapped)
	expect(t, insert(call(inMain, function("setUp", 20), 5), old, enter, mapped), old, enter, wrote, mapped)
	expect(t, insert(inMain, enter), enter)
}

func TestBranchesAreTheNewestThreeThatTheProgramWrote(t *testing.T) {
	var start *constraint.Branch
	second := start.Then(nil, line(1), true).Then(nil, line(2), true)
	madeUp := second.Then(nil, line(3), false).Then(nil, ir.Span{}, true)
	newest := madeUp.Then(nil, line(4), true)

	expect(t, trace.WithBranches(nil, newest, nil), step(event.BranchTaken, 2), step(event.BranchNotTaken, 3), step(event.BranchTaken, 4))
	expect(t, trace.WithBranches(nil, newest, second), step(event.BranchNotTaken, 3), step(event.BranchTaken, 4))
}

func TestDecidingBranchesStandAmongTheSteps(t *testing.T) {
	space := sym.NewSpace()
	object, other := space.NewAtom(sym.Symbol, 0), space.NewAtom(sym.Symbol, 0)
	common := (*constraint.Branch)(nil).Then(nil, line(1), true)
	skipped, taken := constraint.Path{Branch: common.Then(nil, line(4), false)}, constraint.Path{Branch: common.Then(nil, line(4), true)}
	constraint.NoteApart(&skipped, &taken, []*sym.Atom{object})
	later := skipped.Branch.Then(nil, line(5), true)
	born, wrote := step(event.Allocated, 2), step(event.DeviceWrote, 6)

	expect(t, trace.WithDeciding([]event.Step{born, wrote}, later, object), born, step(event.BranchNotTaken, 4), wrote)
	expect(t, trace.WithDeciding([]event.Step{born, wrote}, later, other), born, wrote)
	joined := (*constraint.Branch)(nil).Then(nil, line(7), false)
	expect(t, trace.WithDeciding([]event.Step{born, wrote}, later.Needing(nil, joined), other), born, wrote, step(event.BranchNotTaken, 7))
}
