package lower

import (
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func hasVariableLength(t *ctype) bool {
	for ; t != nil; t = t.elem {
		if t.clang.Kind() == clang.VariableArray {
			return true
		}
	}
	return false
}

// bindLengths evaluates the lengths of the variable-length arrays in a declarator. libclang lists
// the expressions from the innermost array outwards.
func (b *builder) bindLengths(written clang.Type, lengths []*clang.Node) {
	for len(lengths) > 0 {
		switch written.Kind() {
		case clang.Pointer, clang.LValueReference:
			written = written.Pointee()
			continue
		case clang.VariableArray:
			n := lengths[len(lengths)-1]
			length := b.begin(b.newLocal("", b.sizeType, b.span(n)))
			b.fullExpression(func() { b.set(length, b.value(n)) })
			b.lengths[written.Canonical().UnqualifiedKey()] = length.value()
			fallthrough
		case clang.ConstantArray:
			lengths = lengths[:len(lengths)-1]
		case clang.IncompleteArray:
		default:
			return
		}
		written = written.Element()
	}
}

// lengthOf returns the number of an array's elements.
func (b *builder) lengthOf(t *ctype) ir.Expr {
	if length := b.lengths[t.clang.UnqualifiedKey()]; length != nil {
		return length
	}
	if t.Size >= 0 {
		return constant(t.length())
	}
	if n := t.clang.Length(); n >= 0 {
		return constant(n)
	}
	return b.unknown(b.sizeType)
}

func (b *builder) sizeOf(t *ctype) ir.Expr {
	switch {
	case t.Size >= 0:
		return constant(t.Size)
	case t.isArray():
		return arithmetic(ir.Mul, b.lengthOf(t), b.sizeOf(t.elem), b.sizeType)
	case t.Kind == ir.Void || t.Kind == ir.Func:
		return constant(1)
	}
	return b.unknown(b.sizeType)
}

// variableSize returns the size of a variable-length array, and nil for any other type.
func (b *builder) variableSize(t *ctype) ir.Expr {
	if t.isArray() && t.Size < 0 {
		return b.sizeOf(t)
	}
	return nil
}

// castLengths evaluates the lengths in a cast such as (double (*)[n]).
func (b *builder) castLengths(n *clang.Node) {
	array := b.typeOf(n).elem
	lengths := operands(n)
	for i := len(lengths) - 2; i >= 0 && array.isArray() && b.typeOf(lengths[i]).Kind == ir.Int; i, array = i-1, array.elem {
		b.lengths[array.clang.UnqualifiedKey()] = b.value(lengths[i])
	}
}

func (b *builder) sizeofExpression(n *clang.Node) ir.Expr {
	if value := b.evaluate(n); value != nil {
		return value
	}
	if kids := operands(n); len(kids) == 1 && b.typeOf(kids[0]).isArray() {
		return b.sizeOf(b.typeOf(kids[0]))
	}
	return b.sizeofArrayType(n)
}

// sizeofArrayType lowers sizeof(double[n][m]). libclang shows the lengths, some twice, but not the type.
func (b *builder) sizeofArrayType(n *clang.Node) ir.Expr {
	start, end := n.Extent()
	if start < 0 || b.text.word(start) != "sizeof" {
		return b.unknown(b.sizeType)
	}
	element, _, _ := strings.Cut(string(b.text[b.text.after(start)+1:end]), "[")
	size := b.unknown(b.sizeType)
	switch element = strings.TrimSpace(element); {
	case strings.HasSuffix(element, "*"):
		size = constant(pointerSize)
	case len(n.Kids) > 0 && n.Kids[0].Kind() == clang.TypeRef:
		size = b.sizeOf(b.ctype(n.Kids[0].Type()))
	default:
		// Any variable or expression of that type has told its size.
		for _, t := range b.types {
			if t.Name == element && t.class == nil && t.Size > 0 {
				size = constant(t.Size)
			}
		}
	}
	seen := map[int]bool{}
	for _, length := range operands(n) {
		if _, end := length.Extent(); !seen[end] && b.text.next(end) == ']' {
			seen[end] = true
			size = arithmetic(ir.Mul, b.value(length), size, b.sizeType)
		}
	}
	return size
}
