package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// newParts is the operands of a new-expression, which libclang lists without saying which is which.
type newParts struct {
	placement   []*clang.Node
	count, init *clang.Node
}

// afterKeyword returns the offset of the token that follows "new" or "delete", which "::" may precede.
func (u *unit) afterKeyword(n *clang.Node) int {
	start, _ := n.Extent()
	if u.text.next(start) == ':' {
		start += len("::")
	}
	return u.text.after(start)
}

func (u *unit) splitNew(n *clang.Node) newParts {
	placementEnd := -1
	if open := u.afterKeyword(n); u.text.next(open) == '(' {
		placementEnd = u.text.closing(open)
	}
	var parts newParts
	kids := operands(n)
	for i, kid := range kids {
		start, end := kid.Extent()
		follows := u.text.next(end)
		builds := kid.Kind() == clang.InitListExpr || u.typeOf(kid).innermost().class != nil || u.typeOf(kid).isArray()
		switch {
		case start >= 0 && start < placementEnd:
			parts.placement = append(parts.placement, kid)
		case i == len(kids)-1 && (builds || start < 0 || follows == ')' || u.text.endsEmpty(end)) && (builds || follows != ']'):
			parts.init = kid
		case follows == ']': // the count comes after the lengths of inner arrays
			parts.count = kid
		}
	}
	return parts
}

func (b *builder) newExpression(n *clang.Node, t *ctype) ir.Expr {
	parts, span := b.splitNew(n), b.span(n)
	size, elem := b.sizeOf(t.elem), t.elem
	var count ir.Expr
	if parts.count != nil {
		count = b.value(parts.count)
	} else if parts.init != nil && b.typeOf(parts.init).isArray() {
		count = b.lengthOf(b.typeOf(parts.init))
	}
	if count != nil {
		size = arithmetic(ir.Mul, count, size, b.sizeType)
	}
	r := b.newRegister(t, span)
	if i := slices.IndexFunc(parts.placement, func(arg *clang.Node) bool { return b.typeOf(arg).decayed().Kind == ir.Pointer }); i >= 0 {
		b.set(r, b.value(parts.placement[i]))
	} else {
		b.allocate(r.address(), size, b.operatorScope(n, elem), bracketsIf(count != nil), span)
	}

	switch init := parts.init; {
	case init == nil:
	case count == nil:
		b.initialize(r.value(), elem, init, span)
	default:
		_, end := n.Extent()
		listed := init.Kind() == clang.InitListExpr && len(init.Kids) > 0
		if listed || b.text.endsEmpty(end) {
			b.emit(&ir.Fill{Dst: r.value(), Size: size, Zero: true, Span: span})
		}
		if listed {
			b.initialize(r.value(), b.typeOf(init), init, span)
		} else {
			b.specialEach(defaultConstructor, r.value(), nil, elem, count, span)
		}
	}
	return r.value()
}

func (b *builder) deleteExpression(n *clang.Node) {
	operand, span := n.Kids[len(n.Kids)-1], b.span(n)
	t := b.typeOf(operand).decayed()
	pointer := b.value(operand)
	isArray := b.text.next(b.afterKeyword(n)) == '['
	if t.Kind == ir.Pointer && !b.isTrivial(t.elem, destructor) {
		pointer = b.snapshot(pointer, t, b.span(operand))
		b.when(nonZero(pointer, t), span, func() {
			if isArray || t.elem.class == nil {
				b.specialEach(destructor, pointer, nil, t.elem, b.unknown(b.sizeType), span)
				return
			}
			fn := b.specialOf(t.elem.class, destructor)
			b.emitCall(fn, []ir.Arg{b.asThis(pointer, t.elem, b.span(operand))}, nil, fn.virtual, span)
		})
	}
	b.deallocate(ir.Arg{Value: pointer, Type: t.Type, Span: b.span(operand)}, b.operatorScope(n, t.elem), bracketsIf(isArray), span)
}

// makeSmartPointer lowers std::make_unique or std::make_shared of a class as a new-expression, since
// no model can run a constructor. It reports whether c is such a call and the constructor is clear.
func (b *builder) makeSmartPointer(c callSite, dst ir.Expr, span ir.Span) bool {
	if c.fn == nil || c.result.class == nil || c.fn.Name != "std::make_unique" && c.fn.Name != "std::make_shared" {
		return false
	}
	t := b.ctype(c.result.clang.TemplateArgs()[0])
	if t.class == nil || t.Size < 0 || !b.canForward(t, c) {
		return false
	}
	r := b.newRegister(t.pointerTo(), span)
	b.buildForwarded(t, c, span, func() ir.Expr {
		own := t.class
		if c.fn.Name == "std::make_shared" {
			own = nil
		}
		b.allocate(r.address(), b.sizeOf(t), own, "", span)
		return r.value()
	})
	owner := c.result.class
	adopt := b.libraryMethod(owner.typ, owner.ownName(), b.voidType, r.typ)
	b.emitCall(adopt, []ir.Arg{b.asThis(dst, owner.typ, span), {Value: r.value(), Type: r.Type, Span: span}}, nil, false, span)
	return true
}
