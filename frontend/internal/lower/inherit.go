package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// For "using Base::Base" libclang shows a constructor of the derived class that has the base's name
// and parameters, but neither a body nor the constructor that it stands for.

// inheritedName returns that name, or "" for any other declaration.
func (u *unit) inheritedName(decl clang.Cursor) string {
	if decl.Kind() != clang.Constructor || decl.IsDefaulted() {
		return ""
	}
	// It stands at the last name of the using declaration.
	if next := u.text.next(u.text.after(decl.Offset())); next != ';' && next != ',' {
		return ""
	}
	name, _, _ := strings.Cut(decl.Name(), "<")
	return name
}

// inheritedFrom returns the constructor that fn inherits through the bases of c, and the direct base
// that leads to it, or nil.
func (u *unit) inheritedFrom(c *class, fn *function) (*function, base) {
	for _, b := range u.basesOf(c) {
		for _, m := range u.methodsOf(b.class) {
			if m.Kind() == clang.Constructor && b.ownName() == fn.inherits && slices.EqualFunc(u.function(m).params, fn.params, (*ctype).sameAs) {
				return u.function(m), b
			}
		}
		if origin, _ := u.inheritedFrom(b.class, fn); origin != nil {
			return origin, b
		}
	}
	return nil, base{}
}

// inheritedConstructor writes a constructor that hands its arguments to a base, and builds the rest
// by default. It returns nil if the base's constructor cannot be found.
func (u *unit) inheritedConstructor(fn *function) *ir.Function {
	target, via := u.inheritedFrom(fn.owner, fn)
	if target == nil {
		return nil
	}
	if target.owner != via.class { // That base inherits it too.
		next := &function{params: fn.params, result: u.voidType, owner: via.class, inherits: fn.inherits}
		next.Callee = &ir.Callee{ID: fn.ID + "#base", Name: via.Name + "::" + via.ownName(), System: via.system}
		next.setSignature(via.typ)
		target = next
	}
	b := u.newBuilder(fn, u.nameSpan(fn.owner.decl))
	b.declareParams(nil)
	b.inherited = &inheritance{via.class, target}
	b.constructParts(nil)
	return b.finish(b.out.Span)
}

// inheritance is the base that an inherited constructor builds, and the constructor that does.
type inheritance struct {
	base        *class
	constructor *function
}
