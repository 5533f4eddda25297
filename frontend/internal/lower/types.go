package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

const pointerSize = 8

// ctype is an IR type with what lowering needs to know besides.
type ctype struct {
	*ir.Type
	clang clang.Type // canonical; not valid for a type that lowering made up
	elem  *ctype
	class *class

	isBool bool
	// isIterator marks the iterator of a contiguous container, which is lowered as a pointer.
	isIterator bool

	pointer, reference, constant *ctype
}

func (t *ctype) isArray() bool { return t.Kind == ir.Array }

// length returns an array's constant length, or 0.
func (t *ctype) length() int64 {
	if !t.isArray() || t.Size <= 0 || t.elem.Size <= 0 {
		return 0
	}
	return t.Size / t.elem.Size
}

// innermost returns the element of an array of any rank, or t if it is none.
func (t *ctype) innermost() *ctype {
	for t.isArray() {
		t = t.elem
	}
	return t
}

// referent returns what a reference refers to, or t if it is none.
func (t *ctype) referent() *ctype {
	if t.Reference {
		return t.elem
	}
	return t
}

// pointedClass returns the class that a pointer leads to, or nil.
func (t *ctype) pointedClass() *class {
	if t.Kind != ir.Pointer {
		return nil
	}
	return t.elem.class
}

// sameAs reports whether two types differ at most in their own qualifiers.
func (t *ctype) sameAs(other *ctype) bool {
	if t.clang.IsValid() && other.clang.IsValid() {
		return t.clang.UnqualifiedKey() == other.clang.UnqualifiedKey()
	}
	return t.Kind == ir.Pointer && other.Kind == ir.Pointer && t.elem.sameAs(other.elem) || t == other
}

func (t *ctype) pointerTo() *ctype {
	if t.pointer == nil {
		t.pointer = &ctype{Type: &ir.Type{Kind: ir.Pointer, Name: t.Name + " *", Size: pointerSize, Elem: t.Type}, elem: t}
	}
	return t.pointer
}

func (t *ctype) referenceTo() *ctype {
	if t.reference == nil {
		t.reference = &ctype{Type: &ir.Type{Kind: ir.Pointer, Name: t.Name + " &", Size: pointerSize, Elem: t.Type, Reference: true}, elem: t}
	}
	return t.reference
}

// asConst returns t with const, which Clang moves from an array's element to the array.
func (t *ctype) asConst() *ctype {
	if t.Const {
		return t
	}
	if t.constant == nil {
		copied, inner := *t, *t.Type
		copied.Type, copied.pointer, copied.reference = &inner, nil, nil
		inner.Const, inner.Name = true, "const "+t.Name
		if t.isArray() {
			copied.elem = t.elem.asConst()
			inner.Elem = copied.elem.Type
		}
		t.constant = &copied
	}
	return t.constant
}

// decayed returns the pointer type that an array or a function has as a parameter.
func (t *ctype) decayed() *ctype {
	switch t.Kind {
	case ir.Array:
		return t.elem.pointerTo()
	case ir.Func:
		return t.pointerTo()
	default:
		return t
	}
}

func (u *unit) ctype(written clang.Type) *ctype {
	if !written.IsValid() {
		return u.opaqueType
	}
	if t := u.types[written.Key()]; t != nil {
		return t
	}
	canonical := written.Canonical()
	t := u.types[canonical.Key()]
	if t == nil {
		t = &ctype{Type: &ir.Type{Name: canonical.Name(), Size: ir.UnknownSize, Const: canonical.IsConst(), Volatile: canonical.IsVolatile()}, clang: canonical}
		u.types[canonical.Key()] = t
		u.describe(t)
	}
	u.types[written.Key()] = t
	return t
}

func consecutiveEnumerators(enum clang.Cursor) (values []int64) {
	for _, child := range enum.Children() {
		if child.Kind() == clang.EnumConstantDecl {
			values = append(values, child.EnumeratorValue())
		}
	}
	slices.Sort(values)
	if values = slices.Compact(values); len(values) == 0 || values[len(values)-1]-values[0] != int64(len(values)-1) {
		return nil
	}
	return values
}

// describe fills in a type. Its kind and size come first, since its parts may lead back to it.
func (u *unit) describe(t *ctype) {
	c := t.clang
	sized := func(kind ir.Kind) { t.Kind, t.Size = kind, max(ir.UnknownSize, c.Size()) }
	pointsTo := func(elem func() *ctype) {
		t.Kind, t.Size = ir.Pointer, pointerSize
		t.elem, t.Elem = u.opaqueType, u.opaqueType.Type
		t.elem = elem()
		t.Elem = t.elem.Type
	}
	switch kind := c.Kind(); kind {
	case clang.Void:
		t.Kind = ir.Void
	case clang.Bool:
		sized(ir.Int)
		t.isBool, t.Unsigned = true, true
	case clang.Enum:
		sized(ir.Int)
		t.Enumerators = consecutiveEnumerators(c.Declaration())
	case clang.Float, clang.Double, clang.LongDouble, clang.Float128, clang.Half, clang.Float16, clang.BFloat16,
		clang.Ibm128, clang.Complex, clang.Vector, clang.ExtVector:
		sized(ir.Float)
	case clang.NullPtr:
		pointsTo(func() *ctype { return u.voidType })
	case clang.Pointer, clang.LValueReference, clang.RValueReference:
		t.Reference = kind != clang.Pointer
		pointsTo(func() *ctype { return u.ctype(c.Pointee()) })
	case clang.FunctionProto, clang.FunctionNoProto:
		t.Kind = ir.Func
	case clang.ConstantArray, clang.IncompleteArray, clang.VariableArray:
		sized(ir.Array)
		t.elem = u.opaqueType
		if t.elem = u.ctype(c.Element()); t.Const {
			t.elem = t.elem.asConst()
		}
		t.Elem = t.elem.Type
	case clang.Atomic:
		value := u.ctype(c.Value())
		*t.Type, t.elem, t.class, t.isBool = *value.Type, value.elem, value.class, value.isBool
	case clang.Record:
		decl := c.Declaration()
		if element := u.iteratedElement(c, decl); element.IsValid() {
			t.isIterator = true
			pointsTo(func() *ctype { return u.ctype(element) })
			return
		}
		sized(ir.Struct)
		u.attachClass(t, decl)
	case clang.MemberPointer:
		sized(ir.Opaque)
	default:
		if kind >= clang.FirstUnsigned && kind <= clang.LastSigned {
			sized(ir.Int)
			t.Unsigned = kind <= clang.LastUnsigned
		}
	}
}

// typeOf returns an expression's type. libclang shows a parameter that is declared as an array or
// a function with that type, and so too the expressions that take their type from it.
func (u *unit) typeOf(n *clang.Node) *ctype {
	t := u.ctype(n.Type())
	if (t.isArray() || t.Kind == ir.Func) && u.isDecayed(n) {
		return t.decayed()
	}
	return t
}

func (u *unit) isDecayed(n *clang.Node) bool {
	switch n.Kind() {
	case clang.DeclRefExpr:
		decl := n.Referenced()
		return decl.Kind() == clang.ParmDecl && !u.ctype(decl.Type()).Reference
	case clang.ParenExpr, clang.UnexposedExpr, clang.BinaryOperator, clang.CompoundAssignOperator, clang.ConditionalOperator:
		return slices.ContainsFunc(operands(n), func(kid *clang.Node) bool { return u.typeOf(kid).Kind == ir.Pointer }) ||
			n.Kind() == clang.UnexposedExpr && len(n.Kids) == 1 && u.typeOf(n.Kids[0]).Kind == ir.Int
	case clang.UnaryOperator:
		op, _ := u.unaryOperator(n)
		return op != "*" && u.typeOf(n.Kids[0]).Kind == ir.Pointer
	default:
		return false
	}
}
