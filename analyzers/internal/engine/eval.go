package engine

import (
	"slices"
	"strconv"
	"strings"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

const pointerSize = 8

func (x *machine) eval(s *state, e ir.Expr) value {
	switch e := e.(type) {
	case *ir.Const:
		return x.Int(e.Value)
	case *ir.LocalAddr:
		return x.rebind(x.localObject(e.Local).address(), false)
	case *ir.GlobalAddr:
		return x.globalAddress(s, x.globalObject(e.Global))
	case *ir.Load:
		return x.evalLoad(s, e)
	case *ir.Member:
		return x.rebind(x.eval(s, e.Base).Plus(e.Offset), true)
	case *ir.Index:
		return x.eval(s, e.Base).Add(x.eval(s, e.Index).Mul(x.eval(s, e.Step)))
	case *ir.Binary:
		if e.Float {
			return x.applyFloat(e.Op, x.eval(s, e.X), x.eval(s, e.Y))
		}
		return sym.Apply(e.Op, x.eval(s, e.X), x.eval(s, e.Y))
	case *ir.Convert:
		return x.convert(x.eval(s, e.X), e.To)
	case *ir.Literal:
		return x.literal(e)
	case *ir.FuncAddr:
		return x.namedObject(objectName{e.Callee.ID, functionName}, func(o *object) { o.constant, o.function = true, e.Callee }).address()
	case *ir.VTable:
		return x.namedObject(objectName{e.Class, vtableName}, func(o *object) { o.constant, o.vtable = true, e.Class }).address()
	case *ir.InContext:
		return x.inContext(e.Context)
	case *ir.Unknown:
		return x.symbol(roleOf(e.Type), x.varying()|sym.Havoc).Value
	}
	return x.unknown(nil)
}

func roleOf(t *ir.Type) role {
	if t.IsPointer() {
		return pointerRole
	}
	return numberRole
}

func (x *machine) rebind(address value, member bool) value {
	if len(x.frame.rebound) > 0 {
		if other := x.frame.rebound[binding{address, member}]; other != nil {
			return other
		}
	}
	return address
}

func (x *machine) literal(e *ir.Literal) value {
	if e.Type == nil || e.Type.Kind != ir.Float {
		return x.namedObject(objectName{ir.ID(e.Text), literalName}, func(o *object) { o.constant, o.text = true, e.Text }).address()
	}
	number, err := strconv.ParseFloat(strings.TrimRight(e.Text, "fFlL"), 64)
	if err != nil {
		return x.unknown(nil)
	}
	return x.Float(number)
}

func (x *machine) boolean(holds bool) value {
	if holds {
		return x.One
	}
	return x.Zero
}

func (x *machine) inContext(context ir.Context) value {
	switch context {
	case ir.OnHost:
		return x.boolean(x.kernel == nil)
	case ir.OnDevice:
		return x.boolean(x.kernel != nil)
	case ir.InDispatch:
		return x.Zero
	default:
		return x.symbol(numberRole, sym.Havoc).Value
	}
}

func (x *machine) evalLoad(s *state, e *ir.Load) value {
	if local, ok := e.Addr.(*ir.LocalAddr); ok && e.Type.Reference {
		// A reference is a name, and has no storage that a device could lack.
		return x.rebind(x.read(s, x.localObject(local.Local), x.Zero, pointerSize, true), false)
	}
	v := x.load(s, x.eval(s, e.Addr), e.Type, origin{span: e.Span, addr: e.Addr})
	if a := v.Atom(); a != nil && a.Name == "" && a.Kind == sym.Symbol && e.Type.Kind == ir.Int && !a.Address {
		if _, element := e.Addr.(*ir.Index); !element {
			a.Name = ir.Spell(e.Addr)
		}
	}
	if e.Type.Reference {
		return x.rebind(v, false)
	}
	return v
}

func scalarSize(t *ir.Type) int64 {
	if t == nil || t.Size <= 0 {
		return pointerSize
	}
	return t.Size
}

// load reads a scalar of type t, which is nil for a pointer, as the program does.
func (x *machine) load(s *state, address value, t *ir.Type, from origin) value {
	o, offset := x.resolve(s, address)
	pointer := t == nil || t.Kind == ir.Pointer
	if o == nil {
		return x.symbol(roleOf(t), x.varying()|sym.Havoc).Value
	}
	if o.local != nil && o.local.Register {
		return x.read(s, o, offset, scalarSize(t), pointer)
	}
	o = x.touch(s, access{origin: from, object: o, offset: offset, size: x.Int(scalarSize(t))})
	if t.IsFloat() && (!offset.IsConst() || x.hasComputedFloats(s, o)) {
		return x.computedFloat(offset.Flags)
	}
	v := x.read(s, o, offset, scalarSize(t), pointer)
	if pointer && x.standsForBothCopies(s, o) && x.content(s, o).diverged {
		x.escape(s, v)
	}
	if x.kernel != nil && pointer && x.mayBeAttached(s, o) {
		return x.translate(s, v, x.kernel.device)
	}
	return v
}

// store writes a scalar as the program does.
func (x *machine) store(s *state, address, v value, t *ir.Type, from origin) {
	o, offset := x.resolve(s, address)
	if o == nil {
		x.escape(s, v)
		return
	}
	if o.local == nil || !o.local.Register {
		// A kernel that stores a device address attaches a pointer by hand. The host keeps its own.
		byHand := x.kernel != nil && o.host != nil && v.Base() != nil ||
			x.kernel == nil && t.IsPointer() && x.leaveDevicePointer(s, o, interval{offset, offset.Plus(pointerSize)}, v)
		from.possible = from.possible || byHand
		o = x.touch(s, access{origin: from, object: o, offset: offset, size: x.Int(scalarSize(t)), write: true})
		x.christen(v, from.addr)
		if (t.IsPointer() || !t.IsFloat() && offset.IsConst()) && x.standsForBothCopies(s, o) {
			x.storeInUnseenCopy(s, o, interval{offset, offset.Plus(scalarSize(t))}, v, t.IsPointer())
			return
		}
	}
	v = x.fit(v, t)
	if t.IsFloat() && !offset.IsConst() {
		x.computeFloats(s, o)
		return
	}
	x.put(s, o, offset, scalarSize(t), v, t == nil || t.Kind == ir.Pointer)
	x.forgetAliases(s, o, t.MayHoldPointers())
}

// fit wraps a constant round as its type does. A sum that must wrap round, as in a hash, is unknown.
func (x *machine) fit(v value, t *ir.Type) value {
	if t == nil || t.Kind != ir.Int || t.Size <= 0 || t.Size >= pointerSize {
		return v
	}
	const wide = 1 << 31
	spare := 64 - 8*t.Size
	switch {
	case v.IsConst() && t.Unsigned:
		return x.Int(int64(uint64(v.Const) << spare >> spare))
	case v.IsConst():
		return x.Int(v.Const << spare >> spare)
	case max(v.Const, -v.Const) >= wide || slices.ContainsFunc(v.Terms, func(term sym.Term) bool { return max(term.Coef, -term.Coef) >= wide }):
		return x.symbol(numberRole, v.Flags).Value
	}
	return v
}

// forgetAliases accounts for a write that may have gone to other objects.
func (x *machine) forgetAliases(s *state, o *object, pointers bool) {
	for _, alias := range o.aliases {
		x.forget(s, alias, interval{}, pointers, sym.Havoc)
	}
}

// christen names a symbol or a block after the first variable that holds it.
func (x *machine) christen(v value, addr ir.Expr) {
	a := v.Atom()
	if a == nil || addr == nil || a.Kind == sym.Float || x.isComputedFloat(v) {
		return
	}
	if o := x.objects[a.ID]; o != nil && o.Name == "" && !o.isAutomatic() {
		o.Name = ir.Spell(addr)
	} else if _, element := addr.(*ir.Index); a.Name == "" && !element {
		a.Name = ir.Spell(addr)
	}
}
