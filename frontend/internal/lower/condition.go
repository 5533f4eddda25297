package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// condition lowers a full expression that picks one of two blocks.
func (b *builder) condition(n *clang.Node, then, otherwise *ir.Block) {
	outer, fork := b.cleanups, b.fork
	b.fork, b.here = nil, b.span(n)
	yes, no := &ir.Block{}, &ir.Block{}
	b.branchOn(n, yes, no)
	b.fork = fork
	for _, way := range [][2]*ir.Block{{yes, then}, {no, otherwise}} {
		b.start(way[0])
		for c := b.cleanups; c != outer; c = c.outer {
			b.endTemporary(c)
		}
		b.jump(way[1])
	}
	b.dropCleanups(outer)
}

// branchOn goes to one of two blocks, by the truth of n.
func (b *builder) branchOn(n *clang.Node, then, otherwise *ir.Block) {
	t := b.typeOf(n)
	if operand := inner(n); operand != nil && n.Kind() != clang.DynamicCastExpr {
		if from := b.typeOf(operand); from.IsScalar() && (t.isBool || from.isBool || t.Kind == from.Kind && t.Size >= from.Size) {
			b.branchOn(operand, then, otherwise)
			return
		}
	}
	switch n.Kind() {
	case clang.UnaryOperator:
		if op, _ := b.unaryOperator(n); op == "!" {
			b.branchOn(n.Kids[0], otherwise, then)
			return
		}
	case clang.BinaryOperator:
		if op := b.binaryOperator(n); op == "," { // as in "while ((void)0, false)", which is no loop
			b.effect(n.Kids[0])
			b.branchOn(n.Kids[1], then, otherwise)
			return
		} else if op == "&&" || op == "||" {
			b.forked(func() {
				second := &ir.Block{}
				if op == "&&" {
					b.branchOn(n.Kids[0], second, otherwise)
				} else {
					b.branchOn(n.Kids[0], then, second)
				}
				b.start(second)
				b.branchOn(n.Kids[1], then, otherwise)
			})
			return
		}
	case clang.CallExpr:
		if c := b.resolveCall(n); c.isHint() {
			b.branchOn(c.args[0], then, otherwise)
			return
		}
	}
	b.branch(nonZero(b.value(n), t), then, otherwise, b.span(n))
}

// choose runs one of two arms, by the truth of cond.
func (b *builder) choose(cond *clang.Node, then, otherwise func()) {
	b.forked(func() {
		yes, no, after := &ir.Block{}, &ir.Block{}, &ir.Block{}
		b.branchOn(cond, yes, no)
		b.start(yes)
		then()
		b.jump(after)
		b.start(no)
		otherwise()
		b.start(after)
	})
}

// conditionalValue returns what lower makes of the arm that a conditional operator picks, a scalar of type t.
func (b *builder) conditionalValue(n *clang.Node, t *ctype, lower func(arm *clang.Node) ir.Expr) ir.Expr {
	if b.mayFold(n.Kids[0]) {
		if c, ok := b.evaluate(n.Kids[0]).(*ir.Const); ok {
			return lower(n.Kids[1+oneIf(c.Value == 0)])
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
