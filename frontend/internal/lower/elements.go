package lower

import "omplint/internal/ir"

// destroyElements destroys the elements of an array, in a call, since a cleanup must not branch. An
// unknown count, as for delete[], stands for all that the block holds.
func (b *builder) destroyElements(first ir.Expr, elem *ctype, count ir.Expr, span ir.Span) {
	c := elem.innermost().class
	arg := b.asThis(first, c.typ, span)
	if c.system {
		b.callUnknown([]ir.Arg{arg}, nil, span)
		return
	}
	bytes := arithmetic(ir.Mul, count, b.sizeOf(elem), b.sizeType)
	if _, isUnknown := count.(*ir.Unknown); isUnknown {
		r := b.newRegister(b.sizeType, span)
		b.emit(&ir.Call{Callee: b.objectSize(), Args: []ir.Arg{arg, {Value: constant(0), Type: b.intType.Type, Span: span}}, Dest: r.address(), Span: span})
		bytes = r.value()
	}
	count = arithmetic(ir.Div, bytes, constant(c.typ.Size), b.sizeType)
	b.emitCall(b.arrayDestructorOf(c), []ir.Arg{arg, {Value: count, Type: b.sizeType.Type, Span: span}}, nil, false, span)
}

// objectSize declares the builtin that gives the bytes from a pointer to the end of its block.
func (u *unit) objectSize() *ir.Callee {
	const name = "dynamic_object_size"
	params := []*ir.Type{u.voidType.asConst().pointerTo().Type, u.intType.Type}
	return &ir.Callee{ID: "c:@F@__builtin_" + name, Name: name, Params: params, Result: u.sizeType.Type, System: true}
}

// arrayDestructorOf declares the function that destroys so many objects of a class.
func (u *unit) arrayDestructorOf(c *class) *function {
	return c.arrayDestructor.get(func() *function {
		fn := &function{params: []*ctype{u.sizeType}, result: u.voidType, owner: c, special: destructor}
		fn.Callee = &ir.Callee{ID: c.ID + "#elements", Name: c.Name + "::~" + c.ownName() + "[]"}
		fn.setSignature(c.typ)
		fn.generate = func() *ir.Function { return u.arrayDestructor(fn) }
		return fn
	})
}

// arrayDestructor writes the function that arrayDestructorOf declares. Unlike C++ it starts at the first
// element, because the analysis knows only the first passes of the long loop that built them.
func (u *unit) arrayDestructor(fn *function) *ir.Function {
	t, span := fn.owner.typ, u.nameSpan(fn.owner.decl)
	b := u.newBuilder(fn, span)
	b.out.Role = ir.Thunk
	count := b.declareParams(nil)[0].value()
	b.repeat(count, span, func(i ir.Expr) {
		b.destroy(&ir.Index{Base: b.this, Index: i, Step: b.sizeOf(t)}, t, span)
	})
	return b.finish(span)
}
