package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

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
		return &ir.Literal{Text: b.tokenText(n), Type: t.Type}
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
		if value := b.rangeIterators[n.Referenced().Key()]; value != nil {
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
		return b.conditionalValue(n, t, b.value)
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
	if operand := b.selectedOperand(n); operand != nil {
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
