package lower

import (
	"bytes"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// initStatement lowers the init-statement of a switch or a range-based for, and returns the
// declaration that follows it, or nil.
func (b *builder) initStatement(n *clang.Node) (variable *clang.Node) {
	shown := false
	for _, kid := range n.Kids[:len(n.Kids)-2] {
		if kid.Kind().IsStmt() || kid.Kind().IsExpr() {
			shown = true
			b.statement(kid)
		} else {
			variable = kid
		}
	}
	if !shown {
		b.hiddenInit(n)
	}
	return variable
}

// hiddenInit lowers an init-statement that libclang leaves out, as it does before version 23.
// Its declarations are found by their uses; failing that, the variables that it names may change.
func (b *builder) hiddenInit(n *clang.Node) {
	start, _ := n.Extent()
	end, _ := n.Kids[0].Extent()
	if !b.src.CPlusPlus || start < 0 || end < start || !bytes.ContainsRune(b.text[start:end], ';') {
		return
	}
	declared := map[clang.Key]bool{}
	n.Walk(func(use *clang.Node) {
		if use.Kind() == clang.DeclRefExpr {
			decl := use.Referenced()
			if decl.Kind() == clang.VarDecl && !declared[decl.Key()] && start < decl.Offset() && decl.Offset() < end {
				declared[decl.Key()] = true
				b.declaration(decl.Tree())
			}
		}
	})
	if len(declared) > 0 {
		return
	}
	var args []ir.Arg
	for _, name := range b.text.words(start, end) {
		for _, v := range b.lookUp(name) {
			args = append(args, b.byAddress(v.place(b.here), v.typ.referent(), b.here))
		}
	}
	b.callUnknown(args, nil, b.here)
}

func (b *builder) switchStatement(n *clang.Node) {
	if variable := b.initStatement(n); variable != nil {
		b.declaration(variable)
	}
	subject, body := n.Kids[len(n.Kids)-2], n.Kids[len(n.Kids)-1]
	// Nothing is written between the tests, so a plain variable can be read for each.
	var value ir.Expr
	if strip(subject).Kind() == clang.DeclRefExpr {
		value = b.value(subject)
	} else {
		value = b.scalar(subject)
	}

	if b.cases == nil {
		b.cases = map[*clang.Node]*label{}
	}
	after := b.newLabel()
	fallback := after
	for _, c := range casesOf(nil, body) {
		l := b.newLabel()
		b.cases[c] = l
		if c.Kind() == clang.DefaultStmt {
			fallback = l
			continue
		}
		span, low := b.span(c.Kids[0]), b.folded(c.Kids[0])
		enter := func() { b.goTo(l, span) }
		if len(c.Kids) == 2 {
			b.when(compare(ir.Eq, value, low), span, enter)
		} else { // case low ... high
			b.when(compare(ir.Ge, value, low), span, func() { b.when(compare(ir.Le, value, b.folded(c.Kids[1])), span, enter) })
		}
	}
	b.goTo(fallback, b.span(subject))

	outer := b.breakTo
	b.breakTo = after
	b.substatement(body)
	b.breakTo = outer
	b.place(after)
}

// casesOf appends the labels in n that belong to the switch around it.
func casesOf(list []*clang.Node, n *clang.Node) []*clang.Node {
	if n.Kind() == clang.CaseStmt || n.Kind() == clang.DefaultStmt {
		list = append(list, n)
	}
	if n.Kind().IsStmt() && n.Kind() != clang.SwitchStmt {
		for _, kid := range n.Kids {
			list = casesOf(list, kid)
		}
	}
	return list
}
