package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// dispatch finds out which function a call runs. If it may be one of several, it returns them.
func (x *Interpreter) dispatch(s *machine.State, instr *ir.Call, call *machine.Call, target sym.Value) (candidates []*ir.Callee) {
	switch {
	case instr.Callee == nil:
		if o, _ := s.Resolve(target); o != nil {
			if call.Callee = o.Function(); call.Callee != nil && x.Kernel != nil {
				x.checkCallInKernel(s, instr, o)
			}
			for _, alias := range s.Aliases(o) {
				if alias.Function() != nil {
					candidates = append(candidates, alias.Function())
				}
			}
		}
		return candidates
	case instr.Virtual:
		return x.dispatchVirtual(s, call)
	}
	return x.Directives.Redirect(s, call)
}

// checkCallInKernel logs a call through a pointer to a function whose address only the host has taken.
func (x *Interpreter) checkCallInKernel(s *machine.State, instr *ir.Call, function *memory.Object) {
	pointer, ok := instr.Target.(*ir.Load)
	if !ok || function.AddressedForDevice || x.Program.TranslatesFunctionPointers() {
		return
	}
	if v := flow.VariableAt(pointer.Addr); !v.IsValid() || !v.Type().Const || slices.Contains(x.Frame.Function.Params, v.Local) {
		x.Accesses.NoteWrongSpace(s, function, event.WrongSpace{Misuse: event.CalledByKernel, Consumer: function.Function().Name}, instr.Span, ir.Spell(pointer))
	}
}

func (x *Interpreter) dispatchVirtual(s *machine.State, call *machine.Call) []*ir.Callee {
	if class := s.ClassOf(call.Args[0].Value); class != nil {
		for _, overrider := range class.Overriders {
			if overrider.Method == call.Callee.ID {
				call.Callee = overrider.Final
				return nil
			}
		}
	}
	if x.Flow.Model(call.Callee) != nil {
		return nil
	}
	all := x.Flow.Overriders(call.Callee)
	if len(all) > 0 && !slices.ContainsFunc(all, func(c *ir.Callee) bool { return c.ID != all[0].ID }) {
		call.Callee = all[0]
		return nil
	}
	return plist.With(all, call.Callee)
}

// InvokeMethod is Invoke for a method that may be virtual.
func (x *Interpreter) InvokeMethod(s *machine.State, method *machine.Call) []*machine.State {
	return x.forEachObject(s, method.Args[0].Value, func(s *machine.State, this sym.Value) []*machine.State {
		call := method.On(this)
		var candidates []*ir.Callee
		if len(x.Flow.Overriders(call.Callee)) > 0 {
			candidates = x.dispatchVirtual(s, &call)
		}
		return x.invokeAny(s, &call, candidates)
	})
}

// forEachObject runs a call once for each object that a pointer may lead to, if it is a choice
// between functions or polymorphic objects.
func (x *Interpreter) forEachObject(s *machine.State, pointer sym.Value, run func(*machine.State, sym.Value) []*machine.State) (ends []*machine.State) {
	if base := pointer.Base(); base == nil || base.Kind != sym.Choice {
		return run(s, pointer)
	}
	o, offset := s.Resolve(pointer)
	if o == nil || o.Atom.Kind != sym.Choice || !slices.ContainsFunc(s.Aliases(o), func(arm *memory.Object) bool {
		return arm.Function() != nil || s.ClassOf(arm.Address().Add(offset)) != nil
	}) {
		return run(s, pointer)
	}
	then, otherwise := s.Split(o.Atom.If, ir.Span{})
	for i, s := range [...]*machine.State{then, otherwise} {
		if s != nil {
			ends = append(ends, x.forEachObject(s, [...]sym.Value{o.Atom.X, o.Atom.Y}[i].Add(offset), run)...)
		}
	}
	return x.Paths.JoinAll(ends)
}

func (x *Interpreter) invokeAny(s *machine.State, call *machine.Call, candidates []*ir.Callee) []*machine.State {
	if len(candidates) == 0 {
		return x.Invoke(s, call)
	}
	if ends, ok := x.invokeEachClass(s, call); ok {
		return ends
	}
	x.Skip(s, call, call.Loss(event.IndirectCall), candidates...)
	return []*machine.State{s}
}

// maxOverriders is the most different methods for which an entry follows a virtual call on an object
// of its caller's.
const maxOverriders = 4

// invokeEachClass makes a virtual call once for each method that the object's class may have. The
// class is an unknown number, so that two calls on one object agree. It fails if there are too many.
func (x *Interpreter) invokeEachClass(s *machine.State, call *machine.Call) (ends []*machine.State, ok bool) {
	if x.Entry.Open == nil || call.Callee == nil || !call.Callee.Method || x.Kernel != nil {
		return nil, false
	}
	classes, finals := x.Flow.Classes(call.Callee), x.Flow.Overriders(call.Callee)
	o, offset := s.Resolve(call.Args[0].Value)
	var names []string
	for _, final := range finals[:len(classes)] {
		if !slices.Contains(names, final.Name) {
			names = append(names, final.Name)
		}
	}
	if o == nil || len(names) == 0 || len(names) > maxOverriders || o.Address().Is(sym.Havoc) {
		return nil, false
	}
	class := x.Heap.NumberIn(o, offset, o.Atom.Flags)
	outer := x.GuessedClass
	x.GuessedClass = outer || len(names) > 1
	defer func() { x.GuessedClass = outer }()
	var done []string
	for i, number := range classes {
		if slices.Contains(done, finals[i].Name) {
			continue
		}
		if then, _ := s.Fork().Split(sym.Compare(ir.Eq, class, x.Int(int64(number))), ir.Span{}); then != nil {
			own := *call
			own.Callee, ok, done = finals[i], true, append(done, finals[i].Name)
			ends = append(ends, x.Invoke(then, &own)...)
		}
	}
	return x.Paths.JoinAll(ends), ok
}
