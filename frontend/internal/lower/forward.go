package lower

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
)

// This file builds an object from the arguments that a library function passes on to its constructor.

func (u *unit) isCopy(t *ctype, c callSite) bool {
	return len(c.args) == 1 && c.params[0].referent().class == t.class
}

// forwardingTarget returns the constructor of a t that takes a call's arguments, or nil if none is clear.
func (u *unit) forwardingTarget(t *ctype, c callSite) *function {
	if !t.class.system {
		return cmp.Or(u.constructorFor(t.class, c.args), u.constructorCalledBy(c.fn, t.class))
	}
	params := make([]*ctype, len(c.args))
	for i, param := range c.params {
		if params[i] = param; param.referent().class == nil {
			params[i] = param.referent().decayed()
		}
	}
	return u.libraryMethod(t.class.typ, t.class.ownName(), u.voidType, params...)
}

func (u *unit) canForward(t *ctype, c callSite) bool {
	return len(c.args) == len(c.params) && (len(c.args) == 0 || u.isCopy(t, c) || u.isTupleOf(t, len(c.args)) || u.forwardingTarget(t, c) != nil)
}

// buildForwarded builds a t at the address that allocate returns, which it calls once the arguments have their values.
func (b *builder) buildForwarded(t *ctype, c callSite, span ir.Span, allocate func() ir.Expr) {
	switch {
	case len(c.args) == 0:
		b.valueInitialize(allocate(), t, span)
	case b.isCopy(t, c):
		source := b.snapshot(b.address(c.args[0]), t.pointerTo(), span)
		b.applySpecial(copyOrMove(c.params[0]), allocate(), source, t, span)
	case b.isTupleOf(t, len(c.args)):
		b.buildTuple(allocate(), t, c.args, span)
	default:
		constructor := b.forwardingTarget(t, c)
		args := b.forwardedArguments(constructor, c.args, span)
		b.emitCall(constructor, slices.Insert(args, 0, b.asThis(allocate(), t, span)), nil, false, span)
	}
}

func copyOrMove(param *ctype) special {
	if isRvalue(param) {
		return moveConstructor
	}
	return copyConstructor
}
