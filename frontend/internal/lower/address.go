package lower

import (
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// address returns the address of n, which it first puts in a temporary if n has none.
func (b *builder) address(n *clang.Node) ir.Expr { return b.locate(n, false) }

// locate is address. With extend, a temporary lives to the end of the scope, as when a reference is bound to it.
func (b *builder) locate(n *clang.Node, extend bool) ir.Expr {
	t := b.typeOf(n)
	if operand := inner(n); operand != nil {
		switch from := b.typeOf(operand); {
		case n.Kind() == clang.DynamicCastExpr && b.areUnrelated(from.class, t.class): // to another base, somewhere in the object
			return &ir.Index{Base: b.locate(operand, extend), Index: b.unknown(b.sizeType), Step: constant(1)}
		case t.class != nil && from.class != nil && n.Kind() != clang.ReinterpretCastExpr:
			return b.adjustAddress(b.locate(operand, extend), from.class, t.class)
		case t.sameAs(from), t.Kind == from.Kind && !t.IsScalar(), b.isLvalue(n):
			return b.locate(operand, extend)
		}
		return b.materialize(n, t, extend)
	}
	switch n.Kind() {
	case clang.DeclRefExpr:
		if iterator, isObject := b.rangeIterators[n.Referenced().Key()].(*ir.LocalAddr); isObject {
			return iterator
		}
		if n.Referenced().Kind() != clang.EnumConstantDecl {
			return b.nameAddress(n, t)
		}
	case clang.MemberRefExpr:
		if n.Referenced().Kind() != clang.EnumConstantDecl {
			return b.member(n, t, extend)
		}
	case clang.SubscriptExpr:
		return b.subscript(n, t)
	case clang.StringLiteral:
		return &ir.Literal{Text: n.Name(), Type: t.decayed().Type}
	case clang.TypeidExpr:
		return b.unknown(t.pointerTo())
	case clang.CompoundLiteralExpr:
		return b.materialize(n, t, extend || !b.src.CPlusPlus)
	case clang.UnaryOperator:
		switch op, postfix := b.unaryOperator(n); {
		case op == "*":
			return b.value(n.Kids[0])
		case (op == "++" || op == "--") && !postfix:
			addr, _ := b.increment(n.Kids[0], op, false)
			return addr
		case op == "__extension__", strings.HasPrefix(op, "__real"):
			return b.locate(n.Kids[0], extend)
		case strings.HasPrefix(op, "__imag"):
			return &ir.Index{Base: b.address(n.Kids[0]), Index: constant(1), Step: b.sizeOf(t)}
		}
	case clang.BinaryOperator, clang.CompoundAssignOperator:
		switch op := b.binaryOperator(n); {
		case op == "=" || n.Kind() == clang.CompoundAssignOperator:
			addr, _ := b.assign(n, op, false)
			return addr
		case op == ",":
			b.effect(n.Kids[0])
			return b.locate(n.Kids[1], extend)
		case op == ".*" || op == "->*":
			object, _ := b.object(n.Kids[0], false)
			return &ir.Index{Base: object, Index: b.unknown(b.sizeType), Step: constant(1)}
		}
	case clang.ConditionalOperator:
		if b.isLvalue(n) || t.isArray() || t.Kind == ir.Func {
			return b.conditionalValue(n, t.pointerTo(), b.address)
		}
	case clang.CallExpr:
		if c := b.resolveCall(n); c.result.Reference {
			return b.call(c, nil)
		}
	case clang.InitListExpr:
		// Braces around what a reference is bound to make no copy.
		if kids := operands(n); len(kids) == 1 && b.typeOf(kids[0]).sameAs(t) && b.isLvalue(kids[0]) {
			return b.locate(kids[0], extend)
		}
	case clang.GenericSelectionExpr, clang.UnexposedExpr:
		if operand := b.selectedOperand(n); operand != nil {
			return b.locate(operand, extend)
		}
	}
	return b.materialize(n, t, extend)
}

// materialize builds n in a new temporary, and returns its address.
func (b *builder) materialize(n *clang.Node, t *ctype, extend bool) ir.Expr {
	if t.Kind == ir.Void || t.Kind == ir.Func || t.Size < 0 {
		if t.Kind == ir.Void {
			b.effect(n)
			return b.unknown(t.pointerTo())
		}
		return b.opaque(n, t.pointerTo(), nil)
	}
	span := b.span(n)
	return b.temporary(t, span, extend, func(addr ir.Expr) { b.initialize(addr, t, n, span) })
}

// nameAddress returns the address of the variable or function that n names.
func (b *builder) nameAddress(n *clang.Node, t *ctype) ir.Expr {
	decl := n.Referenced()
	if v := b.variables[decl.Key()]; v != nil {
		if v.typ.Reference {
			return v.place(b.span(n))
		}
		return v.address()
	}
	if variable, ok := b.gridVariable(n); ok {
		return b.gridPlace(variable, t, b.span(n))
	}
	switch kind := decl.Kind(); {
	case kind.IsFunction():
		fn := b.function(decl)
		b.reach(fn)
		return &ir.FuncAddr{Callee: fn.Callee}
	case isStaticVariable(decl):
		g := b.global(decl)
		if value := b.namedConstant(n); value != nil && !g.Defined {
			return b.constantPlace(value, t, b.span(n))
		}
		if g.typ.Reference {
			return b.load(&ir.GlobalAddr{Global: g.Global}, g.typ, b.span(n))
		}
		return &ir.GlobalAddr{Global: g.Global}
	case !decl.IsValid():
	case b.captures[decl.Name()] != nil:
		return b.captures[decl.Name()].place(b.span(n))
	case b.namedConstant(n) != nil: // a closure need not capture a constant
		return b.constantPlace(b.namedConstant(n), t, b.span(n))
	}
	return b.unknown(t.pointerTo())
}

// constantPlace returns the address of a temporary that holds value.
func (b *builder) constantPlace(value ir.Expr, t *ctype, span ir.Span) ir.Expr {
	return b.temporary(t, span, true, func(addr ir.Expr) { b.store(addr, value, t, span) })
}

// object returns the address and type of the object on the left of "." or "->".
func (b *builder) object(n *clang.Node, extend bool) (ir.Expr, *ctype) {
	t := b.typeOf(n)
	if t.Kind == ir.Pointer || t.isArray() {
		return b.value(n), t.elem
	}
	return b.locate(n, extend), t
}

// objectOf returns the expression on the left of a member's name, or nil for an implicit "this".
func (u *unit) objectOf(member *clang.Node) *clang.Node {
	if len(member.Kids) > 0 && member.Kids[0].Kind().IsExpr() {
		if t := u.typeOf(member.Kids[0]); t.Kind != ir.Int { // else it is a template argument
			return member.Kids[0]
		}
	}
	return nil
}

// receiver returns the address and type of an object, or of *this if n is nil.
func (b *builder) receiver(n *clang.Node, extend bool) (ir.Expr, *ctype) {
	if n != nil {
		return b.object(n, extend)
	}
	if b.thisType == nil {
		return b.thisValue(), b.opaqueType
	}
	return b.this, b.thisType
}

func (b *builder) member(n *clang.Node, t *ctype, extend bool) ir.Expr {
	if value := b.gridValue(n); value != nil {
		return b.constantPlace(value, t, b.span(n))
	}
	decl, left := n.Referenced(), b.objectOf(n)
	if decl.Kind() != clang.FieldDecl {
		if left != nil {
			b.effect(left)
		}
		return b.nameAddress(n, t)
	}
	object, objectType := b.receiver(left, extend)
	f := b.field(decl)
	if f == nil {
		return b.unknown(t.pointerTo())
	}
	if left == nil {
		// The read of "this" has no text of its own.
		if load, ok := object.(*ir.Load); ok {
			object = &ir.Load{Addr: load.Addr, Type: load.Type, Span: b.span(n)}
		}
	}
	if f.typ.Reference {
		return b.fieldPlace(object, objectType.class, f, b.span(n))
	}
	return b.fieldAddress(object, objectType.class, f)
}

// fieldAddress returns the address of f in the object of class c at addr.
func (b *builder) fieldAddress(addr ir.Expr, c *class, f *field) ir.Expr {
	offset, _ := b.offsetIn(c, f.owner)
	return &ir.Member{Base: addr, Offset: offset + f.offset, Name: f.name, Type: f.typ.Type, Owner: f.owner.typ.Record}
}

// fieldPlace is fieldAddress, but follows a field that is a reference.
func (b *builder) fieldPlace(addr ir.Expr, c *class, f *field, span ir.Span) ir.Expr {
	if f.typ.Reference {
		return b.load(b.fieldAddress(addr, c, f), f.typ, span)
	}
	return b.fieldAddress(addr, c, f)
}

func baseAddress(addr ir.Expr, part base) ir.Expr {
	if part.offset == 0 {
		return addr
	}
	return &ir.Member{Base: addr, Offset: part.offset, Type: part.typ.Type}
}

// subscripted returns the operands of a[i] or i[a], and the type of a before it decays.
func (u *unit) subscripted(n *clang.Node) (array, index *clang.Node, t *ctype) {
	array, index = n.Kids[0], n.Kids[1]
	if u.typeOf(array).Kind == ir.Int {
		array, index = index, array
	}
	if t = u.typeOf(strip(array)); !t.isArray() {
		t = u.typeOf(array)
	}
	return array, index, t
}

func (b *builder) subscript(n *clang.Node, t *ctype) ir.Expr {
	array, index, arrayType := b.subscripted(n)
	first := b.value
	if arrayType.Kind == ir.Float { // a vector
		first = b.address
	}
	return &ir.Index{Base: first(array), Index: b.value(index), Step: b.sizeOf(t), Len: arrayType.length()}
}

func (b *builder) element(addr ir.Expr, array *ctype, index ir.Expr) ir.Expr {
	return &ir.Index{Base: addr, Index: index, Step: b.sizeOf(array.elem), Len: array.length()}
}
