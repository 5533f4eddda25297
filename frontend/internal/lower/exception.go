package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func (b *builder) tryStatement(n *clang.Node) {
	outer := b.cleanups
	caught, after := &ir.Block{}, &ir.Block{}
	b.push(cleanup{handler: caught})
	b.statement(n.Kids[0])
	b.dropCleanups(outer)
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
	b.jumpOut(caught, &ir.Throw{Span: b.span(n)}, b.span(n))
}
