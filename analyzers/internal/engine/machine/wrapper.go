package machine

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A function that hands its own parameter to one call of a library is a wrapper of that call. Its caller
// chooses the storage and the size, and so a fault stands at the caller's call.

// Place is some text that uses storage by a name.
type Place struct {
	Span ir.Span
	Name string
	// Frame is the activation that the text lies in. It may be nil for the one that is running.
	Frame *point.Frame
	// Inner is the text in a wrapper that the place stands for. It is invalid if there is none.
	Inner ir.Span
}

// OutsideWrappers returns the place of a library's argument, at a span, or else the call of the
// outermost wrapper that passes it on. addr may be nil.
func (m *Machine) OutsideWrappers(at ir.Span, addr ir.Expr) Place {
	p := Place{Span: at, Name: ir.Spell(addr), Frame: m.Frame}
	for !m.RunsInDeviceMemory() && m.isWrapper(p.Frame) {
		i := parameterOf(p.Frame.Function, addr)
		if i < 0 || i >= len(p.Frame.Caller.Calling.Args) {
			break
		}
		addr = p.Frame.Caller.Calling.Args[i].Value
		p = Place{Span: p.Frame.Call, Name: ir.Spell(addr), Frame: p.Frame.Caller, Inner: at}
	}
	return p
}

// OutsideAllocators is OutsideWrappers for the pointer that gets a new block. A wrapper may also return that.
func (m *Machine) OutsideAllocators(at ir.Span, addr ir.Expr) Place {
	p := m.OutsideWrappers(at, addr)
	// Whatever else a function does, its caller names the pointer to which a parameter leads.
	if load, ok := addr.(*ir.Load); ok && !p.Inner.IsValid() && isCalledDirectly(m.Frame) {
		if _, isVariable := load.Addr.(*ir.LocalAddr); isVariable {
			if i, args := parameterOf(m.Frame.Function, addr), m.Frame.Caller.Calling.Args; i >= 0 && i < len(args) {
				p = Place{Span: m.Frame.Call, Name: ir.Spell(args[i].Value), Frame: m.Frame.Caller, Inner: at}
			}
		}
	}
	for m.isWrapper(p.Frame) && p.Frame.Function.Callee.Result.IsPointer() {
		p = Place{Span: p.Frame.Call, Frame: p.Frame.Caller, Inner: at}
	}
	if in := p.Frame; p.Inner.IsValid() && m.isWrapper(in) && in.Function.Callee.IsConstructor() && isSmallClass(in.Function.Params[0].Type) {
		p = Place{Span: in.Call, Name: ir.Spell(in.Receiver), Frame: in.Caller, Inner: at}
	}
	return p
}

// OutsideLaunchers returns the place of a launch, at a span, or else the call of the outermost launcher that makes it.
func (m *Machine) OutsideLaunchers(at ir.Span) Place {
	p := Place{Span: at, Frame: m.Frame}
	for p.Frame.Caller != nil && m.Flow.IsLauncher(p.Frame.Function) {
		p = Place{Span: p.Frame.Call, Name: p.Frame.Function.Callee.Name, Frame: p.Frame.Caller, Inner: at}
	}
	return p
}

func (m *Machine) isWrapper(in *point.Frame) bool {
	return isCalledDirectly(in) && m.Flow.IsThin(in.Function)
}

func isCalledDirectly(in *point.Frame) bool {
	return in.Caller != nil && in.Caller.Calling != nil && in.Caller.Calling.Span == in.Call
}

// isSmallClass reports whether t leads to a class with no more members than it takes to own one block.
func isSmallClass(t *ir.Type) bool {
	const most, mostWithOnePointer = 4, 8
	class := flow.RecordAt(t)
	if class == nil || len(class.Fields) > mostWithOnePointer {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(class.Fields), func(f ir.Field) bool { return f.Type.IsNumber() })
	return len(class.Fields) <= most || len(others) == 1
}

// parameterOf returns the number of the parameter that an address comes from, or -1. A member counts only if
// it is that of a small object of the method's own.
func parameterOf(f *ir.Function, addr ir.Expr) int {
	for viaMember := false; ; {
		switch e := addr.(type) {
		case *ir.Load:
			addr = e.Addr
		case *ir.Index:
			addr = e.Base
		case *ir.Member:
			addr, viaMember = e.Base, true
		case *ir.LocalAddr:
			i := slices.Index(f.Params, e.Local)
			if viaMember && (i != 0 || !f.Callee.Method || !isSmallClass(e.Local.Type)) {
				return -1
			}
			return i
		default:
			return -1
		}
	}
}

// FaultAt is Fault for a place.
func (m *Machine) FaultAt(s *State, o *memory.Object, p Place, certain bool) event.Fault {
	f := m.Fault(s, o, p.Span, p.Name, certain)
	if p.Inner.IsValid() {
		f.Inner, f.InnerFunction = p.Inner, f.Function
	}
	f.Function = cmp.Or(p.Frame, m.Frame).Function.Callee.Name
	return f
}

// Call returns the place as a call of some function.
func (p Place) Call(name string) event.Call {
	return event.Call{Name: name, Span: p.Span, Function: p.Frame.Function.Callee.Name}
}

// LibraryCall returns the modelled call that makes an access. It is zero if the program's own code does.
func (s *Scope) LibraryCall() event.Call {
	if !s.InModel || s.Modelled == nil || s.IsOnDevice() {
		return event.Call{}
	}
	return event.Call{Name: s.Modelled.Callee.Name, Span: s.Modelled.Span, Function: s.FunctionName()}
}
