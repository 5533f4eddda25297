package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
)

// Newer versions of Clang do not list the call operator of a generic lambda if an unevaluated operand
// instantiated it, as happens when a library asks whether it can call the lambda before it does. Such an
// instance is found by the calls of it.

// unlistedOperators returns those instances of a closure's call operator.
func (u *unit) unlistedOperators(c *class) []clang.Cursor {
	if !slices.ContainsFunc(u.writtenMembers(c), func(m clang.Cursor) bool { return m.Kind() == clang.FunctionTemplate }) {
		return nil
	}
	return u.calledOperators.get(u.findCalledOperators)[c.decl.Canonical().Key()]
}

// findCalledOperators returns, by their closures, the call operators that templates call. It looks in the
// instances that take a closure, and in the lambdas that they call, which may have captured one.
func (u *unit) findCalledOperators() map[clang.Key][]clang.Cursor {
	callers := slices.DeleteFunc(slices.Concat(u.systemDecls, u.decls), func(function clang.Cursor) bool {
		return !function.Kind().IsFunction() || !function.Pattern().IsValid() || !slices.ContainsFunc(function.Type().Canonical().Params(), u.isClosureType)
	})
	found, seen := map[clang.Key][]clang.Cursor{}, map[clang.Key]bool{}
	for len(callers) > 0 {
		pop(&callers).Tree().Walk(func(n *clang.Node) {
			if n.Kind() != clang.CallExpr {
				return
			}
			callee := n.Referenced()
			if callee.Kind() != clang.Method || seen[callee.Key()] {
				return
			}
			seen[callee.Key()] = true
			if closure := callee.Parent().Canonical(); u.isClosureType(closure.Type()) && callee.Name() == "operator()" && callee.IsDefinition() {
				callers, found[closure.Key()] = append(callers, callee), append(found[closure.Key()], callee)
			}
		})
	}
	return found
}

// isClosureType reports whether a canonical type is that of a closure, or a reference to one.
func (u *unit) isClosureType(t clang.Type) bool {
	t = t.NonReference()
	return t.Kind() == clang.Record && u.isClosure(t.Declaration())
}
