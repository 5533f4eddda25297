package lower

import (
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// effect lowers an expression whose value is not used.
func (b *builder) effect(n *clang.Node) {
	if operand := inner(n); operand != nil {
		b.effect(operand)
		return
	}
	switch n.Kind() {
	case clang.DeclRefExpr, clang.SizeofExpr:
		return
	case clang.CallExpr:
		c := b.resolveCall(n)
		if c.unused = true; c.result.IsScalar() || c.result.Kind == ir.Void {
			b.call(c, nil)
			return
		}
		if _, placed := b.placeElement(c); placed {
			return
		}
	case clang.UnaryOperator:
		if op, _ := b.unaryOperator(n); op == "++" || op == "--" {
			b.increment(n.Kids[0], op, false)
			return
		} else if op == "__extension__" {
			b.effect(n.Kids[0])
			return
		}
	case clang.BinaryOperator, clang.CompoundAssignOperator:
		switch op := b.binaryOperator(n); {
		case op == ",":
			b.effect(n.Kids[0])
			b.effect(n.Kids[1])
			return
		case op == "&&" || op == "||":
			second := func() { b.effect(n.Kids[1]) }
			if op == "&&" {
				b.choose(n.Kids[0], second, func() {})
			} else {
				b.choose(n.Kids[0], func() {}, second)
			}
			return
		case op == "=" || n.Kind() == clang.CompoundAssignOperator:
			b.assign(n, op, false)
			return
		}
	case clang.ConditionalOperator:
		b.choose(n.Kids[0], func() { b.effect(n.Kids[1]) }, func() { b.effect(n.Kids[2]) })
		return
	case clang.StmtExpr:
		b.statementExpression(n, b.effect)
		return
	}
	if t := b.typeOf(n); t.IsScalar() || t.Kind == ir.Void {
		b.value(n)
	} else {
		b.address(n)
	}
}

// operand returns n as a scalar of type t: its address if t is a reference.
func (b *builder) operand(n *clang.Node, t *ctype) ir.Expr {
	if t.Reference {
		return b.convert(b.address(n), b.typeOf(n).pointerTo(), t)
	}
	return b.convert(b.value(n), b.typeOf(n), t)
}

// value returns the value of a scalar expression, or the address of an array or a function.
func (b *builder) value(n *clang.Node) ir.Expr {
	t := b.typeOf(n)
	if t.isArray() || t.Kind == ir.Func {
		return b.address(n)
	}
	if operand := inner(n); operand != nil {
		return b.cast(n, operand, t)
	}
	switch n.Kind() {
	case clang.IntegerLiteral, clang.CharacterLiteral, clang.BoolLiteral, clang.SizeOfPackExpr, clang.ConceptExpr, clang.RequiresExpr:
		return b.folded(n)
	case clang.FloatingLiteral, clang.ImaginaryLiteral:
		return &ir.Literal{Text: b.spelling(n), Type: t.Type}
	case clang.NullPtrLiteral, clang.GNUNullExpr:
		return constant(0)
	case clang.SizeofExpr:
		return b.sizeofExpression(n)
	case clang.ThisExpr:
		return b.thisValue()
	case clang.DeclRefExpr, clang.MemberRefExpr:
		if value := b.namedConstant(n); value != nil {
			return value
		}
		if value := b.gridValue(n); value != nil {
			return value
		}
		if value := b.standIns[n.Referenced().Key()]; value != nil {
			return value
		}
		return b.load(b.address(n), t, b.span(n))
	case clang.SubscriptExpr, clang.CompoundLiteralExpr:
		return b.load(b.address(n), t, b.span(n))
	case clang.UnaryOperator:
		return b.unary(n, t)
	case clang.BinaryOperator, clang.CompoundAssignOperator:
		return b.binary(n, t)
	case clang.ConditionalOperator:
		return b.selection(n, t, b.value)
	case clang.CallExpr:
		c := b.resolveCall(n)
		if c.result.Reference {
			return b.load(b.call(c, nil), t, b.span(n))
		}
		return b.call(c, nil)
	case clang.NewExpr:
		return b.newExpression(n, t)
	case clang.DeleteExpr:
		b.deleteExpression(n)
	case clang.ThrowExpr:
		b.throw(n)
	case clang.StmtExpr:
		if !t.IsScalar() {
			b.statementExpression(n, b.effect)
			break
		}
		r := b.newRegister(t, b.span(n))
		b.statementExpression(n, func(last *clang.Node) { b.set(r, b.value(last)) })
		return r.value()
	case clang.InitListExpr:
		return b.bracedScalar(n, t)
	case clang.AddrLabelExpr:
	default:
		return b.unexposed(n, t)
	}
	return b.unknown(t)
}

func (b *builder) thisValue() ir.Expr {
	if b.this == nil {
		return b.unknown(b.voidType.pointerTo())
	}
	return b.this
}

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
		return b.recast(pointer, from, to)
	}
	if _, downwards := b.offsetIn(to, from); !downwards {
		return b.unknown(t)
	}
	r := b.newRegister(t, span)
	b.set(r, constant(0))
	b.when(b.unknown(b.intType), span, func() { b.set(r, b.recast(pointer, from, to)) })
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
	return b.recast(e, from.pointedClass(), to.pointedClass())
}

// recast turns the address of a from into that of its base, or of the object whose base it is.
func (b *builder) recast(addr ir.Expr, from, to *class) ir.Expr {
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

func (b *builder) bracedScalar(n *clang.Node, t *ctype) ir.Expr {
	switch kids := operands(n); len(kids) {
	case 0:
		return b.convert(constant(0), b.intType, t)
	case 1:
		return b.operand(kids[0], t)
	}
	return b.unexposed(n, t)
}

// unexposed lowers a scalar expression that libclang gives no kind of its own.
func (b *builder) unexposed(n *clang.Node, t *ctype) ir.Expr {
	if operand := b.chosen(n); operand != nil {
		return b.value(operand)
	}
	if value := b.atomic(n, t); value != nil {
		return value
	}
	kids := operands(n)
	if len(kids) == 4 && strip(kids[0]).Key() == strip(kids[2]).Key() { // x ?: y
		r := b.newRegister(t, b.span(n))
		b.set(r, b.operand(kids[0], t))
		b.forked(func() {
			b.when(arithmetic(ir.Eq, r.value(), constant(0), t), b.span(kids[0]), func() { b.set(r, b.value(kids[3])) })
		})
		return r.value()
	}
	if len(kids) == 0 || b.mayFold(n) {
		if value := b.evaluate(n); value != nil {
			return value
		}
	}
	if start, end := n.Extent(); len(kids) == 0 {
		if t.Kind == ir.Pointer && (start < 0 || b.text.endsEmpty(end)) {
			return constant(0)
		}
		return b.unknown(t)
	}
	return b.opaque(n, t, nil)
}

// opaque hands the operands of n to an unknown function. It returns the result if that is a
// scalar, and otherwise leaves it at dst.
func (b *builder) opaque(n *clang.Node, t *ctype, dst ir.Expr) ir.Expr {
	var args []ir.Arg
	for _, kid := range operands(n) {
		args = append(args, b.argument(kid, nil))
	}
	result := b.unknown(t)
	if t.IsScalar() {
		r := b.newRegister(t, b.span(n))
		dst, result = r.address(), r.value()
	}
	b.callUnknown(args, dst, b.span(n))
	return result
}

// statementExpression lowers ({ ... }), giving its last expression to use.
func (b *builder) statementExpression(n *clang.Node, use func(last *clang.Node)) {
	body, here, fork := n.Kids[0], b.here, b.fork
	b.fork = nil
	b.scope(body, func() {
		for i, kid := range body.Kids {
			if i == len(body.Kids)-1 && kid.Kind().IsExpr() {
				b.fullExpression(func() { use(kid) })
			} else {
				b.statement(kid)
			}
		}
	})
	b.here, b.fork = here, fork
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
