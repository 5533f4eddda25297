package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func (b *builder) statements(list []*clang.Node) {
	for _, n := range list {
		b.statement(n)
	}
}

// substatement lowers the body of a branch or a loop, which is a scope with or without braces.
func (b *builder) substatement(n *clang.Node) { b.scope(n, func() { b.statement(n) }) }

func (b *builder) statement(n *clang.Node) {
	kind := n.Kind()
	if kind == clang.CompoundStmt {
		b.scope(n, func() { b.statements(n.Kids) })
		return
	}
	b.here = b.span(n)
	switch kind {
	case clang.NullStmt:
	case clang.DeclStmt:
		for _, decl := range n.Kids {
			b.declaration(decl)
		}
	case clang.IfStmt:
		start, _ := n.Extent()
		if marker := b.src.Markers[start]; marker != nil && len(n.Kids) == 3 {
			b.marker(marker, n.Kids[1], n.Kids[2])
		} else {
			b.scope(n, func() { b.ifStatement(n) })
		}
	case clang.SwitchStmt:
		b.scope(n, func() { b.switchStatement(n) })
	case clang.WhileStmt, clang.ForStmt:
		b.scope(n, func() { b.forStatement(n) })
	case clang.DoStmt:
		b.doStatement(n)
	case clang.RangeForStmt:
		b.scope(n, func() { b.rangeFor(n) })
	case clang.BreakStmt:
		b.goTo(b.breakTo, b.here)
	case clang.ContinueStmt:
		b.goTo(b.continueTo, b.here)
	case clang.GotoStmt:
		b.goTo(b.label(n.Kids[0].Name()), b.here)
	case clang.IndirectGotoStmt:
		b.indirectGoto(n)
	case clang.LabelStmt:
		b.place(b.label(n.Name()))
		b.statements(n.Kids)
	case clang.CaseStmt, clang.DefaultStmt:
		if l := b.cases[n]; l != nil {
			b.place(l)
		}
		b.statement(n.Kids[len(n.Kids)-1])
	case clang.ReturnStmt:
		b.returnStatement(n)
	case clang.TryStmt:
		b.tryStatement(n)
	case clang.AsmStmt:
		b.fullExpression(func() { b.assembly(n) })
	default:
		if kind.IsExpr() {
			b.fullExpression(func() { b.effect(n) })
		} else {
			b.statements(n.Kids) // a statement with attributes
		}
	}
}

// assembly hands the operands of inline assembly to an unknown function.
func (b *builder) assembly(n *clang.Node) {
	var args []ir.Arg
	for _, operand := range operands(n) {
		if t := b.typeOf(operand); operand.Kind() != clang.UnexposedExpr && b.isLvalue(operand) && !b.isDeviceInput(operand) {
			args = append(args, b.byAddress(b.address(operand), t, b.span(operand)))
		} else {
			args = append(args, b.argument(operand, nil))
		}
	}
	if len(args) > 0 {
		b.callUnknown(args, nil, b.here)
	}
}

// scalar lowers a full expression for its value.
func (b *builder) scalar(n *clang.Node) ir.Expr {
	var value ir.Expr
	b.fullExpression(func() { value = b.snapshot(b.value(n), b.typeOf(n), b.span(n)) })
	return value
}

func (b *builder) ifStatement(n *clang.Node) {
	kids := n.Kids
	var variable *clang.Node
	for b.src.CPlusPlus && len(kids) > 2 {
		first := kids[0]
		if _, end := first.Extent(); first.Kind() == clang.VarDecl || first.Kind() == clang.UnexposedDecl {
			variable = first
		} else if !first.Kind().IsExpr() || b.text.next(end) == ';' {
			b.statement(first)
		} else {
			break
		}
		kids = kids[1:]
	}
	if variable != nil {
		b.declaration(variable)
	}
	if !kids[0].Kind().IsExpr() { // if consteval
		b.statements(kids[1:])
		return
	}

	then, otherwise, after := &ir.Block{}, &ir.Block{}, &ir.Block{}
	if start, _ := n.Extent(); b.text.word(b.text.after(start)) == "constexpr" {
		b.branch(b.folded(kids[0]), then, otherwise, b.span(kids[0]))
	} else {
		b.condition(kids[0], then, otherwise)
	}
	b.start(then)
	b.substatement(kids[1])
	b.jump(after)
	b.start(otherwise)
	if len(kids) > 2 {
		b.substatement(kids[2])
	}
	b.start(after)
}

func (b *builder) returnStatement(n *clang.Node) {
	ret := &ir.Return{Span: b.here, Last: n == b.last}
	if results := operands(n); len(results) > 0 && b.elided == 0 {
		b.fullExpression(func() {
			switch t := b.fn.result; {
			case t.Kind == ir.Void:
				b.effect(results[0])
			case !t.IsScalar():
				b.initialize(b.resultAddress(), t, results[0], b.span(results[0]))
			default:
				if ret.Value = b.operand(results[0], t); b.cleanups != nil {
					ret.Value = b.snapshot(ret.Value, t, b.span(results[0]))
				}
			}
		})
	}
	if b.nested {
		ret.Value = nil
	}
	b.jumpOut(nil, ret, ret.Span)
}
