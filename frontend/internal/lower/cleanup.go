package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// cleanup is one thing to do when control leaves a scope: end a local, destroy an object, or,
// for an exception, enter a handler. Cleanups form a list from the innermost outwards.
type cleanup struct {
	outer *cleanup
	depth int

	ends *variable

	destroys ir.Expr
	typ      *ctype
	// built is the flag of a temporary that only one branch of its expression builds.
	built *variable

	handler *ir.Block

	// extended marks a temporary that outlives its full expression.
	extended bool
	// needsPad says that an exception has more to do here or further out than end storage.
	needsPad bool
	pad      *ir.Block
}

func (c *cleanup) level() int {
	if c == nil {
		return 0
	}
	return c.depth
}

func (g *graph) push(c cleanup) {
	c.outer, c.depth, c.pad = g.cleanups, g.cleanups.level()+1, nil
	c.needsPad = c.ends == nil || c.outer != nil && c.outer.needsPad
	g.cleanups = &c
}

// begin starts a variable's storage, which ends with the current scope.
func (b *builder) begin(v *variable) *variable {
	b.emit(&ir.Begin{Local: v.Local, Size: b.variableSize(v.typ)})
	b.push(cleanup{ends: v})
	return v
}

// destroyLater arranges for the destructor of an object to run with the current scope's end.
func (b *builder) destroyLater(addr ir.Expr, t *ctype) {
	if !b.isTrivial(t, destructor) {
		b.push(cleanup{destroys: addr, typ: t})
	}
}

// temporary makes a temporary that init initialises. It ends with the full expression, or if it is
// extended with the scope.
func (b *builder) temporary(t *ctype, span ir.Span, extended bool, init func(addr ir.Expr)) ir.Expr {
	v := b.newLocal("", t, span)
	// The storage of a temporary in a branch starts before the fork, so that it can end after the join.
	fork, before := b.fork, b.block()
	if fork != nil {
		before = fork
	}
	b.aside(before, func() { b.emit(&ir.Begin{Local: v.Local, Size: b.variableSize(t)}) })
	b.push(cleanup{ends: v, extended: extended})
	init(v.address())
	if !b.isTrivial(t, destructor) {
		c := cleanup{destroys: v.address(), typ: t, extended: extended}
		if fork != nil && !extended {
			c.built = b.newRegister(b.intType, span)
			b.aside(fork, func() { b.set(c.built, constant(0)) })
			b.set(c.built, constant(1))
		}
		b.push(c)
	}
	return v.address()
}

// run emits a cleanup, without a branch: one that needs a test is left out.
func (b *builder) run(c *cleanup, span ir.Span) {
	switch {
	case c.ends != nil:
		b.emit(&ir.End{Local: c.ends.Local, Span: span})
	case c.destroys != nil && c.built == nil:
		b.destroy(c.destroys, c.typ, span)
	}
}

// runUpTo emits the cleanups inside outer, for a way out other than the end of their scope.
func (b *builder) runUpTo(outer *cleanup, span ir.Span) {
	for c := b.cleanups; c != outer; c = c.outer {
		b.run(c, span)
	}
}

// leave ends the scope that began when outer was the innermost cleanup.
func (b *builder) leave(outer *cleanup, span ir.Span) {
	if b.current != nil {
		b.runUpTo(outer, span)
	}
	b.forget(outer)
}

// forget drops the cleanups inside outer. Their pads stand here, so that all their edges lead forward.
func (b *builder) forget(outer *cleanup) {
	for ; b.cleanups != outer; b.cleanups = b.cleanups.outer {
		c := b.cleanups
		if c.pad == nil {
			continue
		}
		b.blocks = append(b.blocks, c.pad)
		b.aside(c.pad, func() {
			b.run(c, b.here)
			if c.outer == nil {
				b.exit(&ir.Throw{Span: b.here})
			} else {
				b.jump(c.outer.landing())
			}
		})
	}
}

// landing returns the block where an exception starts on c and what lies outside it.
func (c *cleanup) landing() *ir.Block {
	if c.handler != nil {
		return c.handler
	}
	if c.pad == nil {
		c.pad = &ir.Block{}
	}
	return c.pad
}

// unwind returns where an exception from a call goes, or nil if there is nothing to do.
func (g *graph) unwind() *ir.Block {
	if g.cleanups == nil || !g.cleanups.needsPad {
		return nil
	}
	return g.cleanups.landing()
}

// scope runs body in a scope that ends with the last token of n.
func (b *builder) scope(n *clang.Node, body func()) {
	outer := b.cleanups
	body()
	if b.cleanups != outer {
		b.leave(outer, b.endSpan(n))
	}
}

// fullExpression runs lower and then ends the temporaries that it made.
func (b *builder) fullExpression(lower func()) {
	outer, fork := b.cleanups, b.fork
	b.fork = nil
	lower()
	b.fork = fork
	var kept []cleanup
	for c := b.cleanups; c != outer; c = c.outer {
		if c.extended {
			kept = append(kept, *c)
		} else {
			b.endTemporary(c)
		}
	}
	b.forget(outer)
	for _, c := range slices.Backward(kept) {
		c.extended = false
		b.push(c)
	}
}

func (b *builder) endTemporary(c *cleanup) {
	switch {
	case b.current == nil:
	case c.built != nil:
		b.when(compare(ir.Ne, c.built.value(), constant(0)), b.here, func() { b.destroy(c.destroys, c.typ, b.here) })
	default:
		b.run(c, b.here)
	}
}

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

// pendingJump is a jump whose label may not have been seen yet.
type pendingJump struct {
	from     *ir.Block
	cleanups *cleanup
	to       *label
	span     ir.Span
}

func (g *graph) goTo(to *label, span ir.Span) {
	g.jumps = append(g.jumps, pendingJump{g.block(), g.cleanups, to, span})
	g.current = nil
}

// resolve completes a jump: it leaves the scopes that do not hold the label, and starts the
// variables whose declarations it passes. A jump out of a directive's body ends the body.
func (b *builder) resolve(j pendingJump) {
	b.current = j.from
	from, to := j.cleanups, (*cleanup)(nil)
	if j.to != nil && j.to.placed {
		to = j.to.cleanups
	}
	var entered []*variable
	for from != to {
		if from.level() >= to.level() {
			b.run(from, j.span)
			from = from.outer
			continue
		}
		if to.ends != nil {
			entered = append(entered, to.ends)
		}
		to = to.outer
	}
	for _, v := range slices.Backward(entered) {
		b.emit(&ir.Begin{Local: v.Local, Size: b.variableSize(v.typ)})
	}
	if j.to != nil && j.to.placed {
		b.jump(j.to.block)
	} else {
		b.exit(&ir.Return{Span: j.span})
	}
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
		b.resolve(j)
	}
	return simplify(b.blocks)
}

func (b *builder) finish(closing ir.Span) *ir.Function {
	b.out.Body = b.closeGraph(closing)
	return b.out
}
