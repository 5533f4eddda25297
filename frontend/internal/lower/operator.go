package lower

import (
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func (b *builder) binary(n *clang.Node, t *ctype) ir.Expr {
	left, right := n.Kids[0], n.Kids[1]
	spelling := b.binaryOperator(n)
	switch {
	case spelling == "=" || n.Kind() == clang.CompoundAssignOperator:
		_, value := b.assign(n, spelling, true)
		return value
	case spelling == ",":
		b.effect(left)
		return b.value(right)
	case spelling == "&&" || spelling == "||":
		if b.mayFold(n) {
			if value := b.evaluate(n); value != nil {
				return value
			}
		}
		r := b.newRegister(t, b.span(n))
		b.choose(n, func() { b.set(r, constant(1)) }, func() { b.set(r, constant(0)) })
		return r.value()
	case spelling == ".*" || spelling == "->*":
		return b.load(b.address(n), t, b.span(n))
	}
	op, ok := operatorOf(spelling)
	if !ok {
		return b.unexposed(n, t)
	}
	return b.apply(op, b.value(left), b.typeOf(left), b.value(right), b.typeOf(right))
}

// apply returns x op y, where either may be a pointer.
func (b *builder) apply(op ir.Op, x ir.Expr, xType *ctype, y ir.Expr, yType *ctype) ir.Expr {
	xType, yType = xType.decayed(), yType.decayed()
	switch xPoints, yPoints := xType.Kind == ir.Pointer, yType.Kind == ir.Pointer; {
	case op.IsComparison():
	case xPoints && yPoints:
		return b.distance(x, y, xType.elem)
	case xPoints && op == ir.Sub:
		return &ir.Index{Base: x, Index: arithmetic(ir.Sub, constant(0), y, b.sizeType), Step: b.sizeOf(xType.elem)}
	case xPoints:
		return &ir.Index{Base: x, Index: y, Step: b.sizeOf(xType.elem)}
	case yPoints:
		return &ir.Index{Base: y, Index: x, Step: b.sizeOf(yType.elem)}
	}
	return arithmetic(op, x, y, xType)
}

// distance returns how many elements lie from y up to x.
func (b *builder) distance(x, y ir.Expr, elem *ctype) ir.Expr {
	bytes := &ir.Binary{Op: ir.Sub, X: x, Y: y}
	if elem.Size == 1 || elem.Kind == ir.Void {
		return bytes
	}
	return &ir.Binary{Op: ir.Div, X: bytes, Y: b.sizeOf(elem)}
}

// assign lowers a plain or compound assignment. It returns the left side's address and, if wanted,
// its new value.
func (b *builder) assign(n *clang.Node, spelling string, wanted bool) (addr, value ir.Expr) {
	left, right := n.Kids[0], n.Kids[1]
	t, span := b.typeOf(left), b.span(left)
	if !t.IsScalar() {
		source := b.address(right)
		addr = b.address(left)
		b.emit(&ir.Copy{Dst: addr, Src: source, Type: t.Type, Span: span})
		return addr, b.unknown(t)
	}
	value = b.value(right)
	addr = b.address(left)
	if spelling != "=" {
		value = b.update(strings.TrimSuffix(spelling, "="), b.load(addr, t, span), t, value, b.typeOf(right))
	}
	if b.isBitField(left) {
		value = b.unknown(t)
	}
	_, isVariable := addr.(*ir.LocalAddr)
	if wanted && !isVariable {
		value = b.snapshot(value, t, span)
	}
	b.store(addr, value, t, span)
	if isVariable {
		value = b.load(addr, t, span)
	}
	return addr, value
}

// update returns what a compound assignment stores.
func (b *builder) update(spelling string, old ir.Expr, t *ctype, operand ir.Expr, operandType *ctype) ir.Expr {
	op, ok := operatorOf(spelling)
	switch {
	case !ok:
		return b.unknown(t)
	case t.Kind == ir.Int && operandType.Kind == ir.Float:
		return b.convert(arithmetic(op, b.convert(old, t, operandType), operand, operandType), operandType, t)
	case t.isBool:
		return nonZero(arithmetic(op, old, operand, b.intType), b.intType)
	}
	return b.apply(op, old, t, operand, operandType)
}

func (b *builder) isBitField(n *clang.Node) bool {
	if n = strip(n); n.Kind() != clang.MemberRefExpr || n.Referenced().Kind() != clang.FieldDecl {
		return false
	}
	f := b.field(n.Referenced())
	return f != nil && f.bitField
}

// increment applies ++ or -- to n. It returns n's address and, if wanted, the old value.
func (b *builder) increment(n *clang.Node, op string, wanted bool) (addr, old ir.Expr) {
	t, span := b.typeOf(n), b.span(n)
	addr = b.address(n)
	if wanted {
		old = b.snapshot(b.load(addr, t, span), t, span)
	}
	value := b.update(op[:1], b.load(addr, t, span), t, constant(1), b.intType)
	if b.isBitField(n) {
		value = b.unknown(t)
	}
	b.store(addr, value, t, span)
	return addr, old
}

func (b *builder) unary(n *clang.Node, t *ctype) ir.Expr {
	operand := n.Kids[0]
	switch op, postfix := b.unaryOperator(n); {
	case op == "*":
		if t.Kind == ir.Void {
			return b.value(operand)
		}
		return b.load(b.value(operand), t, b.span(n))
	case op == "&":
		if t.Kind == ir.Opaque {
			return b.unknown(t) // a member pointer
		}
		return b.address(operand)
	case op == "+", op == "__extension__":
		return b.value(operand)
	case op == "-":
		return arithmetic(ir.Sub, constant(0), b.value(operand), t)
	case op == "~":
		return arithmetic(ir.Sub, constant(-1), b.value(operand), t)
	case op == "!":
		return arithmetic(ir.Eq, b.value(operand), constant(0), b.typeOf(operand))
	case op == "++", op == "--":
		addr, old := b.increment(operand, op, postfix)
		if postfix {
			return old
		}
		return b.load(addr, t, b.span(operand))
	case strings.HasPrefix(op, "__real"), strings.HasPrefix(op, "__imag"):
		return &ir.Binary{Op: ir.Mul, X: b.value(operand), Y: b.unknown(t), Float: true}
	}
	return b.unexposed(n, t)
}
