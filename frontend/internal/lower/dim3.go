package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func isDim3(t *ctype) bool { return t.class != nil && t.class.Name == "dim3" && t.Size == 12 }

// extents returns the members of a dim3, without building one where n is a use of its constructor.
func (b *builder) extents(n *clang.Node) (sizes [3]ir.Expr) {
	for shown := n; shown != nil && isDim3(b.typeOf(shown)); {
		if shown.Kind() != clang.CallExpr {
			shown = inner(shown)
			continue
		}
		c := b.resolveCall(shown)
		switch {
		case c.constructs && len(c.args) == len(sizes):
			return b.givenExtents(c.args)
		case c.constructs && len(c.args) == 1 && isDim3(b.typeOf(c.args[0])):
			n, shown = c.args[0], c.args[0]
		default:
			shown = nil
		}
	}
	addr, t := b.address(n), b.typeOf(n)
	for i := range sizes {
		sizes[i] = b.unknown(b.unsignedType)
		if isDim3(t) {
			sizes[i] = b.load(b.coordinate(addr, t, i), b.unsignedType, b.span(n))
		}
	}
	return sizes
}

// givenExtents takes the arguments of dim3's constructor, of which the last may be left out.
func (b *builder) givenExtents(args []*clang.Node) (sizes [3]ir.Expr) {
	for i := range sizes {
		if sizes[i] = constant(1); i < len(args) && !isDefaultArgument(args[i]) {
			sizes[i] = b.operand(args[i], b.unsignedType)
		}
	}
	return sizes
}

// buildDim3 builds a dim3, or each of an array of them, from such arguments.
func (b *builder) buildDim3(dst ir.Expr, t *ctype, args []*clang.Node, span ir.Span) {
	sizes := b.givenExtents(args)
	for i, size := range sizes {
		sizes[i] = b.snapshot(size, b.unsignedType, span) // it may read what is being built
	}
	b.eachOf(dst, t, span, func(addr ir.Expr) {
		for i, size := range sizes {
			b.store(b.coordinate(addr, t.innermost(), i), size, b.unsignedType, span)
		}
	})
}

// eachOf calls build for the object at addr, or for each element if t is an array.
func (b *builder) eachOf(addr ir.Expr, t *ctype, span ir.Span, build func(ir.Expr)) {
	if !t.isArray() {
		build(addr)
		return
	}
	b.repeat(b.lengthOf(t), span, func(i ir.Expr) { b.eachOf(b.element(addr, t, i), t.elem, span, build) })
}

// areExtents reports whether some items within braces, where libclang shows no constructor, make a dim3.
func (u *unit) areExtents(t *ctype, items ...*clang.Node) bool {
	return isDim3(t) && t.class.system && !slices.ContainsFunc(items, func(n *clang.Node) bool { return !u.typeOf(n).IsNumber() })
}

// coordinate returns the address of x, y or z in a dim3 or a uint3.
func (b *builder) coordinate(addr ir.Expr, t *ctype, dimension int) ir.Expr {
	return &ir.Member{
		Base: addr, Offset: int64(dimension) * b.unsignedType.Size, Name: "xyz"[dimension:][:1], Type: b.unsignedType.Type, Owner: t.Record,
	}
}

// dim3Call lowers the methods of dim3 in place, and reports whether c calls one.
func (b *builder) dim3Call(c callSite, dst ir.Expr) bool {
	if dst == nil || c.fn == nil || c.fn.owner == nil || !isDim3(c.fn.owner.typ) || c.fn.implicit || !c.fn.System {
		return false
	}
	t, span := c.fn.owner.typ, b.span(c.node)
	switch {
	case c.constructs && len(c.args) == 3:
		b.buildDim3(dst, c.result, c.args, span)
	case c.constructs && len(c.args) == 1 && b.typeOf(c.args[0]).Size == t.Size: // from a uint3
		b.emit(&ir.Copy{Dst: dst, Src: b.address(c.args[0]), Type: t.Type, Span: span})
	case c.decl.Kind() == clang.ConversionFunction && c.result.Size == t.Size:
		object, _ := b.receiver(c.object, false)
		b.emit(&ir.Copy{Dst: dst, Src: object, Type: c.result.Type, Span: span})
	default:
		return false
	}
	return true
}
