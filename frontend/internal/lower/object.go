package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// maxUnrolled is the most elements of an array that are built or destroyed one by one.
const maxUnrolled = 16

// construct lowers the use of a constructor, for one object or for each of an array's.
func (b *builder) construct(c callSite, dst ir.Expr, span ir.Span) {
	t := c.result
	switch {
	case c.fn == nil && len(c.args) == 1:
		b.elidedCopy(dst, t, c.args[0], span)
	case c.fn == nil || c.fn.owner == nil:
		b.opaque(c.node, t, dst)
	case c.fn.implicit && c.fn.special == defaultConstructor:
		if _, end := c.node.Extent(); b.text.endsEmpty(end) && (c.fn.owner.mayLowerMethods() || b.isTrivial(t, defaultConstructor)) {
			b.zero(dst, t, span)
		}
		b.applySpecial(defaultConstructor, dst, nil, t, span)
	case c.fn.implicit:
		b.applySpecial(c.fn.special, dst, b.operand(c.args[0], t.referenceTo()), t, span)
	case t.isArray():
		b.applySpecial(defaultConstructor, dst, nil, t, span)
	default:
		b.emitCall(c.fn, b.arguments([]ir.Arg{b.asThis(dst, t, span)}, c), nil, false, span)
	}
}

// elidedCopy lowers a copy that compilers leave out, for which libclang names no constructor.
func (b *builder) elidedCopy(dst ir.Expr, t *ctype, source *clang.Node, span ir.Span) {
	if b.isLvalue(source) { // a local that is returned
		b.applySpecial(moveConstructor, dst, b.address(source), t, span)
	} else {
		b.initialize(dst, t, source, span)
	}
}

// applySpecial does s to the t at dst; src is the source of a copy or a move.
func (b *builder) applySpecial(s special, dst, src ir.Expr, t *ctype, span ir.Span) {
	switch {
	case t.IsScalar() && s.takesSource():
		b.store(dst, b.load(src, t, span), t, span)
	case b.isTrivial(t, s):
		if s.takesSource() {
			b.emit(&ir.Copy{Dst: dst, Src: src, Type: t.Type, Span: span})
		}
	case t.isArray():
		b.specialEach(s, dst, src, t.elem, b.lengthOf(t), span)
	case t.class.system && t.class.Name == "std::array" || isPairOrTuple(t.class) && s != defaultConstructor && len(b.tupleFields(t.class)) > 0:
		// These only pass the work on to their elements, which may be of the user's classes.
		fields := slices.Clone(b.tupleFields(t.class))
		if s == destructor {
			slices.Reverse(fields)
		}
		for _, f := range fields {
			b.applySpecial(s, b.fieldAddress(dst, t.class, f), b.fieldAddress(src, t.class, f), f.typ, span)
		}
	default:
		fn := b.specialOf(t.class, s)
		args := []ir.Arg{b.asThis(dst, t, span)}
		if s.takesSource() {
			if source := src; !fn.params[0].Reference { // an assignment that takes a copy
				src = b.temporary(t, span, false, func(addr ir.Expr) { b.applySpecial(s.asConstructor(), addr, source, t, span) })
			}
			args = append(args, b.byAddress(src, t, span))
		}
		for i := len(args) - 1; i < len(fn.params); i++ {
			args = append(args, b.defaultArgument(fn, fn.decl, i, span))
		}
		b.emitCall(fn, args, nil, false, span)
	}
}

// specialEach does s to count elements. Destruction never branches, since cleanups must not.
func (b *builder) specialEach(s special, dst, src ir.Expr, elem *ctype, count ir.Expr, span ir.Span) {
	if b.isTrivial(elem, s) {
		return
	}
	one := func(i ir.Expr) {
		var from ir.Expr
		if s.takesSource() {
			from = &ir.Index{Base: src, Index: i, Step: b.sizeOf(elem)}
		}
		b.applySpecial(s, &ir.Index{Base: dst, Index: i, Step: b.sizeOf(elem)}, from, elem, span)
	}
	switch n, isConst := count.(*ir.Const); {
	case isConst && n.Value <= maxUnrolled:
		for i := range n.Value {
			if s == destructor {
				i = n.Value - 1 - i
			}
			one(constant(i))
		}
	case s == destructor:
		b.destroyElements(dst, elem, count, span)
	default:
		b.repeat(count, span, func(i ir.Expr) { b.fullExpression(func() { one(i) }) })
	}
}

func (b *builder) destroy(addr ir.Expr, t *ctype, span ir.Span) {
	b.applySpecial(destructor, addr, nil, t, span)
}
