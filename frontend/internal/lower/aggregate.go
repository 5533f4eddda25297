package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// longList is the length from which a list of numbers becomes one fill with unknown values, and not a store for each.
const longList = 65

// initList is what is left of a list in braces.
type initList struct {
	rest []*clang.Node
	// designators holds the steps of a path such as ".a[2]" that still lead to the first of rest.
	designators []*clang.Node
	zeroed      bool
	span        ir.Span
}

// braced initialises the t at dst from a list in braces.
func (b *builder) braced(dst ir.Expr, t *ctype, n *clang.Node, span ir.Span) {
	list := &initList{rest: slices.Clone(operands(n)), span: span}
	if len(list.rest) == 1 && list.rest[0].Kind() != clang.InitListExpr && b.fits(t, list.rest[0]) {
		b.initialize(dst, t, list.rest[0], span)
		return
	}
	if t.isArray() && t.innermost().Kind != ir.Pointer && t.innermost().class == nil && b.isLongAndPlain(n) {
		b.emit(&ir.Fill{Dst: dst, Size: b.sizeOf(t), Span: span})
		return
	}
	if t.class != nil && !b.isAggregate(t.class) {
		if b.areExtents(t, list.rest...) {
			b.buildDim3(dst, t, list.rest, span)
		} else if len(list.rest) == 0 {
			b.valueInitialize(dst, t, span)
		} else if !b.constructFrom(dst, t, list.rest, span) {
			b.opaque(n, t, dst)
		}
		return
	}
	b.aggregate(dst, t, list, true)
}

// isLongAndPlain reports whether a list holds many numbers and nothing else.
func (b *builder) isLongAndPlain(list *clang.Node) bool {
	numbers := 0
	other := list.Find(func(n *clang.Node) bool {
		numbers += int(oneIf(len(n.Kids) == 0))
		return n.Kind() == clang.CallExpr || n.Kind() == clang.DeclRefExpr && b.namedConstant(n) == nil
	})
	return other == nil && numbers >= longList
}

func (u *unit) isAggregate(c *class) bool {
	return !slices.ContainsFunc(u.writtenMembers(c), func(m clang.Cursor) bool { return m.Kind() == clang.Constructor && !m.IsDefaulted() })
}

// fits reports whether n initialises the whole of a t, and not just its first part.
func (b *builder) fits(t *ctype, n *clang.Node) bool {
	switch {
	case n.Kind() == clang.InitListExpr:
		return true
	case t.isArray():
		return t.elem.Kind == ir.Int && strip(n).Kind() == clang.StringLiteral
	case t.class != nil:
		_, isSame := b.offsetIn(b.typeOf(n).class, t.class)
		return isSame
	}
	return true
}

func (b *builder) isDesignated(n *clang.Node) bool {
	return n.Kind() == clang.UnexposedExpr && len(n.Kids) > 1 && b.typeOf(n).Kind == ir.Void
}

// part is an element, a base or a field of an aggregate.
type part struct {
	addr  ir.Expr
	typ   *ctype
	field *field
}

// partsOf returns the number of an aggregate's parts and a function that gives each.
func (b *builder) partsOf(dst ir.Expr, t *ctype) (int64, func(i int64) part) {
	if t.isArray() {
		return t.length(), func(i int64) part { return part{addr: b.element(dst, t, constant(i)), typ: t.elem} }
	}
	bases, fields := b.basesOf(t.class), b.fieldsOf(t.class)
	return int64(len(bases) + len(fields)), func(i int64) part {
		if i < int64(len(bases)) {
			return part{addr: baseAddress(dst, bases[i]), typ: bases[i].typ}
		}
		f := fields[i-int64(len(bases))]
		return part{b.fieldAddress(dst, t.class, f), f.typ, f}
	}
}

// aggregate initialises the parts of a t from list. If t has no braces of its own, as the rows in
// "int a[2][2] = {1, 2, 3, 4}" have none, it takes the items that it needs and leaves the rest.
func (b *builder) aggregate(dst ir.Expr, t *ctype, list *initList, braces bool) {
	count, partAt := b.partsOf(dst, t)
	isUnion := t.class != nil && t.class.isUnion()
	if !list.zeroed && (isUnion || int64(len(list.rest)) < count || braces && slices.ContainsFunc(list.rest, b.isDesignated)) {
		b.zero(dst, t, list.span)
		list.zeroed = true
		defer func() { list.zeroed = false }()
	}
	zeroed := list.zeroed
	given := map[int64]bool{}
	for i := int64(0); len(list.rest) > 0; i++ {
		if n := list.rest[0]; b.isDesignated(n) {
			if !braces {
				break
			}
			list.designators, list.rest[0] = n.Kids[:len(n.Kids)-1], n.Kids[len(n.Kids)-1]
		}
		if len(list.designators) > 0 {
			if i = b.designate(t, list); i < 0 { // a range of elements
				b.effect(list.rest[0])
				b.emit(&ir.Fill{Dst: dst, Size: b.sizeOf(t), Span: list.span})
				list.designators, list.rest, i = nil, list.rest[1:], count
				continue
			}
		} else if i >= count || isUnion && i > 0 {
			break
		}
		b.nextPart(partAt(i), list)
		given[i] = true
	}
	if isUnion || zeroed && b.isTrivial(t, defaultConstructor) {
		return
	}
	if t.isArray() && count-int64(len(given)) > maxUnrolled {
		first := int64(len(given))
		rest, left := partAt(first).addr, constant(count-first)
		if !zeroed {
			b.emit(&ir.Fill{Dst: rest, Size: arithmetic(ir.Mul, left, b.sizeOf(t.elem), b.sizeType), Zero: true, Span: list.span})
		}
		b.specialEach(defaultConstructor, rest, nil, t.elem, left, list.span)
		return
	}
	for i := range count {
		if p := partAt(i); !given[i] && !b.memberDefault(dst, t, p) {
			if !zeroed {
				b.zero(p.addr, p.typ, list.span)
			}
			b.applySpecial(defaultConstructor, p.addr, nil, p.typ, list.span)
		}
	}
}

// memberDefault runs the default member initialiser of a part of the t at object, if it has one.
func (b *builder) memberDefault(object ir.Expr, t *ctype, p part) bool {
	if p.field == nil || !b.src.CPlusPlus {
		return false
	}
	init := defaultInitializer(p.field)
	if init == nil {
		return false
	}
	this, thisType := b.this, b.thisType
	b.this, b.thisType = object, t
	b.initializePart(p, init, b.orHere(b.nameSpan(p.field.decl)))
	b.this, b.thisType = this, thisType
	return true
}

func (b *builder) initializePart(p part, n *clang.Node, span ir.Span) {
	if p.field != nil && p.field.bitField {
		b.effect(n)
		b.store(p.addr, b.unknown(p.typ), p.typ, span)
		return
	}
	b.initialize(p.addr, p.typ, n, span)
}

// nextPart initialises a part from as many items as it takes.
func (b *builder) nextPart(p part, list *initList) {
	n := list.rest[0]
	if len(list.designators) > 0 && (p.typ.isArray() || p.typ.class != nil) || !b.fits(p.typ, n) && (p.typ.isArray() || b.isAggregate(p.typ.class)) {
		b.aggregate(p.addr, p.typ, list, false)
		return
	}
	list.designators, list.rest = nil, list.rest[1:]
	b.initializePart(p, n, list.span)
}

// designate takes the next designator, and returns the index of the part of t that it names, or -1.
func (b *builder) designate(t *ctype, list *initList) int64 {
	step := list.designators[0]
	list.designators = list.designators[1:]
	if t.isArray() {
		_, end := step.Extent()
		if index, ok := b.evaluate(step).(*ir.Const); ok && !b.text.startsWith(end, "...") {
			return index.Value
		}
		return -1
	}
	named := b.field(step.Referenced())
	for i, f := range b.fieldsOf(t.class) {
		if f != named {
			// A member of an anonymous struct or union is reached through that.
			if named == nil || f.name != "" {
				continue
			}
			if _, holds := b.offsetIn(f.typ.class, named.owner); !holds {
				continue
			}
			list.designators = slices.Concat([]*clang.Node{step}, list.designators)
		}
		return int64(len(b.basesOf(t.class)) + i)
	}
	return -1
}
