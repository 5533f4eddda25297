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
		value = b.hold(value, t, span)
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
		old = b.hold(b.load(addr, t, span), t, span)
	}
	value := b.update(op[:1], b.load(addr, t, span), t, constant(1), b.intType)
	if b.isBitField(n) {
		value = b.unknown(t)
	}
	b.store(addr, value, t, span)
	return addr, old
}

// test goes to one of two blocks, by the truth of n.
func (b *builder) test(n *clang.Node, then, otherwise *ir.Block) {
	t := b.typeOf(n)
	if operand := inner(n); operand != nil && n.Kind() != clang.DynamicCastExpr {
		if from := b.typeOf(operand); from.IsScalar() && (t.isBool || from.isBool || t.Kind == from.Kind && t.Size >= from.Size) {
			b.test(operand, then, otherwise)
			return
		}
	}
	switch n.Kind() {
	case clang.UnaryOperator:
		if op, _ := b.unaryOperator(n); op == "!" {
			b.test(n.Kids[0], otherwise, then)
			return
		}
	case clang.BinaryOperator:
		if op := b.binaryOperator(n); op == "," { // as in "while ((void)0, false)", which is no loop
			b.effect(n.Kids[0])
			b.test(n.Kids[1], then, otherwise)
			return
		} else if op == "&&" || op == "||" {
			b.forked(func() {
				second := &ir.Block{}
				if op == "&&" {
					b.test(n.Kids[0], second, otherwise)
				} else {
					b.test(n.Kids[0], then, second)
				}
				b.start(second)
				b.test(n.Kids[1], then, otherwise)
			})
			return
		}
	case clang.CallExpr:
		if c := b.resolveCall(n); c.isHint() {
			b.test(c.args[0], then, otherwise)
			return
		}
	}
	b.branch(nonZero(b.value(n), t), then, otherwise, b.span(n))
}

// choose runs one of two arms, by the truth of cond.
func (b *builder) choose(cond *clang.Node, then, otherwise func()) {
	b.forked(func() {
		yes, no, after := &ir.Block{}, &ir.Block{}, &ir.Block{}
		b.test(cond, yes, no)
		b.start(yes)
		then()
		b.jump(after)
		b.start(no)
		otherwise()
		b.start(after)
	})
}

// selection returns what lower makes of the arm that a conditional operator picks, a scalar of type t.
func (b *builder) selection(n *clang.Node, t *ctype, lower func(arm *clang.Node) ir.Expr) ir.Expr {
	if b.mayFold(n.Kids[0]) {
		if c, ok := b.evaluate(n.Kids[0]).(*ir.Const); ok {
			return lower(n.Kids[1+truth(c.Value == 0)])
		}
	}
	if !t.IsScalar() {
		b.effect(n)
		return b.unknown(t)
	}
	r := b.newRegister(t, b.span(n))
	b.choose(n.Kids[0], func() { b.set(r, lower(n.Kids[1])) }, func() { b.set(r, lower(n.Kids[2])) })
	return r.value()
}
