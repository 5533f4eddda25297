package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

var (
	long       = &ir.Type{Kind: ir.Int, Size: 8}
	unseenCall = &event.Loss{Reason: event.NoBody, At: line(3), Function: "unseen"}
	noCaller   = &event.Loss{Reason: event.NoCaller, At: line(1), Function: "f"}
)

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

// rig is a machine that stands in the function f.
type rig struct{ *machine.Machine }

func start(units ...*ir.Unit) (rig, *machine.State) {
	program := &ir.Program{Units: units}
	m := rig{machine.New(program, flow.New(program, nil, nil))}
	return m, m.begin(nil)
}

func (m rig) begin(open *event.Loss) *machine.State {
	s := m.Begin(machine.Entry{Open: open})
	m.call("f")
	return s
}

// call enters a function that has some integer variables, and returns their objects.
func (m rig) call(name string, variables ...string) (objects []*memory.Object) {
	f := &ir.Function{Callee: &ir.Callee{Name: name}, Body: &ir.Graph{}}
	for i, name := range variables {
		f.Locals = append(f.Locals, &ir.Local{Index: i, Name: name, Type: long})
	}
	m.Enter(f, line(1), m.Nested())
	m.Variables = m.Heap.Activate(f, 0)
	for _, local := range f.Locals {
		objects = append(objects, m.Variables.Local(local))
	}
	return objects
}

func (m rig) malloc(s *machine.State, name string) *memory.Object {
	o := m.Heap.NewObject(event.Storage{Name: name, Class: event.Heap, Born: line(2)})
	s.Set(o, &memory.Content{})
	return o
}

// assign makes v all that o holds.
func (m rig) assign(s *machine.State, o *memory.Object, v sym.Value) {
	s.Set(o, &memory.Content{Cells: []memory.Cell{memory.ScalarCell(m.Zero, 8, v, false)}})
}

func (m rig) mapToDevice(s *machine.State, o *memory.Object) *device.Mapping {
	return s.Devices().Create(&device.Section{Object: o, Interval: constraint.Bytes(m.Zero, 8)}, m.Zero)
}

func (m rig) launch(s *machine.State, o *memory.Object) *pending.Operation {
	op := &pending.Operation{ID: m.Unknown(nil), When: m.One, Span: line(6), Uses: []pending.Use{{Object: o, Name: o.Name}}, Start: s.Fork().Memory()}
	s.Pending().Add(op)
	return op
}

func TestDefaultDeviceIsZeroUnlessACallerMayHaveSetIt(t *testing.T) {
	m, s := start()
	if s.DefaultDevice != m.Zero {
		t.Errorf("the program starts on device %v", s.DefaultDevice)
	}
	s = m.begin(noCaller)
	if d := s.DefaultDevice; d.IsConst() || !s.Facts.AtMost(m.Zero, d) || !s.Facts.Below(d, m.Platform.Count) {
		t.Errorf("for unknown callers it is %v, want any device but the host", d)
	}
}

func TestUnknownValuesVaryInsideASummary(t *testing.T) {
	m, _ := start()
	if unknown, lost := m.Unknown(long).Flags, m.Lost(long).Flags; unknown != 0 || lost != sym.Havoc {
		t.Errorf("outside: flags %b and %b", unknown, lost)
	}
	m.Summary = &machine.Summary{}
	if unknown, lost := m.Unknown(long).Flags, m.Lost(long).Flags; unknown != sym.Varying || lost != sym.Varying|sym.Havoc {
		t.Errorf("inside: flags %b and %b", unknown, lost)
	}
}
