package eval

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// GlobalAddress returns where the code that is running finds a global.
func (x Evaluator) GlobalAddress(s *machine.State, g *ir.Global) sym.Value {
	o := x.Heap.Global(g)
	address := x.Variables.Current(memory.Binding{Address: o.Address()})
	o.NamedByDevice = o.NamedByDevice || x.Launched != nil
	if x.Kernel == nil || address != o.Address() {
		return address
	}
	if o.Global.Linkage == ir.DeclareLocal {
		// Each device has a variable of its own, of whose values nothing is known.
		return x.Heap.Hidden("device "+g.ID, event.Storage{Name: o.Name}, memory.DeviceOnly).Address()
	}
	// A compiler may put the globals of a device function on the device without being asked to.
	address = s.Devices().Translate(address, x.Kernel.Device)
	if address == o.Address() && !o.Type.IsReadOnly() && o.Global.Linkage != ir.DeclareLink {
		x.useUndeclared(s, o)
	}
	return address
}

func (x Evaluator) useUndeclared(s *machine.State, o *memory.Object) {
	const feature = "a global that only a called function uses"
	escaped := s.Content(o).Escaped
	// A static variable of a device function is on the device with it.
	if (escaped == nil || escaped.Function == feature) && o.Global.Linkage == ir.HostOnly && !x.Platform.Unified && !x.Quiet &&
		!trace.Encloses(x.Frame.Function, o.Born) && !x.Kernel.UsesUndeclared(o) {
		x.Kernel.Undeclared = append(x.Kernel.Undeclared, machine.UndeclaredGlobal{Object: o, WasKnown: escaped == nil})
	}
	s.Invalidate(o, &event.Loss{Reason: event.Unsupported, At: x.Kernel.Directive.NameSpan, Function: feature})
}

// Variable reads a scalar variable, which is no access by the program.
func (x Evaluator) Variable(s *machine.State, v flow.Variable) sym.Value {
	o, offset := s.Resolve(x.Eval(s, v.Address()))
	return s.Read(o, offset, memory.ScalarSize(v.Type()), v.Type().IsPointer())
}

// SetVariable writes a scalar variable, which is no access by the program.
func (x Evaluator) SetVariable(s *machine.State, v flow.Variable, to sym.Value) {
	o, offset := s.Resolve(x.Eval(s, v.Address()))
	s.Write(o, memory.Cell{Interval: constraint.Bytes(offset, memory.ScalarSize(v.Type())), Value: to, Pointer: v.Type().IsPointer()})
}

// BindingOf returns the key under which the variable at an address is rebound, and its present address.
func (x Evaluator) BindingOf(s *machine.State, addr ir.Expr) (memory.Binding, sym.Value) {
	current := x.Probe(s, addr)
	key := memory.Binding{Address: current}
	switch e := addr.(type) {
	case *ir.Member:
		key.Member = true
	case *ir.LocalAddr:
		key.Address = x.Variables.Local(e.Local).Address()
	case *ir.GlobalAddr:
		key.Address = x.Heap.Global(e.Global).Address()
	case *ir.Load:
		rebound := x.Variables.Rebound
		x.Variables.Rebound = nil
		key.Address = x.Probe(s, e)
		x.Variables.Rebound = rebound
	}
	return key, current
}

// Privatise gives a variable storage of its own, with no value yet.
func (x Evaluator) Privatise(s *machine.State, key memory.Binding, name string, size sym.Value) *memory.Object {
	o := x.Storage.Allocate(s, event.Storage{Name: name, Class: event.Variable}, size)
	x.Variables.Rebound[key] = o.Address()
	return o
}
