package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// unrolled is the most elements of an array that are built or destroyed one by one.
const unrolled = 16

// construct lowers the use of a constructor, for one object or for each of an array's.
func (b *builder) construct(c callSite, dst ir.Expr, span ir.Span) {
	t := c.result
	switch {
	case c.fn == nil && len(c.args) == 1:
		b.elidedCopy(dst, t, c.args[0], span)
	case c.fn == nil || c.fn.owner == nil:
		b.opaque(c.node, t, dst)
	case c.fn.implicit && c.fn.special == defaultConstructor:
		if _, end := c.node.Extent(); b.text.endsEmpty(end) && (c.fn.owner.showsMethods() || b.isTrivial(t, defaultConstructor)) {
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
	case t.class.system && t.class.Name == "std::array" || isProductClass(t.class) && s != defaultConstructor && len(b.productFields(t.class)) > 0:
		// These only pass the work on to their elements, which may be of the user's classes.
		fields := slices.Clone(b.productFields(t.class))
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
	case isConst && n.Value <= unrolled:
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

// constructParts builds the bases and members of *this, from the initialisers among a
// constructor's children or else by default.
func (b *builder) constructParts(kids []*clang.Node) {
	c := b.fn.owner
	baseInits, fieldInits := map[*class]*clang.Node{}, map[*field]*clang.Node{}
	spans := map[*field]ir.Span{}
	var written []*clang.Node // the bases' initialisers
	for i, n := range kids {
		switch {
		case !n.Kind().IsExpr():
		case i > 0 && kids[i-1].Kind() == clang.MemberRef:
			f := b.field(kids[i-1].Referenced())
			fieldInits[f], spans[f] = n, b.span(kids[i-1])
		case b.typeOf(n).class != nil:
			baseInits[b.typeOf(n).class] = n
			written = append(written, n)
		}
	}
	run := func(addr ir.Expr, t *ctype, init *clang.Node) {
		b.here = b.span(init)
		b.fullExpression(func() { b.initialize(addr, t, init, b.here) })
	}
	if delegated := baseInits[c]; delegated != nil {
		run(b.this, c.typ, delegated)
		return
	}
	for _, part := range b.basesOf(c) {
		if init := baseInits[part.class]; init != nil {
			run(baseAddress(b.this, part), part.typ, init)
		} else if b.inherited != nil && b.inherited.base == part.class {
			b.emitCall(b.inherited.constructor, b.passOn(b.asThis(baseAddress(b.this, part), part.typ, b.here)), nil, false, b.here)
		} else {
			b.fullExpression(func() { b.applySpecial(defaultConstructor, baseAddress(b.this, part), nil, part.typ, b.out.Span) })
		}
		b.destroyOnThrow(baseAddress(b.this, part), part.typ)
	}
	for _, init := range written {
		if _, isKnown := b.offsetIn(c, b.typeOf(init).class); !isKnown {
			run(b.this, b.typeOf(init), init)
		}
	}
	b.setTables()

	var members func(owner *class)
	members = func(owner *class) {
		for _, f := range b.fieldsOf(owner) {
			p := part{b.fieldAddress(b.this, c, f), f.typ, f}
			b.here = b.out.Span
			b.fullExpression(func() {
				switch init := fieldInits[f]; {
				case init != nil:
					b.here = b.span(init)
					b.initializePart(p, init, spans[f])
				case f.name == "" && f.typ.class != nil:
					members(f.typ.class)
				case !b.memberDefault(b.this, c.typ, p) && !owner.isUnion():
					b.applySpecial(defaultConstructor, p.addr, nil, f.typ, b.here)
				}
			})
			if owner == c && !c.isUnion() {
				b.destroyOnThrow(p.addr, p.typ)
			}
		}
	}
	members(c)
}

func (b *builder) destroyOnThrow(addr ir.Expr, t *ctype) {
	if !b.isTrivial(t, destructor) {
		b.push(cleanup{destroys: addr, typ: t, onlyOnThrow: true})
	}
}

// destroyPartsLater makes every way out of a destructor destroy the members and bases.
func (b *builder) destroyPartsLater() {
	b.setTables()
	if c := b.fn.owner; !c.isUnion() {
		count, partAt := b.partsOf(b.this, c.typ)
		for i := range count {
			b.destroyLater(partAt(i).addr, partAt(i).typ)
		}
	}
}

// defaulted writes a special member as the compiler does.
func (u *unit) defaulted(fn *function, span ir.Span) *ir.Function {
	b := u.newBuilder(fn, span)
	params := b.declareParams(nil)
	switch s, t := fn.special, fn.owner.typ; s {
	case defaultConstructor:
		b.constructParts(nil)
	case destructor:
		b.destroyPartsLater()
	default:
		count, to := b.partsOf(b.this, t)
		_, from := b.partsOf(params[0].value(), t)
		if fields := b.fieldsOf(t.class); t.class.hasHiddenBase && len(fields) > 0 {
			b.emit(&ir.Fill{Dst: b.this, Size: constant(fields[0].offset), Span: span})
		}
		for i := range count {
			b.fullExpression(func() { b.applySpecial(s, to(i).addr, from(i).addr, to(i).typ, span) })
		}
		if !s.assigns() {
			b.setTables()
		} else if fn.result.Reference {
			b.exit(&ir.Return{Value: b.this, Span: span, Last: true})
		}
	}
	return b.finish(span)
}
