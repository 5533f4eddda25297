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

func (g *graph) label(name string) *label {
	if g.labels == nil {
		g.labels = map[string]*label{}
	}
	if g.labels[name] == nil {
		g.labels[name] = g.newLabel()
	}
	return g.labels[name]
}

// indirectGoto may go to any label whose address the function takes.
func (b *builder) indirectGoto(n *clang.Node) {
	b.fullExpression(func() { b.effect(n.Kids[0]) })
	b.fn.decl.Tree().Walk(func(use *clang.Node) {
		if use.Kind() == clang.AddrLabelExpr && len(use.Kids) == 1 {
			b.when(b.unknown(b.intType), b.here, func() { b.goTo(b.label(use.Kids[0].Name()), b.here) })
		}
	})
	b.exit(&ir.Halt{})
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

// condition lowers a full expression that picks one of two blocks.
func (b *builder) condition(n *clang.Node, then, otherwise *ir.Block) {
	outer, fork := b.cleanups, b.fork
	b.fork, b.here = nil, b.span(n)
	yes, no := &ir.Block{}, &ir.Block{}
	b.test(n, yes, no)
	b.fork = fork
	for _, way := range [][2]*ir.Block{{yes, then}, {no, otherwise}} {
		b.start(way[0])
		for c := b.cleanups; c != outer; c = c.outer {
			b.endTemporary(c)
		}
		b.jump(way[1])
	}
	b.forget(outer)
}

// scalar lowers a full expression for its value.
func (b *builder) scalar(n *clang.Node) ir.Expr {
	var value ir.Expr
	b.fullExpression(func() { value = b.hold(b.value(n), b.typeOf(n), b.span(n)) })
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
					ret.Value = b.hold(ret.Value, t, b.span(results[0]))
				}
			}
		})
	}
	if b.nested {
		ret.Value = nil
	}
	b.depart(nil, ret, ret.Span)
}

func (b *builder) tryStatement(n *clang.Node) {
	outer := b.cleanups
	caught, after := &ir.Block{}, &ir.Block{}
	b.push(cleanup{handler: caught})
	b.statement(n.Kids[0])
	b.forget(outer)
	b.jump(after)

	b.start(caught)
	handlers := n.Kids[1:]
	for i, handler := range handlers {
		b.here = b.span(handler)
		var selected ir.Expr = constant(1)
		if i < len(handlers)-1 {
			selected = b.unknown(b.intType)
		}
		b.when(selected, b.here, func() {
			b.scope(handler, func() {
				if decl := handler.Kids[0]; decl.Kind() == clang.VarDecl {
					v := b.begin(b.declareLocal(decl, b.ctype(decl.Type())))
					b.store(v.address(), b.unknown(v.typ), v.typ, v.Span)
				}
				b.statement(handler.Kids[len(handler.Kids)-1])
			})
			b.jump(after)
		})
	}
	b.start(after)
}

func (b *builder) throw(n *clang.Node) {
	for _, thrown := range operands(n) {
		if t := b.typeOf(thrown); t.IsScalar() {
			b.effect(thrown)
		} else {
			// The exception lives on in the runtime's storage, so its destructor does not run here.
			b.initialize(b.unknown(t.pointerTo()), t, thrown, b.span(thrown))
		}
	}
	var caught *label
	for c := b.cleanups; c != nil && caught == nil; c = c.outer {
		if c.handler != nil {
			caught = &label{block: c.handler, cleanups: c, placed: true}
		}
	}
	b.depart(caught, &ir.Throw{Span: b.span(n)}, b.span(n))
}
