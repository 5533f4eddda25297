package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// lowerFunction returns fn's definition, or nil if the unit has none.
func (u *unit) lowerFunction(fn *function) *ir.Function {
	switch {
	case fn.generate != nil:
		return fn.generate()
	case fn.inherits != "":
		return u.inheritedConstructor(fn)
	case fn.implicit:
		// An explicit instantiation has a place of its own, on which the units would not agree.
		class := fn.owner.decl
		if pattern := class.Pattern().Definition(); pattern.IsValid() {
			class = pattern
		}
		return u.defaulted(fn, u.nameSpan(class))
	case fn.emptyPattern.IsValid():
		return u.emptyDestructor(fn)
	case !fn.decl.IsValid() || !fn.decl.IsDefinition():
		return nil
	case fn.special != notSpecial && fn.decl.IsDefaulted():
		return u.defaulted(fn, u.nameSpan(fn.decl))
	}
	return u.lowerDefinition(fn)
}

// lowerDefinition lowers a function whose body is in the source. It returns nil if libclang shows none.
func (u *unit) lowerDefinition(fn *function) *ir.Function {
	tree := fn.decl.Tree()
	if len(tree.Kids) == 0 {
		return nil
	}
	body := tree.Kids[len(tree.Kids)-1]
	if body.Kind() != clang.CompoundStmt && body.Kind() != clang.TryStmt {
		return nil
	}

	b := u.newBuilder(fn, u.nameSpan(asWritten(fn.decl)))
	b.out.Private = fn.Method && fn.decl.IsNonPublic()
	b.out.Role, b.out.HidesDeviceCode = roleOf(fn), fn.hasUnknownDeviceVariant || u.hidesDeviceCode(fn)
	params := fn.decl.Arguments()
	b.declareParams(params)
	if fn.owner != nil && fn.owner.closure {
		b.bindCaptures(fn.owner)
	}
	for _, param := range params {
		if hasVariableLength(u.ctype(param.Type())) {
			b.bindLengths(param.Type(), operands(param.Tree()))
		}
	}
	switch {
	case fn.owner == nil:
	case fn.decl.Kind() == clang.Constructor:
		b.constructParts(tree.Kids[:len(tree.Kids)-1])
	case fn.special == destructor:
		b.destroyPartsLater()
	}
	if b.out.Result != nil && u.src.CPlusPlus {
		b.elided = b.namedResult(body)
	}
	if body.Kind() == clang.TryStmt {
		b.statement(body)
	} else if len(body.Kids) > 0 {
		b.last = body.Kids[len(body.Kids)-1]
		b.statements(body.Kids)
	}
	b.here = b.endSpan(body)
	return b.finish(b.here)
}

// appendOwnParams appends the function's own parameters to some arguments.
func (b *builder) appendOwnParams(args ...ir.Arg) []ir.Arg {
	for _, v := range b.params {
		args = append(args, ir.Arg{Value: v.value(), Type: v.Type, Span: b.out.Span})
	}
	return args
}

// forward finishes a function that only calls target, on an object if one is given.
func (b *builder) forward(target *function, object ...ir.Arg) *ir.Function {
	span := b.out.Span
	var dst, result ir.Expr
	if b.fn.result.IsScalar() {
		r := b.newRegister(b.fn.result, span)
		dst, result = r.address(), r.value()
	} else if b.out.Result != nil {
		dst = b.resultAddress()
	}
	b.emitCall(target, b.appendOwnParams(object...), dst, false, span)
	b.jumpOut(nil, &ir.Return{Value: result, Span: span, Last: true}, span)
	return b.finish(span)
}

func roleOf(fn *function) ir.Role {
	switch {
	case fn.Name == "main":
		return ir.Main
	case hasAttribute(fn.decl, "constructor") || hasAttribute(fn.decl.Canonical(), "constructor"):
		return ir.ELFConstructor
	case hasAttribute(fn.decl, "destructor") || hasAttribute(fn.decl.Canonical(), "destructor"):
		return ir.ELFDestructor
	}
	return ir.Ordinary
}

// paramStorage returns the type of the local that holds a parameter of type t. A struct is passed by reference.
func paramStorage(t *ctype) *ctype {
	if t = t.decayed(); t.IsScalar() {
		return t
	}
	return t.referenceTo()
}

// declareParams declares "this", the parameters and the result. With no decls they have no names.
func (b *builder) declareParams(decls []clang.Cursor) []*variable {
	fn := b.fn
	if fn.Method && fn.owner != nil {
		t := fn.owner.typ
		if fn.Params[0].Elem.Const {
			t = t.asConst()
		}
		this := b.newLocal("this", t.pointerTo(), b.here)
		b.out.Params = append(b.out.Params, this.Local)
		b.this, b.thisType = this.value(), t
	}
	var params []*variable
	for i := range max(len(decls), len(fn.params)) {
		var v *variable
		if i < len(decls) {
			v = b.newLocal(decls[i].Name(), paramStorage(b.ctype(decls[i].Type())), b.orHere(b.nameSpan(decls[i])))
			b.variables[decls[i].Key()] = v
		} else {
			v = b.newLocal("", paramStorage(fn.params[i]), b.here)
		}
		params = append(params, v)
		b.out.Params = append(b.out.Params, v.Local)
	}
	b.params = params
	if !fn.result.IsScalar() && fn.result.Kind != ir.Void {
		b.out.Result = b.newLocal("", fn.result.referenceTo(), b.here).Local
	}
	return params
}

func (b *builder) resultAddress() ir.Expr {
	return &ir.Load{Addr: &ir.LocalAddr{Local: b.out.Result}, Type: b.out.Result.Type, Span: b.here}
}

// namedResult returns the local that all return statements return, or 0. Compilers build it in the
// caller's storage, and classes that own memory but have no copy constructor rely on that.
func (b *builder) namedResult(body *clang.Node) clang.Key {
	if b.isTrivial(b.fn.result, destructor) {
		return 0
	}
	var result clang.Key
	var agrees func(n *clang.Node) bool
	agrees = func(n *clang.Node) bool {
		switch n.Kind() {
		case clang.LambdaExpr:
			return true
		case clang.ReturnStmt:
			key := b.returnedLocal(n)
			if result == 0 {
				result = key
			}
			return key != 0 && key == result
		default:
			return !slices.ContainsFunc(n.Kids, func(kid *clang.Node) bool { return !agrees(kid) })
		}
	}
	if !agrees(body) {
		return 0
	}
	return result
}

func (b *builder) returnedLocal(ret *clang.Node) clang.Key {
	if len(ret.Kids) != 1 {
		return 0
	}
	copied := strip(ret.Kids[0])
	if copied.Kind() != clang.CallExpr || len(copied.Kids) != 1 {
		return 0
	}
	if callee := copied.Referenced(); callee.IsValid() && callee.Kind() != clang.Constructor {
		return 0
	}
	name := strip(copied.Kids[0])
	if name.Kind() != clang.DeclRefExpr {
		return 0
	}
	decl := name.Referenced()
	if decl.Kind() != clang.VarDecl || decl.HasStaticStorage() || b.ctype(decl.Type()).class != b.fn.result.class ||
		decl.Offset() < b.fn.decl.Offset() {
		return 0
	}
	return decl.Key()
}
