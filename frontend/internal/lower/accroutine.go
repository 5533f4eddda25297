package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/acc"
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// routineCall lowers a call of an OpenACC routine to the directive that it stands for, and reports whether c is one.
func (b *builder) routineCall(c callSite) (ir.Expr, bool) {
	if b.src.OpenACC == ir.OpenACCOff || c.fn == nil || !strings.HasPrefix(c.fn.Name, "acc_") || c.fn.Method {
		return nil, false
	}
	routine, known := acc.Routines[c.fn.Name]
	if !known || len(c.args) != routine.Arity() || c.fn.decl.IsDefinition() ||
		slices.ContainsFunc(c.args, func(arg *clang.Node) bool { return !b.typeOf(arg).decayed().IsScalar() }) {
		return nil, false
	}
	span := b.span(c.node)
	d := &ir.Directive{
		Model: ir.OpenACC, Name: c.fn.Name, Constructs: []ir.Construct{routine.Construct, ir.Routine},
		Span: span, NameSpan: b.span(operands(c.node)[0]), End: span,
	}
	if body := b.system.current; body != nil { // which may hold no directive
		body.hidesEffects, body.offloads = true, body.offloads || routine.MovesData()
		return nil, false
	}
	args := c.args
	for _, operand := range routine.Operands {
		clause := operand.Head
		clause.Span = span
		switch operand.Takes {
		case acc.Bytes:
			clause.Name, clause.Items = d.Name, []*ir.Item{b.bytesItem(args[0], args[1])}
		case acc.Pointer:
			clause.Name, clause.Items = d.Name, []*ir.Item{b.pointerItem(args[0])}
		case acc.Number:
			clause.Value, clause.Span = b.value(args[0]), b.span(args[0])
		case acc.DeviceType:
			clause.Value, clause.Span = compare(ir.Eq, b.value(args[0]), constant(acc.DeviceHost)), b.span(args[0])
		case acc.Nothing:
		}
		d.Clauses, args = append(d.Clauses, &clause), args[operand.Takes.Count():]
	}
	b.unit.out.CallsDataRoutine = b.unit.out.CallsDataRoutine || routine.MovesData()
	b.emit(d)
	if c.unused || !c.result.IsScalar() || routine.Construct != ir.TargetEnterData {
		return b.unknown(c.result), true
	}
	return b.deviceAddress(d.Clauses[0].Items[0], span), true
}

// uncast returns a pointer as it is written before any conversion, and the type that it points to.
func (b *builder) uncast(pointer *clang.Node) (*clang.Node, *ctype) {
	for inner(pointer) != nil && b.typeOf(inner(pointer)).decayed().Kind == ir.Pointer {
		pointer = inner(pointer)
	}
	if t := b.typeOf(pointer).decayed(); t.Kind == ir.Pointer && t.elem.Kind != ir.Func {
		return pointer, t.elem
	}
	return pointer, b.voidType
}

// bytesItem returns the section of size bytes at pointer.
func (b *builder) bytesItem(pointer, size *clang.Node) *ir.Item {
	written, t := b.uncast(pointer)
	base := b.value(pointer)
	return &ir.Item{Text: b.tokenText(written), Span: b.span(written), Base: base, Type: t.Type, Dims: []ir.Dim{{
		Lower: constant(0), Length: b.value(size), Stride: constant(1), Step: constant(1),
		LengthSpan: b.span(size), LengthText: b.tokenText(size), Span: b.span(size),
	}}}
}

// pointerItem returns the pointer that lies at an address: "s.p" for "(void **)&s.p".
func (b *builder) pointerItem(address *clang.Node) *ir.Item {
	written, t := b.uncast(address)
	if t.Kind != ir.Pointer {
		t = b.voidType.pointerTo()
	}
	item := &ir.Item{Text: "*" + b.tokenText(written), Span: b.span(written), Base: b.value(address), Type: t.Type}
	if written.Kind() == clang.UnaryOperator {
		if op, _ := b.unaryOperator(written); op == "&" {
			item.Text, item.Span = b.tokenText(strip(written.Kids[0])), b.span(strip(written.Kids[0]))
		}
	}
	return item
}

// deviceAddress returns what acc_copyin and acc_create do.
func (b *builder) deviceAddress(item *ir.Item, span ir.Span) ir.Expr {
	const name = "acc_deviceptr"
	pointer := b.voidType.pointerTo()
	fn := &function{Callee: &ir.Callee{ID: "c:@F@" + name, Name: name, System: true}, params: []*ctype{pointer}, result: pointer}
	fn.setSignature(nil)
	r := b.newRegister(pointer, span)
	b.emit(&ir.Call{Callee: fn.Callee, Args: []ir.Arg{{Value: item.Base, Type: pointer.Type, Span: item.Span}}, Dest: r.address(), Span: span})
	return r.value()
}
