package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// This file writes what constructors, destructors and defaulted members do to the bases and fields of *this.

// constructParts builds the bases and members of *this, from the initialisers among a
// constructor's children or else by default.
func (b *builder) constructParts(kids []*clang.Node) {
	c := b.fn.owner
	baseInits, fieldInits := map[*class]*clang.Node{}, map[*field]memberInit{}
	var written []*clang.Node // the bases' initialisers
	for i, n := range kids {
		switch {
		case !n.Kind().IsExpr():
		case i > 0 && kids[i-1].Kind() == clang.MemberRef:
			fieldInits[b.field(kids[i-1].Referenced())] = memberInit{n, b.span(kids[i-1])}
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
			b.emitCall(b.inherited.constructor, b.appendOwnParams(b.asThis(baseAddress(b.this, part), part.typ, b.here)), nil, false, b.here)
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
	b.storeVTables()
	b.constructFields(c, fieldInits)
}

// memberInit is a constructor's initialiser for one field, such as n(0).
type memberInit struct {
	value *clang.Node
	name  ir.Span
}

// constructFields builds the fields that owner declares. That is the class of *this, or an anonymous
// struct or union within it.
func (b *builder) constructFields(owner *class, inits map[*field]memberInit) {
	c := b.fn.owner
	for _, f := range b.fieldsOf(owner) {
		p := part{b.fieldAddress(b.this, c, f), f.typ, f}
		b.here = b.out.Span
		b.fullExpression(func() {
			switch init, isWritten := inits[f]; {
			case isWritten:
				b.here = b.span(init.value)
				b.initializePart(p, init.value, init.name)
			case f.name == "" && f.typ.class != nil:
				b.constructFields(f.typ.class, inits)
			case !b.memberDefault(b.this, c.typ, p) && !owner.isUnion():
				b.applySpecial(defaultConstructor, p.addr, nil, f.typ, b.here)
			}
		})
		if owner == c && !c.isUnion() {
			b.destroyOnThrow(p.addr, p.typ)
		}
	}
}

func (b *builder) destroyOnThrow(addr ir.Expr, t *ctype) {
	if !b.isTrivial(t, destructor) {
		b.push(cleanup{destroys: addr, typ: t, onlyOnThrow: true})
	}
}

// destroyPartsLater makes every way out of a destructor destroy the members and bases.
func (b *builder) destroyPartsLater() {
	b.storeVTables()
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
		if fields := b.fieldsOf(t.class); t.class.hasUnknownBase && len(fields) > 0 {
			b.emit(&ir.Fill{Dst: b.this, Size: constant(fields[0].offset), Span: span})
		}
		for i := range count {
			b.fullExpression(func() { b.applySpecial(s, to(i).addr, from(i).addr, to(i).typ, span) })
		}
		if !s.assigns() {
			b.storeVTables()
		} else if fn.result.Reference {
			b.exit(&ir.Return{Value: b.this, Span: span, Last: true})
		}
	}
	return b.finish(span)
}

func (u *unit) emptyDestructor(fn *function) *ir.Function {
	b := u.newBuilder(fn, u.nameSpan(fn.emptyPattern))
	b.declareParams(nil)
	b.destroyPartsLater()
	b.here = b.endSpan(lastChild(fn.emptyPattern).Tree())
	return b.finish(b.here)
}
