package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// special is a kind of special member function.
type special uint8

// Each move follows the copy that can stand in for it.
const (
	notSpecial special = iota
	defaultConstructor
	copyConstructor
	moveConstructor
	copyAssignment
	moveAssignment
	destructor
	numSpecials
)

func (s special) takesSource() bool { return s >= copyConstructor && s <= moveAssignment }
func (s special) assigns() bool     { return s == copyAssignment || s == moveAssignment }
func (s special) moves() bool       { return s == moveConstructor || s == moveAssignment }

// asConstructor returns the constructor that copies or moves as the assignment s does.
func (s special) asConstructor() special { return s - copyAssignment + copyConstructor }

// asAssignment is the reverse of asConstructor.
func (s special) asAssignment() special { return s - copyConstructor + copyAssignment }

// classify tells which special member a method, or its pattern, is.
func (u *unit) classify(method clang.Cursor) special {
	s := copyConstructor
	switch kind := method.Kind(); {
	case kind == clang.Destructor:
		return destructor
	case kind == clang.Constructor && method.IsDefaultConstructor():
		return defaultConstructor
	case kind == clang.Method && method.Name() == "operator=":
		s = copyAssignment
	case kind != clang.Constructor:
		return notSpecial
	}
	params := method.Type().Canonical().Params()
	if len(params) != 1 {
		return notSpecial
	}
	source := params[0]
	if source.Kind() == clang.RValueReference {
		s++
	}
	if !isOwnClass(source.NonReference(), method.Parent()) {
		return notSpecial
	}
	return s
}

// isOwnClass reports whether t is the class, or class template, that owner declares.
func isOwnClass(t clang.Type, owner clang.Cursor) bool {
	decl := t.Declaration()
	if !decl.IsValid() {
		return false
	}
	if t.Kind() == clang.Record || owner.Kind().IsRecord() {
		return decl.Canonical().Key() == owner.Canonical().Key()
	}
	// A template and the class inside it are two declarations at one place.
	return decl.Kind() != clang.ClassTemplate && decl.Definition().Offset() == owner.Offset()
}

// declaredSpecial returns the declaration of a special member in the text of c or of its template.
func (u *unit) declaredSpecial(c *class, s special) (clang.Cursor, bool) {
	members := u.writtenMembers(c)
	if s == defaultConstructor { // it may be a template's instantiation
		members = slices.Concat(members, u.instantiated[c.decl.Canonical().Key()])
	}
	i := slices.IndexFunc(members, func(m clang.Cursor) bool {
		return (m.Kind() == clang.Destructor) == (s == destructor) && u.classify(m) == s
	})
	if i < 0 {
		return clang.Cursor{}, false
	}
	return members[i], true
}

// effectiveSpecial returns the member that does s: a copy where c declares no move and gets none.
func (u *unit) effectiveSpecial(c *class, s special) special {
	if _, ok := u.declaredSpecial(c, s); ok || !s.moves() {
		return s
	}
	for other := copyConstructor; other <= destructor; other++ {
		if _, ok := u.declaredSpecial(c, other); ok {
			return s - 1
		}
	}
	return s
}

// isProvided reports whether the text of c declares s and leaves its body to the programmer.
func (u *unit) isProvided(c *class, s special) bool {
	decl, ok := u.declaredSpecial(c, s)
	return ok && !decl.IsDefaulted()
}

// isTrivial reports whether s on a t copies bits at most.
func (u *unit) isTrivial(t *ctype, s special) bool {
	c := t.innermost().class
	if c == nil || !u.src.CPlusPlus || c.typ.Size < 0 {
		return true
	}
	return c.trivial[s].get(func() bool {
		if c.typ.clang.IsPOD() || c.system && c.Name == "HIP_vector_type" { // float4, whose assignment only copies a union
			return true
		}
		s := u.effectiveSpecial(c, s)
		// The library's default constructors are often templates, which tell nothing by their text.
		if u.isProvided(c, s) || c.system && s == defaultConstructor {
			return false
		}
		if s == destructor && u.hasVirtualDestructor(c) || s != destructor && u.isPolymorphic(c) {
			return false
		}
		for _, b := range u.basesOf(c) {
			if !u.isTrivial(b.typ, s) {
				return false
			}
		}
		for _, f := range u.fieldsOf(c) {
			if !c.isUnion() && !u.isTrivial(f.typ, s) || s == defaultConstructor && defaultInitializer(f) != nil {
				return false
			}
		}
		return !c.hasUnknownBase || !c.system
	})
}

func (u *unit) hasVirtualDestructor(c *class) bool {
	decl, ok := u.declaredSpecial(c, destructor)
	return ok && decl.IsVirtual() || slices.ContainsFunc(u.basesOf(c), func(b base) bool { return u.hasVirtualDestructor(b.class) })
}

// specialOf returns the function that does s to a c, or nil if s is trivial.
func (u *unit) specialOf(c *class, s special) *function {
	if u.isTrivial(c.typ, s) {
		return nil
	}
	return c.special[s].get(func() *function {
		if actual := u.effectiveSpecial(c, s); actual != s {
			return u.specialOf(c, actual)
		}
		if !u.isProvided(c, s) {
			fn := u.madeUpSpecial(c, s)
			fn.implicit = true
			return fn
		}
		if c.mayLowerMethods() {
			for _, m := range u.methodsOf(c) {
				if u.classify(m) == s {
					return u.function(m)
				}
			}
		}
		fn := u.madeUpSpecial(c, s)
		if s == destructor {
			fn.emptyPattern = u.emptyDestructorOf(c)
		}
		return fn
	})
}

// emptyDestructorOf returns the destructor in the text of a user's class or of its template, if it is
// not virtual and its body is "{}". What such a one does is known without an instance.
func (u *unit) emptyDestructorOf(c *class) clang.Cursor {
	decl, ok := u.declaredSpecial(c, destructor)
	if !ok || c.system || !decl.IsDefinition() || u.hasVirtualDestructor(c) {
		return clang.Cursor{}
	}
	if body := lastChild(decl); body.IsValid() && body.Kind() == clang.CompoundStmt && len(body.Children()) == 0 {
		return decl
	}
	return clang.Cursor{}
}

// madeUpSpecial declares a special member that libclang does not show. For a destructor or a
// default constructor the ID is the USR that Clang gives it, since another unit may define it.
func (u *unit) madeUpSpecial(c *class, s special) *function {
	name := c.ownName()
	fn := &function{owner: c, special: s, result: u.voidType}
	switch {
	case s == destructor:
		name = "~" + name
		fn.virtual = u.hasVirtualDestructor(c)
	case s.assigns():
		name = "operator="
	}
	id := c.ID + ir.ID("@F@"+name+"#")
	if s.moves() {
		source := *c.typ.referenceTo().Type
		source.Name += "&"
		fn.params, id = []*ctype{{Type: &source, elem: c.typ}}, id+"move"
	} else if s.takesSource() {
		fn.params, id = []*ctype{c.typ.asConst().referenceTo()}, id+"copy"
	}
	fn.Callee = &ir.Callee{ID: id, Name: c.Name + "::" + name, System: c.system}
	fn.setSignature(c.typ)
	return fn
}

// defaultInitializer returns a field's default member initialiser, or nil.
func defaultInitializer(f *field) *clang.Node {
	if f.bitField || f.owner.closure {
		return nil
	}
	last := lastExpression(f.decl)
	if !last.IsValid() {
		return nil
	}
	// The expressions in the field's type end before the declaration does.
	_, end := last.Extent()
	if _, fieldEnd := f.decl.Extent(); end != fieldEnd {
		return nil
	}
	return last.Tree()
}
