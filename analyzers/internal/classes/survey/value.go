package survey

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

// Value is the places that a pointer may lead to. It is empty for a number, a null pointer, and a
// pointer that is not followed. It never changes once it is made.
type Value []*place.Place

func (v Value) or(other Value) Value {
	if len(v) == 0 {
		return other
	}
	for _, p := range other {
		if !slices.Contains(v, p) {
			v = append(slices.Clip(v), p)
		}
	}
	return v
}

// each returns the places that a function makes of those in v. It may give nil for none.
func (v Value) each(derive func(*place.Place) *place.Place) (derived Value) {
	for _, p := range v {
		if p = derive(p); p != nil && derived == nil {
			derived = p.Alone()
		} else if p != nil && !slices.Contains(derived, p) {
			derived = append(derived, p)
		}
	}
	return derived
}

func (f *frame) unknown() Value { return f.Places.All[:1:1] }

// value returns what an expression may point to.
func (f *frame) value(e ir.Expr) Value {
	switch e := e.(type) {
	case *ir.LocalAddr:
		return f.localAddress(e.Local)
	case *ir.GlobalAddr:
		return f.globalAddress(e.Global)
	case *ir.Load:
		return f.load(e)
	case *ir.Member:
		if e.Owner == nil {
			return f.value(e.Base)
		} else if !f.matters(e.Type) || e.Type.IsNumber() && e.Owner.Invoke == nil && !f.offloaded[e.Owner.ID] && f.Places.HasPointers(e.Owner) {
			return nil
		}
		return f.member(f.value(e.Base), e.Owner, e.Field())
	case *ir.Index:
		return f.value(e.Base)
	case *ir.Binary:
		return f.arithmetic(e)
	case *ir.Unknown:
		if e.Type.IsPointer() {
			return f.unknown()
		}
	}
	return nil
}

// arithmetic follows an address through the sums and masks that align it.
func (f *frame) arithmetic(e *ir.Binary) Value {
	if e.Float || e.Op != ir.Add && e.Op != ir.Sub && e.Op != ir.And && e.Op != ir.Or {
		return nil
	}
	x, y := f.value(e.X), f.value(e.Y)
	if e.Op == ir.Sub && len(y) > 0 {
		return nil
	}
	return x.or(y)
}

func (f *frame) member(whole Value, owner *ir.Record, field ir.Field) Value {
	if len(whole) == 0 {
		whole = Value{nil}
	}
	return whole.each(func(p *place.Place) *place.Place { return f.Places.Member(p, owner, field) })
}

func (f *frame) pointee(holder Value) Value { return holder.each(f.Places.Pointee) }

func (f *frame) globalAddress(g *ir.Global) Value {
	if linked := f.program.Globals[g.ID]; linked != nil {
		g = linked
	}
	if !f.matters(g.Type) {
		return nil
	} else if g.Linkage == ir.HostOnly && g.Type.IsNumber() {
		return f.unknown()
	}
	return Value{f.Places.Global(g)}
}

// localAddress gives a name only to the variables that may hold pointers. The engine sees all that
// happens to the others, which cannot outlive their function.
func (f *frame) localAddress(local *ir.Local) Value {
	v, t := &f.shape.variables[local.Index], local.Type
	switch {
	case !f.matters(t):
		return nil
	case !v.inMemory || !f.holdsOwnPointers(t):
		return f.unknown()
	case f.locals[local.Index].address != nil:
		return f.locals[local.Index].address
	}
	f.locals[local.Index].address = Value{f.localPlace(v, local)}
	return f.locals[local.Index].address
}

func (f *frame) localPlace(v *variable, local *ir.Local) *place.Place {
	t := local.Type
	fresh := func() *place.Place { return f.Places.New(place.Place{Kind: place.Local, Name: local.Name, Type: t}) }
	switch {
	case t.IsPointer() || t.Record != nil && t.Record.Invoke != nil || f.Function.Result != nil || f.Function.Callee.IsConstructor():
		// It passes on what this activation was given, or makes what it returns.
		return fresh()
	case t.Record != nil && !f.isOnDevice() && f.flow.Traits(f.Function)&flow.Offloads == 0:
		if f.scratch[t.Record.ID] == nil {
			f.scratch[t.Record.ID] = fresh()
		}
		return f.scratch[t.Record.ID]
	case v.shared == nil:
		v.shared = fresh()
	}
	return v.shared
}

func (f *frame) load(e *ir.Load) Value {
	local := localAt(e.Addr)
	if rebound, ok := f.rebound[local]; ok && local != nil {
		return rebound
	}
	switch {
	case local != nil && !f.shape.variables[local.Index].inMemory && mayBeAddress(e.Type):
		return f.variable(local)
	case e.Type.IsPointer():
		return f.pointee(f.value(e.Addr))
	}
	return nil
}

func mayBeAddress(t *ir.Type) bool {
	const pointerSize = 8
	return t.IsPointer() || t.Kind == ir.Int && t.Size == pointerSize
}

// variable returns all that is ever assigned to a variable that is not in memory.
func (f *frame) variable(local *ir.Local) Value {
	state := &f.locals[local.Index]
	if state.known {
		return state.value
	} else if state.depth > 0 {
		f.cycleDepth = min(f.cycleDepth, state.depth)
		return nil
	}
	f.depth++
	state.depth = f.depth
	outer, rebound := f.cycleDepth, f.rebound
	f.cycleDepth = f.depth
	v := f.given(local)
	for i, instr := range f.shape.variables[local.Index].assignments {
		f.rebound = f.reboundAt(instr)
		if store, ok := instr.(*ir.Store); ok {
			v = v.or(f.value(store.Value))
			continue
		}
		o := f.outcomeOf(local, i)
		if !o.begun {
			f.evaluate(instr, o)
		}
		v = v.or(o.result)
	}
	// Inside a cycle, as when two pointers are swapped, only the first variable sees all.
	if f.cycleDepth == f.depth || f.cycleSteps > maxCycleSteps {
		state.known, state.value = true, v
	} else {
		f.cycleSteps++
	}
	state.depth, f.depth, f.cycleDepth, f.rebound = 0, f.depth-1, min(outer, f.cycleDepth), rebound
	return v
}

const maxCycleSteps = 1000

// given returns what the caller passes for a variable, if it is a parameter.
func (f *frame) given(local *ir.Local) Value {
	if local == f.Function.Result {
		return f.Args[len(f.Function.Params)]
	} else if i := slices.Index(f.Function.Params, local); i >= 0 {
		return f.Args[i]
	}
	return nil
}
