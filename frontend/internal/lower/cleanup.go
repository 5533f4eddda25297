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

	ends []*variable

	destroys ir.Expr
	typ      *ctype
	// function is the function of a cleanup attribute, which is called in place of a destructor.
	function *function
	// onlyOnThrow marks a member that a constructor has built so far.
	onlyOnThrow bool
	// built is set for a temporary in one branch of an expression. It says at run time whether that branch ran.
	built *variable

	// directive ends the data of a declare directive.
	directive *ir.Directive

	handler *ir.Block

	// extended marks a temporary that outlives its full expression.
	extended bool
	// needsLandingPad says that an exception must run code here or further out, and not only end the storage of locals.
	needsLandingPad bool
	landingPad      *ir.Block
}

func (c *cleanup) level() int {
	if c == nil {
		return 0
	}
	return c.depth
}

func (g *graph) push(c cleanup) {
	c.outer, c.depth, c.landingPad = g.cleanups, g.cleanups.level()+1, nil
	c.needsLandingPad = c.destroys != nil || c.directive != nil || c.handler != nil || c.outer != nil && c.outer.needsLandingPad
	g.cleanups = &c
}

// begin starts a variable's storage, which ends with the current scope.
func (b *builder) begin(v *variable) *variable {
	b.emit(&ir.Begin{Local: v.Local, Size: b.variableSize(v.typ)})
	b.push(cleanup{ends: []*variable{v}})
	return v
}

// destroyLater has an object's destructor run when the current scope ends.
func (b *builder) destroyLater(addr ir.Expr, t *ctype) {
	if !b.isTrivial(t, destructor) {
		b.push(cleanup{destroys: addr, typ: t})
	}
}

// fork is where a full expression first branches. The storage of the temporaries in its branches
// starts there, so that it can end after they join.
type fork struct {
	block   *ir.Block
	storage *cleanup
}

// forked runs lower, which branches within a full expression.
func (b *builder) forked(lower func()) {
	if b.fork != nil {
		lower()
		return
	}
	b.push(cleanup{})
	b.fork = &fork{b.block(), b.cleanups}
	b.start(&ir.Block{})
	lower()
	b.fork = nil
}

// temporary makes a temporary that init initialises. It ends with the full expression, or if it is
// extended with the scope.
func (b *builder) temporary(t *ctype, span ir.Span, extended bool, init func(addr ir.Expr)) ir.Expr {
	if extended && b.static != nil {
		addr := &ir.GlobalAddr{Global: b.helperGlobal(b.static, "temporary", t)}
		init(addr)
		return addr
	}
	v := b.newLocal("", t, span)
	fork := b.fork
	if fork == nil {
		b.begin(v)
		b.cleanups.extended = extended
	} else {
		b.inBlock(fork.block, func() { b.emit(&ir.Begin{Local: v.Local}) })
		fork.storage.ends = append(fork.storage.ends, v)
		fork.storage.extended = fork.storage.extended || extended
	}
	init(v.address())
	if !b.isTrivial(t, destructor) {
		c := cleanup{destroys: v.address(), typ: t, extended: extended}
		if fork != nil && !extended {
			c.built = b.newRegister(b.intType, span)
			b.inBlock(fork.block, func() { b.set(c.built, constant(0)) })
			b.set(c.built, constant(1))
		}
		b.push(c)
	}
	return v.address()
}

// runCleanup emits a cleanup, without a branch: one that needs a test is left out.
func (b *builder) runCleanup(c *cleanup, throwing bool, span ir.Span) {
	for _, v := range slices.Backward(c.ends) {
		b.emit(&ir.End{Local: v.Local, Span: span})
	}
	if c.directive != nil {
		d := *c.directive
		d.End = span
		b.emit(&d)
	} else if c.function != nil {
		args := []ir.Arg{b.asThis(c.destroys, c.typ, span)}
		b.reachCalled(c.function, args)
		b.emit(&ir.Call{Callee: c.function.Callee, Args: args, Span: span})
	} else if c.destroys != nil && c.built == nil && (throwing || !c.onlyOnThrow) {
		b.destroy(c.destroys, c.typ, span)
	}
}

// leave ends the scope that began when outer was the innermost cleanup.
func (b *builder) leave(outer *cleanup, span ir.Span) {
	for c := b.cleanups; c != outer && b.current != nil; c = c.outer {
		b.runCleanup(c, false, span)
	}
	b.dropCleanups(outer)
}

// dropCleanups pops the cleanups inside outer without running them. It places their landing pads here, after
// every call that unwinds to them, so that all edges to a pad lead forward.
func (b *builder) dropCleanups(outer *cleanup) {
	for ; b.cleanups != outer; b.cleanups = b.cleanups.outer {
		c := b.cleanups
		if c.landingPad == nil {
			continue
		}
		b.blocks = append(b.blocks, c.landingPad)
		b.inBlock(c.landingPad, func() {
			b.runCleanup(c, true, b.here)
			if c.outer == nil {
				b.exit(&ir.Throw{Span: b.here})
			} else {
				b.jump(c.outer.unwindTarget())
			}
		})
	}
}

// unwindTarget returns the block to which an exception goes when c is the innermost cleanup.
func (c *cleanup) unwindTarget() *ir.Block {
	if c.handler != nil {
		return c.handler
	}
	if c.landingPad == nil {
		c.landingPad = &ir.Block{}
	}
	return c.landingPad
}

// unwind returns where an exception from a call goes, or nil if there is nothing to do.
func (g *graph) unwind() *ir.Block {
	if g.cleanups == nil || !g.cleanups.needsLandingPad {
		return nil
	}
	return g.cleanups.unwindTarget()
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
	b.dropCleanups(outer)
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
		b.runCleanup(c, false, b.here)
	}
}
