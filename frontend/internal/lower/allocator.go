package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// This file lowers the operators new and delete of a class. libclang does not say which one an expression calls.

// ownOperator returns the operator of a name that a class of the user's has or inherits: the overload with the
// fewest parameters, if those are at most maxParams. declared says whether there is any of that name.
func (u *unit) ownOperator(c *class, name string, maxParams int) (fn *function, declared bool) {
	if c == nil || c.system {
		return nil, false
	}
	isNamed := func(m clang.Cursor) bool { return m.Kind().IsFunction() && m.Name() == name }
	if slices.ContainsFunc(u.writtenMembers(c), isNamed) {
		for _, m := range u.methodsOf(c) {
			if isNamed(m) && len(u.function(m).params) <= maxParams && (fn == nil || len(u.function(m).params) < len(fn.params)) {
				fn = u.function(m)
			}
		}
		return fn, true
	}
	for _, b := range u.basesOf(c) {
		if fn, declared = u.ownOperator(b.class, name, maxParams); declared {
			break
		}
	}
	return fn, declared
}

// allocate gets storage from the operator new of a class, or from the global one if the class is nil or has none.
// brackets is "[]" for an array.
func (b *builder) allocate(dest, size ir.Expr, of *class, brackets string, span ir.Span) {
	args := []ir.Arg{{Value: size, Type: b.sizeType.Type, Span: span}}
	switch fn, declared := b.ownOperator(of, "operator new"+brackets, 1); {
	case fn != nil:
		b.emitCall(fn, args, dest, false, span)
	case declared:
		b.callUnknown(args, dest, span)
	default:
		b.emit(&ir.New{Dest: dest, Size: size, Span: span})
	}
}

// deallocate undoes allocate.
func (b *builder) deallocate(pointer ir.Arg, of *class, brackets string, span ir.Span) {
	switch fn, declared := b.ownOperator(of, "operator delete"+brackets, 2); {
	case fn != nil:
		args := []ir.Arg{pointer, {Value: b.unknown(b.sizeType), Type: b.sizeType.Type, Span: span}}
		b.emitCall(fn, args[:len(fn.params)], nil, false, span)
	case declared:
		b.callUnknown([]ir.Arg{pointer}, nil, span)
	default:
		b.emit(&ir.Delete{Pointer: pointer.Value, Span: span})
	}
}

// operatorScope returns the class in which a new- or delete-expression on a type looks for its operator, or nil.
func (u *unit) operatorScope(n *clang.Node, t *ctype) *class {
	if start, _ := n.Extent(); t == nil || u.text.next(start) == ':' {
		return nil
	}
	return t.innermost().class
}

func bracketsIf(isArray bool) string {
	if isArray {
		return "[]"
	}
	return ""
}
