package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func (b *builder) cast(n, operand *clang.Node, t *ctype) ir.Expr {
	from := b.typeOf(operand)
	switch {
	case t.sameAs(from), from.isArray() || from.Kind == ir.Func:
	case t.Kind == ir.Void:
		b.effect(operand)
		return b.unknown(t)
	case n.Kind() == clang.DynamicCastExpr:
		return b.dynamicCast(operand, t, b.span(n))
	case n.Kind() == clang.UnexposedExpr:
		// An implicit cast starts where its operand does, unlike va_arg or offsetof.
		start, _ := n.Extent()
		if operandStart, _ := operand.Extent(); start != operandStart {
			return b.unexposed(n, t)
		}
	case isCast(n.Kind()) && b.src.CPlusPlus && b.isLvalue(n):
		return b.load(b.address(n), t, b.span(n))
	case n.Kind() == clang.ReinterpretCastExpr:
		return b.value(operand)
	}
	if t.Kind == ir.Pointer && n.Kind() == clang.CStyleCastExpr && hasVariableLength(t) {
		b.castLengths(n)
	}
	if !from.IsScalar() && !from.isArray() && from.Kind != ir.Func {
		b.effect(operand)
		return b.unknown(t)
	}
	return b.convert(b.value(operand), from.decayed(), t)
}

// dynamicCast converts a pointer to a t. Which way a cast downwards goes is unknown.
func (b *builder) dynamicCast(operand *clang.Node, t *ctype, span ir.Span) ir.Expr {
	pointer, from, to := b.value(operand), b.typeOf(operand).pointedClass(), t.pointedClass()
	if _, upwards := b.offsetIn(from, to); upwards {
		return b.adjustAddress(pointer, from, to)
	}
	if _, downwards := b.offsetIn(to, from); !downwards {
		return b.unknown(t)
	}
	r := b.newRegister(t, span)
	b.set(r, constant(0))
	b.when(b.unknown(b.intType), span, func() { b.set(r, b.adjustAddress(pointer, from, to)) })
	return r.value()
}

func (b *builder) convert(e ir.Expr, from, to *ctype) ir.Expr {
	c, isConst := e.(*ir.Const)
	switch {
	case to.isBool && !from.isBool:
		return nonZero(e, from)
	case (from.Kind == ir.Float) != (to.Kind == ir.Float) && from.IsScalar() && to.IsScalar():
		return &ir.Convert{X: e, To: to.Type}
	case isConst:
		return constant(wrap(c.Value, to))
	}
	return b.adjustAddress(e, from.pointedClass(), to.pointedClass())
}

// adjustAddress turns the address of a from into that of its base, or of the object whose base it is.
func (b *builder) adjustAddress(addr ir.Expr, from, to *class) ir.Expr {
	if from == to || from == nil || to == nil || !b.src.CPlusPlus {
		return addr
	}
	if offset, ok := b.offsetIn(from, to); ok && offset != 0 {
		return &ir.Member{Base: addr, Offset: offset, Type: to.typ.Type}
	}
	if offset, ok := b.offsetIn(to, from); ok && offset != 0 {
		return &ir.Member{Base: addr, Offset: -offset, Type: to.typ.Type}
	}
	return addr
}

// nonZero converts a scalar to bool.
func nonZero(e ir.Expr, t *ctype) ir.Expr {
	if binary, ok := e.(*ir.Binary); t.isBool || ok && binary.Op.IsComparison() {
		return e
	}
	return arithmetic(ir.Ne, e, constant(0), t)
}
