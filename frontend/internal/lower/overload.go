package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// constructFrom builds a t from arguments for which libclang shows no constructor. It reports
// whether one of the user's constructors clearly fits, and otherwise does nothing.
func (b *builder) constructFrom(dst ir.Expr, t *ctype, given []*clang.Node, span ir.Span) bool {
	constructor := b.constructorFor(t.class, given)
	if constructor != nil {
		args := b.forwardedArguments(constructor, given, span)
		b.emitCall(constructor, slices.Insert(args, 0, b.asThis(dst, t, span)), nil, false, span)
	}
	return constructor != nil
}

func (b *builder) forwardedArguments(constructor *function, given []*clang.Node, span ir.Span) (args []ir.Arg) {
	for i, param := range constructor.params {
		if i < len(given) {
			args = append(args, b.forwardedArgument(given[i], param))
		} else {
			args = append(args, b.defaultArgument(constructor, constructor.decl, i, span))
		}
	}
	return args
}

// constructorCalledBy returns the user-provided constructor of c that the body of maker calls, or
// nil. Nothing else shows one that belongs to a template's instance and that another unit defines.
func (u *unit) constructorCalledBy(maker *function, c *class) *function {
	if !maker.decl.IsValid() {
		return nil
	}
	use := maker.decl.Tree().Find(func(n *clang.Node) bool {
		return n.Kind() == clang.CallExpr && n.Referenced().Kind() == clang.Constructor && u.ctype(n.Type()).class == c
	})
	if use == nil {
		return nil
	}
	if fn := u.function(use.Referenced()); !fn.implicit && !fn.special.takesSource() {
		return fn
	}
	return nil
}

// constructorFor returns the one user-provided constructor that fits args best, or nil.
func (u *unit) constructorFor(c *class, args []*clang.Node) *function {
	if c.system || slices.ContainsFunc(args, func(arg *clang.Node) bool { return u.typeOf(arg).Kind == ir.Void }) {
		return nil // braces that Clang has given no type
	}
	var best *function
	bestScore := -1
	for _, m := range u.methodsOf(c) {
		if m.Kind() != clang.Constructor {
			continue
		}
		fn := u.function(m)
		if fn.implicit || fn.special.takesSource() || len(fn.params) < len(args) ||
			len(fn.params) > len(args) && !fn.decl.Arguments()[len(args)].Initializer().IsValid() {
			continue
		}
		score := 0
		for i, arg := range args {
			have, want := u.typeOf(arg).decayed(), fn.params[i].referent()
			score += int(oneIf(have.sameAs(want)) + oneIf(have.Kind == want.Kind))
			// One conversion by a constructor must not call for another.
			if want.class == c || have.IsScalar() != want.IsScalar() && (want.class == nil || !want.class.system) {
				score = -2 * len(args)
			}
		}
		if score > bestScore {
			best, bestScore = fn, score
		} else if score == bestScore && fn != best {
			best = nil
		}
	}
	return best
}

// forwardedArgument lowers an argument that Clang has not converted to its parameter's type.
func (b *builder) forwardedArgument(n *clang.Node, param *ctype) ir.Arg {
	have, want, span := b.typeOf(n), param.referent(), b.span(n)
	_, isPart := b.offsetIn(have.class, want.class)
	switch {
	case param.Reference && (have.sameAs(want) || have.class != nil && isPart):
		return b.argument(n, param)
	case paramStorage(param).Reference:
		return b.byAddress(b.temporary(want, span, false, func(addr ir.Expr) { b.initialize(addr, want, n, span) }), want, span)
	}
	return ir.Arg{Value: b.operand(n, param), Type: param.Type, Span: span}
}
