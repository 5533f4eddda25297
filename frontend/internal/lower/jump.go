package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// label is a place to jump to, with the cleanups that are pending there.
type label struct {
	block    *ir.Block
	cleanups *cleanup
	placed   bool
}

func (g *graph) newLabel() *label { return &label{block: &ir.Block{}, cleanups: g.cleanups} }

func (g *graph) place(l *label) {
	l.cleanups, l.placed = g.cleanups, true
	g.start(l.block)
}

// pendingJump is a goto, break, continue, return or throw. Its cleanups are emitted when the graph is closed,
// since a forward jump does not yet know which scopes it leaves and enters.
type pendingJump struct {
	from     *ir.Block
	cleanups *cleanup
	to       *label
	// exit leaves the graph if that does not hold the label.
	exit ir.Exit
	span ir.Span
}

// goTo jumps to a label. A jump out of a directive's body, which OpenMP forbids, ends the body.
func (g *graph) goTo(to *label, span ir.Span) { g.jumpOut(to, &ir.Return{Span: span}, span) }

func (g *graph) jumpOut(to *label, exit ir.Exit, span ir.Span) {
	g.jumps = append(g.jumps, pendingJump{g.block(), g.cleanups, to, exit, span})
	g.current = nil
}

// completeJump completes a jump: it leaves the scopes that do not hold the label, and starts the
// variables whose declarations it passes.
func (b *builder) completeJump(j pendingJump) {
	b.current = j.from
	_, throwing := j.exit.(*ir.Throw)
	from, to := j.cleanups, (*cleanup)(nil)
	if j.to != nil && j.to.placed {
		to, j.exit = j.to.cleanups, &ir.Jump{To: j.to.block}
	}
	var entered []*variable
	for from != to {
		if from.level() >= to.level() {
			b.runCleanup(from, throwing, j.span)
			from = from.outer
		} else {
			entered = append(entered, to.ends...)
			to = to.outer
		}
	}
	for _, v := range slices.Backward(entered) {
		b.emit(&ir.Begin{Local: v.Local, Size: b.variableSize(v.typ)})
	}
	b.exit(j.exit)
}

// closeGraph ends the current graph at the closing token and returns it.
func (b *builder) closeGraph(closing ir.Span) *ir.Graph {
	b.leave(nil, closing)
	if b.current != nil {
		ret := &ir.Return{Span: closing, Last: !b.nested}
		if !b.nested && b.out.Role == ir.Main {
			ret.Value = constant(0)
		}
		b.exit(ret)
	}
	for _, j := range b.jumps {
		b.completeJump(j)
	}
	return simplify(b.blocks)
}

func (b *builder) finish(closing ir.Span) *ir.Function {
	b.out.Body = b.closeGraph(closing)
	return b.out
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
