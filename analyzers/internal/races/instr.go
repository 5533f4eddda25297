package races

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// execute runs an instruction, and returns the path that goes on after it, or nil.
func (x *execution) execute(p *path, instr ir.Instr) *path {
	switch instr := instr.(type) {
	case *ir.Begin:
		x.declare(instr.Local)
	case *ir.Store:
		x.store(p, instr.Addr, instr.Type, x.eval(p, instr.Value), instr.Span)
	case *ir.Copy:
		x.copy(p, instr)
	case *ir.Fill:
		x.overwrite(p, x.throughCopies(x.eval(p, instr.Dst)).block)
	case *ir.New:
		made := value{exact: x.Zero, block: x.newBlock(block{})}
		x.write(p, x.throughCopies(x.eval(p, instr.Dest)), pointerSize, made)
	case *ir.Call:
		return x.call(p, instr)
	case *ir.Directive:
		if instr.Model == ir.OpenACC {
			return x.runOpenACC(p, instr)
		}
		return x.runOpenMP(p, instr)
	}
	return p
}

const pointerSize = 8

func (x *execution) eval(p *path, e ir.Expr) value {
	switch e := e.(type) {
	case *ir.Const:
		return x.constant(e.Value)
	case *ir.Literal:
		return value{digest: x.digestOfText(e.Text)}
	case *ir.LocalAddr, *ir.GlobalAddr:
		return x.addressOf(flow.VariableAt(e))
	case *ir.InContext:
		return x.inContext(e.Context)
	case *ir.Load:
		return x.load(p, e)
	case *ir.Member:
		return x.apply(p, ir.Add, x.eval(p, e.Base), x.constant(e.Offset))
	case *ir.Index:
		return x.apply(p, ir.Add, x.eval(p, e.Base), x.apply(p, ir.Mul, x.eval(p, e.Index), x.eval(p, e.Step)))
	case *ir.Convert:
		return x.opaque(converting, x.eval(p, e.X), value{}, e.To.IsFloat())
	case *ir.Binary:
		a, b := x.eval(p, e.X), x.eval(p, e.Y)
		switch {
		case !e.Float:
			return x.apply(p, e.Op, a, b)
		case e.Op.IsComparison():
			return x.compareFloats(p, e.Op, a, b)
		}
		return x.opaque(uint64(e.Op), a, b, true)
	case *ir.Unknown:
		return unknown(e.Type)
	}
	return unknown(nil)
}

func (x *execution) inContext(context ir.Context) value {
	switch context {
	case ir.OnDevice:
		return x.constant(1)
	case ir.OnHost:
		return x.constant(0)
	}
	return unknown(nil)
}

func (x *execution) load(p *path, e *ir.Load) value {
	address := x.throughCopies(x.eval(p, e.Addr))
	x.touch(p, address, text{e.Span, e.Addr, e.Type}, nil)
	v := x.read(p, address, e.Type, func() string {
		if _, isElement := e.Addr.(*ir.Index); isElement {
			return ""
		}
		return ir.Spell(e.Addr)
	})
	if e.Type.IsNumber() && x.maySignal(address.block) && (e.Type.Volatile || x.atomic != event.WholeKernel || len(p.holds) > 0) {
		return signalled
	}
	return v
}

// maySignal reports whether another thread may have written a block, which may be nil.
func (x *execution) maySignal(b *block) bool {
	return b == nil || b.owner < x.seats.innermost() && (b.contended || !b.isScalar() || b.variable.Global != nil)
}

func (x *execution) store(p *path, addr ir.Expr, t *ir.Type, v value, span ir.Span) {
	address := x.throughCopies(x.eval(p, addr))
	v = x.fit(v, t)
	if t.IsFloat() && v.exact != nil {
		v = x.opaque(converting, v, value{}, true)
	}
	x.touch(p, address, text{span, addr, t}, &v)
	x.write(p, address, t.Size, v)
}

func (x *execution) copy(p *path, instr *ir.Copy) {
	from, to := x.throughCopies(x.eval(p, instr.Src)), x.throughCopies(x.eval(p, instr.Dst))
	x.touch(p, from, text{instr.Span, instr.Src, instr.Type}, nil)
	x.touch(p, to, text{instr.Span, instr.Dst, instr.Type}, &value{source: data | vague})
	if to.block == nil || !x.keepsValues(to.block) {
		return
	}
	type member struct {
		offset value
		size   int64
		value  value
	}
	var members []member
	isWhole := eachScalar(instr.Type, 0, func(f ir.Field) bool {
		offset := x.constant(f.Offset)
		members = append(members, member{offset, f.Type.Size, x.read(p, x.apply(p, ir.Add, from, offset), f.Type, func() string { return "" })})
		return len(members) < maxCells
	})
	if !isWhole {
		p.blur(to.block)
	}
	for _, m := range members {
		x.write(p, x.apply(p, ir.Add, to, m.offset), m.size, m.value)
	}
}

// eachScalar visits the scalar members of a struct for as long as visit asks for more. It reports whether they
// make up all of it.
func eachScalar(t *ir.Type, offset int64, visit func(ir.Field) bool) bool {
	if t.IsScalar() {
		return visit(ir.Field{Offset: offset, Type: t})
	}
	if t.Record == nil || len(t.Record.Fields) == 0 {
		return false
	}
	for _, f := range t.Record.Fields {
		if !eachScalar(f.Type, offset+f.Offset, visit) {
			return false
		}
	}
	return true
}
