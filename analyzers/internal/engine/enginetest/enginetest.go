// Package enginetest helps to test the layers of the engine above machine, none of which it imports.
//
// A test either starts from Blank and plays a program by hand, giving each step a Line, or starts
// from Load with a piece of C++. It then looks at the state, and at the Faults in the journal.
package enginetest

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Some types of C.
var (
	Int     = &ir.Type{Kind: ir.Int, Size: 4}
	Double  = &ir.Type{Kind: ir.Float, Size: 8}
	Void    = &ir.Type{Kind: ir.Void}
	Pointer = PointerTo(Int)
)

// PointerTo returns the type of a pointer to t.
func PointerTo(t *ir.Type) *ir.Type {
	return &ir.Type{Kind: ir.Pointer, Size: memory.PointerSize, Elem: t}
}

// Blank returns a machine at the start of an empty function that has some variables, none of them begun.
func Blank(locals ...*ir.Local) (*machine.Machine, *machine.State) {
	f := &ir.Function{Callee: &ir.Callee{ID: "f", Name: "f"}, Locals: locals, Body: &ir.Graph{Blocks: []*ir.Block{{Exit: &ir.Return{}}}}}
	for i, local := range locals {
		local.Index = i
	}
	program := &ir.Program{Functions: map[ir.ID]*ir.Function{f.Callee.ID: f}}
	m, s := begin(program, model.Standard(), nil)
	Enter(m, f)
	return m, s
}

func begin(program *ir.Program, models *model.Set, traits func(*ir.Directive) flow.Traits) (*machine.Machine, *machine.State) {
	const ample = 1 << 20
	m := machine.New(program, flow.New(program, models, traits))
	return m, m.Begin(machine.Entry{Budget: ample})
}

// Enter puts a machine at the start of a function, and executes nothing.
func Enter(m *machine.Machine, f *ir.Function) {
	m.Enter(f, ir.Span{}, m.Nested())
	m.Variables = m.Heap.Activate(f, 0)
}

// Line returns a span that stands for a line of a program that is played by hand.
func Line(n int32) ir.Span {
	return ir.Span{File: "program", Line: n, Col: 1, EndLine: n, EndCol: 2}
}

// At returns the origin of an access on a line.
func At(line int32) machine.Origin { return machine.Origin{Span: Line(line)} }

// Directive returns a directive that has nothing but its line, which is all that events need.
func Directive(line int32) *ir.Directive {
	return &ir.Directive{Span: Line(line), NameSpan: Line(line)}
}

// Site returns the place on a line that names some storage for a transfer.
func Site(line int32, name string) event.Site {
	return event.Site{Directive: Directive(line), Name: name}
}

// Faults lists all faults of a log, each by its type and its line: "BadRead 7".
func Faults(log *event.Log) (faults []string) {
	for _, list := range reflect.ValueOf(*log).Fields() {
		for i := 0; list.Kind() == reflect.Slice && i < list.Len(); i++ {
			if fault := list.Index(i).FieldByName("Fault"); fault.IsValid() {
				faults = append(faults, fmt.Sprint(list.Type().Elem().Name(), " ", fault.Interface().(event.Fault).At.Line))
			}
		}
	}
	return faults
}

// WantFaults ends the test unless the machine has logged just these Faults.
func WantFaults(t testing.TB, m *machine.Machine, want ...string) {
	t.Helper()
	if got := Faults(&m.Journal.Log); !slices.Equal(got, want) {
		t.Fatalf("the faults are %q, want %q", got, want)
	}
}
