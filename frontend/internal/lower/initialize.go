package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// initialize builds a t at dst from n. The span is that of what is initialised.
func (b *builder) initialize(dst ir.Expr, t *ctype, n *clang.Node, span ir.Span) {
	from := b.typeOf(n)
	switch {
	case t.Reference:
		b.store(dst, b.convert(b.locate(n, true), from.pointerTo(), t), t, span)
		return
	case t.IsScalar() && n.Kind() == clang.CompoundLiteralExpr:
		b.initialize(dst, t, n.Kids[len(n.Kids)-1], span)
		return
	case t.IsScalar() && n.Kind() == clang.InitListExpr:
		b.store(dst, b.bracedScalar(n, t), t, span)
		return
	case t.IsScalar():
		b.store(dst, b.operand(n, t), t, span)
		return
	case t.Kind == ir.Opaque:
		b.store(dst, nil, t, span)
		return
	}

	if operand := inner(n); operand != nil {
		switch from := b.typeOf(operand); {
		case isInitializerList(t) && from.isArray():
			b.initializerList(dst, operand, span)
		case from.Kind == t.Kind && from.class == t.class, from.Kind == ir.Void:
			b.initialize(dst, t, operand, span)
		case from.class != nil && t.class != nil, b.isLvalue(n):
			b.applySpecial(copyConstructor, dst, b.address(n), t, span)
		default:
			b.opaque(n, t, dst)
		}
		return
	}
	switch kind := n.Kind(); {
	case kind == clang.InitListExpr, kind == clang.ParenListInitExpr:
		b.braced(dst, t, n, span)
	case kind == clang.CompoundLiteralExpr:
		b.initialize(dst, t, n.Kids[len(n.Kids)-1], span)
	case kind == clang.StringLiteral && t.isArray():
		b.emit(&ir.Fill{Dst: dst, Size: b.sizeOf(t), Zero: n.Name() == `""`, Span: span})
	case kind == clang.ThrowExpr:
		b.throw(n)
	case from.class != t.class:
		// Inside braces libclang shows an element without the constructor that converts it.
		b.converting(dst, t, n, span)
	case kind == clang.LambdaExpr:
		b.closure(dst, t.class, n)
	case kind == clang.ConditionalOperator:
		b.choose(n.Kids[0], func() { b.initialize(dst, t, n.Kids[1], span) }, func() { b.initialize(dst, t, n.Kids[2], span) })
	case kind == clang.StmtExpr:
		b.statementExpression(n, func(last *clang.Node) { b.initialize(dst, t, last, span) })
	case kind == clang.BinaryOperator && b.binaryOperator(n) == ",":
		b.effect(n.Kids[0])
		b.initialize(dst, t, n.Kids[1], span)
	case b.isLvalue(n):
		s := copyConstructor
		if kind == clang.CallExpr && b.resolveCall(n).result.clang.Kind() == clang.RValueReference {
			s = moveConstructor
		}
		b.applySpecial(s, dst, b.address(n), t, span)
	case kind == clang.CallExpr:
		b.call(b.resolveCall(n), dst)
	case b.selectedOperand(n) != nil:
		b.initialize(dst, t, b.selectedOperand(n), span)
	case kind == clang.UnaryOperator:
		b.initialize(dst, t, n.Kids[0], span) // __extension__
	case kind == clang.UnexposedExpr && len(operands(n)) == 0:
		b.valueInitialize(dst, t, span)
	case kind == clang.UnexposedExpr && t.isArray() && b.typeOf(n.Kids[0]).isArray(): // a copy, element by element
		b.applySpecial(copyConstructor, dst, b.address(n.Kids[0]), t, span)
	default:
		b.opaque(n, t, dst)
	}
}

// converting builds a t from a value of another type.
func (b *builder) converting(dst ir.Expr, t *ctype, n *clang.Node, span ir.Span) {
	if _, isBase := b.offsetIn(b.typeOf(n).class, t.class); isBase && t.class != nil {
		b.applySpecial(copyConstructor, dst, b.operand(n, t.referenceTo()), t, span)
		return
	}
	switch c := t.class; {
	case b.areExtents(t, n):
		b.buildDim3(dst, t, []*clang.Node{n}, span)
	case c != nil && c.system && b.typeOf(n).class == nil:
		arg := b.argument(n, nil)
		constructor := b.libraryMethod(c.typ, c.ownName(), b.voidType, b.typeOf(n).decayed())
		b.emitCall(constructor, []ir.Arg{b.asThis(dst, t, span), arg}, nil, false, span)
	case c != nil && c.system && b.typeOf(n).class.closure:
		closure := b.typeOf(n).referenceTo()
		arg := b.argument(n, closure)
		b.emitCall(b.libraryMethod(c.typ, c.ownName(), b.voidType, closure), []ir.Arg{b.asThis(dst, t, span), arg}, nil, false, span)
	case c == nil || !b.constructFrom(dst, t, []*clang.Node{n}, span):
		b.callUnknown([]ir.Arg{b.argument(n, nil)}, dst, span)
	}
}

func (b *builder) zero(dst ir.Expr, t *ctype, span ir.Span) {
	if t.IsScalar() {
		b.store(dst, b.convert(constant(0), b.intType, t), t, span)
	} else {
		b.emit(&ir.Fill{Dst: dst, Size: b.sizeOf(t), Zero: true, Span: span})
	}
}

// valueInitialize builds a t at dst as "T()" does.
func (b *builder) valueInitialize(dst ir.Expr, t *ctype, span ir.Span) {
	b.zero(dst, t, span)
	b.applySpecial(defaultConstructor, dst, nil, t, span)
}
