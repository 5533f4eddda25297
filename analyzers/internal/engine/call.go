package engine

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

type argument struct {
	value value
	typ   *ir.Type // may be nil
	span  ir.Span
	expr  ir.Expr // may be nil
}

// invocation is a call with its operands evaluated.
type invocation struct {
	callee *ir.Callee // nil if unknown
	args   []argument
	// dest is where a result that is not a scalar is built, or nil.
	dest value
	span ir.Span
}

func (x *machine) call(s *state, call *ir.Call) []*state {
	saved := x.scope
	defer x.restore(saved)
	inv := &invocation{callee: call.Callee, span: call.Span, args: make([]argument, len(call.Args))}
	for i, arg := range call.Args {
		inv.args[i] = argument{x.eval(s, arg.Value), arg.Type, arg.Span, arg.Value}
	}
	var dest value
	if call.Dest != nil {
		dest = x.eval(s, call.Dest)
	}
	candidates := x.dispatchCall(s, call, inv)
	resultType := destinationType(call, inv.callee)
	if !resultType.IsScalar() {
		inv.dest = dest
	}
	static := x.noteLifetime(s, inv)
	var ends []*state
	if len(candidates) > 0 {
		ends = []*state{x.skip(s, inv, resultType, candidates...)}
	} else {
		ends = x.invoke(s, inv, resultType)
	}
	if static != nil {
		x.startedBefore[static] = x.started
	}
	for _, s := range ends {
		result := s.result
		if dest != nil && inv.dest == nil && !s.thrown {
			if result == nil {
				result = x.unknown(resultType)
			}
			x.store(s, dest, result, resultType, origin{span: call.Span, addr: call.Dest})
		}
		s.result = nil
	}
	return ends
}

func destinationType(call *ir.Call, callee *ir.Callee) *ir.Type {
	if addr, ok := call.Dest.(*ir.LocalAddr); ok && (addr.Local.Register || callee == nil || callee.Result == nil) {
		return addr.Local.Type
	}
	if callee != nil && callee.Result != nil {
		return callee.Result
	}
	return &ir.Type{Kind: ir.Opaque, Size: ir.UnknownSize}
}

// noteLifetime looks at constructors and destructors, and returns the static object that a call builds.
func (x *machine) noteLifetime(s *state, inv *invocation) *object {
	if inv.callee == nil || !inv.callee.Method || len(inv.args) == 0 {
		return nil
	}
	o, _ := x.resolve(s, inv.args[0].value)
	switch {
	case o == nil:
	case o.isAutomatic() && x.destroying == nil && inv.callee.IsDestructor():
		x.destroying = &destruction{o, inv.span}
	case o.Class == event.Static && x.exit != nil && x.exit.object == nil && inv.callee.IsDestructor():
		x.exit = &exitPhase{phase: event.StaticDestructor, root: o.Born, object: o}
	case o.Class == event.Static && inv.callee.IsConstructor():
		return o
	}
	return nil
}

// dispatchCall finds out which function runs. If it may be one of several, it returns them.
func (x *machine) dispatchCall(s *state, call *ir.Call, inv *invocation) (candidates []*ir.Callee) {
	switch {
	case call.Callee == nil:
		if o, _ := x.resolve(s, x.eval(s, call.Target)); o != nil {
			inv.callee = o.function
			for _, alias := range o.aliases {
				if alias.function != nil {
					candidates = append(candidates, alias.function)
				}
			}
		}
		return candidates
	case call.Virtual:
		return x.dispatchVirtual(s, inv)
	}
	for _, variant := range x.variants[call.Callee.ID] {
		if variant.Context == ir.Elsewhere {
			return []*ir.Callee{call.Callee, variant.Callee}
		}
		if variant.Context == ir.InDispatch && x.dispatch || x.inContext(variant.Context) == x.One {
			inv.callee = variant.Callee
			for _, i := range variant.DevicePointers {
				if i < len(inv.args) {
					inv.args[i].value = x.translate(s, inv.args[i].value, s.defaultDevice)
				}
			}
		}
	}
	return nil
}

func (x *machine) dispatchVirtual(s *state, inv *invocation) []*ir.Callee {
	if o, offset := x.resolve(s, inv.args[0].value); o != nil {
		if table, _ := x.resolve(s, x.read(s, o, offset, pointerSize, true)); table != nil && x.program.Classes[table.vtable] != nil {
			for _, overrider := range x.program.Classes[table.vtable].Overriders {
				if overrider.Method == inv.callee.ID {
					inv.callee = overrider.Final
					return nil
				}
			}
		}
	}
	if x.flow.Model(inv.callee) != nil {
		return nil
	}
	all := x.flow.Overriders(inv.callee)
	if x.program.Main != nil && len(all) > 0 && !slices.ContainsFunc(all, func(c *ir.Callee) bool { return c.ID != all[0].ID }) {
		inv.callee = all[0]
		return nil
	}
	return with(all, inv.callee)
}

// invoke runs a callee by its model, by its body, or as one that is out of sight.
func (x *machine) invoke(s *state, inv *invocation, result *ir.Type) []*state {
	if inv.callee == nil {
		return []*state{x.callUnseen(s, inv, result)}
	}
	if m := x.flow.Model(inv.callee); m != nil {
		return x.callModel(s, inv, m, result)
	}
	f := x.program.Functions[inv.callee.ID]
	switch {
	case f == nil && inv.callee.System:
		return []*state{x.callLibrary(s, inv, result)}
	case f == nil:
		return []*state{x.callUnseen(s, inv, result)}
	case !x.follows(f):
		return []*state{x.skip(s, inv, result, inv.callee)}
	}
	return x.observe(s, f, inv)
}

// enter executes a function's body.
func (x *machine) enter(s *state, f *ir.Function, inv *invocation) []*state {
	id := x.momentOf(x.here())
	defer x.restore(x.scope)
	callee := &frame{function: f, caller: x.frame, call: inv.span, id: id, locals: x.locals[f]}
	if x.frame != nil {
		callee.depth = x.frame.depth + 1
	}
	if callee.locals == nil {
		callee.locals = make([]*object, len(f.Locals))
		x.locals[f] = callee.locals
	}
	if !x.quiet && x.kernel == nil {
		x.reached[f] = true
	}
	x.inModel = false
	x.frame, x.now, x.instr, x.block, x.serial = callee, id, nil, nil, 0
	bind := func(param *ir.Local, v value) {
		o, size := x.localObject(param), x.Int(scalarSize(param.Type))
		if o.Class = event.Parameter; v == nil {
			v = x.unknown(param.Type)
		}
		held := cell{interval: interval{x.Zero, size}, value: x.nameFloat(v), pointer: param.Type.IsPointer() || v.Base() != nil}
		s.set(o, &content{size: size, onDevice: x.kernel != nil, cells: []cell{held}})
	}
	for i, param := range f.Params {
		if i < len(inv.args) {
			bind(param, inv.args[i].value)
		} else {
			bind(param, nil)
		}
	}
	for _, extra := range inv.args[min(len(f.Params), len(inv.args)):] {
		if t := extra.typ.Pointee(); t == nil || t.Size != 1 {
			x.escape(s, extra.value)
		}
	}
	if f.Result != nil {
		bind(f.Result, inv.dest)
	}
	return x.runGraph(f.Body, s)
}

// leaveFunction ends the parameters, and reports whether the path goes on.
func (x *machine) leaveFunction(s *state, exit *ir.Return) bool {
	x.noteReturn(s, exit)
	x.frame.ending = exit
	for _, o := range x.frame.locals {
		if o != nil && s.memory.Get(o.atom.ID) != nil {
			x.end(s, o, death{at: exit.Span, automatic: true})
		}
	}
	failing := x.frame.caller == nil && x.isFailing()
	x.frame.ending = nil
	return !failing
}
