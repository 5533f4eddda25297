package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// callOperator returns a closure's call operator, or its first instantiation. It returns nil for
// any other class, and for a generic closure that nothing calls.
func (u *unit) callOperator(c *class) *function {
	if c.closure && !c.system {
		for _, m := range u.methodsOf(c) {
			if m.Name() == "operator()" {
				return u.function(m)
			}
		}
	}
	return nil
}

// captureName returns the name of what a closure's field captures, or "" for the length of a
// variable-length array. libclang gives only the place of the capture or of the first use.
func (u *unit) captureName(c *class, f *field) string {
	at := f.decl.Offset()
	name := u.text.word(at)
	if at < c.decl.Offset() {
		return ""
	}
	if name == "this" || u.text.next(at) == '*' {
		return "this"
	}
	if f.typ.pointedClass() == nil || f.typ.Reference {
		return name
	}
	members := u.writtenMembers(c)
	if len(members) == 0 {
		return name
	}
	tree := members[0].Tree()
	if len(tree.Kids) == 0 {
		return name
	}
	if bodyStart, _ := tree.Kids[len(tree.Kids)-1].Extent(); at < bodyStart {
		return name
	}
	use := tree.Find(func(n *clang.Node) bool {
		if n.Kind() != clang.DeclRefExpr && n.Kind() != clang.VariableRef {
			return false
		}
		kind := n.Referenced().Kind()
		return (kind == clang.VarDecl || kind == clang.ParmDecl || kind == clang.UnexposedDecl) && n.Offset() == at
	})
	if use == nil {
		return "this"
	}
	return name
}

// lookUp returns the variables that a name stands for here: one, or all of a parameter pack.
func (b *builder) lookUp(name string) []*variable {
	for _, c := range slices.Backward(append(slices.Clone(b.enclosing), b.cleanups)) {
		for ; c != nil; c = c.outer {
			if len(c.ends) == 1 && c.ends[0].Name == name {
				return c.ends
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(b.params), func(v *variable) bool { return v.Name != name })
}

// closure builds the closure of a lambda expression at dst.
func (b *builder) closure(dst ir.Expr, c *class, n *clang.Node) {
	b.reach(b.callOperator(c))
	taken := map[string]int{}
	for _, f := range b.fieldsOf(c) {
		at := f.decl.Offset()
		addr, span := b.fieldAddress(dst, c, f), b.orHere(b.tokenSpan(at))
		declares := slices.IndexFunc(n.Kids, func(kid *clang.Node) bool {
			return kid.Kind() == clang.VariableRef && kid.Referenced().Offset() == at && kid.Referenced().Initializer().IsValid()
		})
		sources, i := b.lookUp(f.name), taken[f.name]
		taken[f.name]++
		switch {
		case f.name == "this" && f.typ.class != nil:
			b.applySpecial(copyConstructor, addr, b.thisValue(), f.typ, span)
		case f.name == "this":
			b.store(addr, b.thisValue(), f.typ, span)
		case declares >= 0:
			b.initialize(addr, f.typ, n.Kids[declares].Referenced().Initializer().Tree(), span)
		case f.name == "" || i >= len(sources):
			b.store(addr, b.unknown(f.typ), f.typ, span)
		case f.typ.Reference:
			b.store(addr, sources[i].place(span), f.typ, span)
		default:
			b.applySpecial(copyConstructor, addr, sources[i].place(span), f.typ, span)
		}
	}
}

// bindCaptures gives each capture a local at the start of a closure's call operator.
func (b *builder) bindCaptures(c *class) {
	self := b.this
	b.this, b.thisType = nil, nil
	b.captures = map[string]*variable{}
	for _, f := range b.fieldsOf(c) {
		span := b.orHere(b.nameSpan(f.decl))
		switch earlier := b.captures[f.name]; {
		case f.name == "":
		case f.name == "this":
			value, t := b.fieldAddress(self, c, f), f.typ
			if t.class == nil {
				value, t = b.load(value, t, span), t.elem
			}
			v := b.begin(b.newLocal(f.name, t.pointerTo(), span))
			b.set(v, value)
			b.this, b.thisType = v.value(), t
		case earlier != nil: // the members of a pack cannot be told apart
			b.set(earlier, b.unknown(earlier.typ))
		default:
			v := b.begin(b.newLocal(f.name, f.typ.referent().referenceTo(), span))
			b.set(v, b.fieldPlace(self, c, f, span))
			b.captures[f.name] = v
		}
	}
}

// staticInvoker returns the function pointer that a closure with no captures converts to.
func (b *builder) staticInvoker(c *class) ir.Expr {
	operator := b.callOperator(c)
	if operator == nil {
		return b.unknown(b.voidType.pointerTo())
	}
	fn := c.staticInvoker.get(func() *function {
		fn := &function{params: operator.params, result: operator.result}
		fn.Callee = &ir.Callee{ID: operator.ID + "#plain", Name: c.Name}
		fn.setSignature(nil)
		fn.generate = func() *ir.Function { return b.forwarder(fn, operator) }
		return fn
	})
	b.reach(fn)
	return &ir.FuncAddr{Callee: fn.Callee}
}

// forwarder writes the function that staticInvoker declares.
func (u *unit) forwarder(fn, operator *function) *ir.Function {
	span := u.nameSpan(operator.decl)
	b := u.newBuilder(fn, span)
	b.declareParams(nil)
	if !operator.Method {
		return b.forward(operator)
	}
	closure := b.begin(b.newLocal("", operator.owner.typ, span))
	return b.forward(operator, b.asThis(closure.address(), closure.typ, span))
}
