package lower

import (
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
