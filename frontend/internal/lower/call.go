package lower

import (
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// callSite is what a call expression calls and with what. libclang shows the use of a constructor
// or an overloaded operator as a call too.
type callSite struct {
	node *clang.Node
	fn   *function    // nil for a call through a pointer, and for a copy that is elided
	decl clang.Cursor // the declaration of fn that the call sees, with its default arguments
	// target is the expression that gives the function, where there is no fn.
	target *clang.Node
	// object is what a method is called on; it is nil for an implicit "this".
	object *clang.Node
	args   []*clang.Node
	params []*ctype
	result *ctype
	// configuration is set for the launch of a kernel, which is then the target.
	configuration *clang.Node

	constructs bool
	virtual    bool
	unused     bool // nothing reads the result
}

// resolveCall works out the callee, the object and the arguments of a call expression from its children.
func (u *unit) resolveCall(n *clang.Node) callSite {
	c := callSite{node: n, decl: n.Referenced()}
	kids := operands(n)
	if count := n.NumArguments(); c.decl.Kind() == clang.Constructor || count == len(kids) {
		c.constructs, c.result, c.args = true, u.ctype(n.Type()), kids[max(0, len(kids)-max(0, count)):]
		if c.decl.Kind() == clang.Constructor {
			c.fn = u.function(c.decl)
			c.params = c.fn.params
			if c.fn.inherits != "" { // Only the base's has the default arguments.
				if origin, _ := u.inheritedFrom(c.fn.owner, c.fn); origin != nil {
					c.decl = origin.decl.Canonical()
				}
			}
		}
		return c
	}
	if len(kids) == 0 {
		c.result = u.typeOf(n)
		return c
	}

	if c.configuration = u.launchConfiguration(n, kids); c.configuration != nil {
		return u.throughPointer(c, kids[0], kids[2:])
	}

	names := func(kid *clang.Node) bool {
		kid = strip(kid)
		return (kid.Kind() == clang.DeclRefExpr || kid.Kind() == clang.MemberRefExpr) && kid.Referenced().Key() == c.decl.Key()
	}
	if c.decl.Kind().IsFunction() {
		c.fn = u.function(c.decl)
		c.params, c.result = c.fn.params, c.fn.result
		switch {
		case names(kids[0]):
			c.args = kids[1:]
			if callee := strip(kids[0]); c.fn.Method {
				c.object, c.virtual = u.objectOf(callee), c.fn.virtual && callee.IsDynamicCall()
			}
			return c
		case len(kids) > 1 && names(kids[1]) && c.fn.Method: // an operator stands after its first operand
			c.object, c.args, c.virtual = kids[0], kids[2:], c.fn.virtual
			return c
		case len(kids) > 1 && names(kids[1]):
			if c.args = kids[2:]; c.decl.Kind() == clang.FunctionDecl {
				c.args = append([]*clang.Node{kids[0]}, kids[2:]...)
			}
			return c
		}
	}
	return u.throughPointer(c, kids[0], kids[1:])
}

func (u *unit) throughPointer(c callSite, target *clang.Node, args []*clang.Node) callSite {
	c.fn, c.params, c.target, c.args, c.result = nil, nil, target, args, u.typeOf(c.node)
	if signature := u.typeOf(c.target).decayed().elem; signature != nil && signature.Kind == ir.Func {
		c.result = u.ctype(signature.clang.Result())
		for _, param := range signature.clang.Params() {
			c.params = append(c.params, u.ctype(param))
		}
	}
	return c
}

// call lowers a call. It returns the result if that is a scalar, and otherwise builds it at dst.
func (b *builder) call(c callSite, dst ir.Expr) ir.Expr {
	if c.configuration != nil {
		b.launch(c)
		return b.unknown(c.result)
	}
	if value, ok := b.intrinsic(c, dst); ok {
		return value
	}
	if value, ok := b.routineCall(c); ok {
		return value
	}
	span := b.span(c.node)
	if c.constructs {
		b.construct(c, dst, span)
		return b.unknown(c.result)
	}
	if b.makeSmartPointer(c, dst, span) {
		return b.unknown(c.result)
	}
	if c.result.Kind == ir.Int && c.fn != nil && !c.fn.Method && b.mayFold(c.node) {
		if value := b.evaluate(c.node); value != nil {
			return value
		}
	}

	var target ir.Expr
	var args []ir.Arg
	switch {
	case c.fn != nil && c.fn.Method:
		object, t := b.receiver(c.object, false)
		objectSpan := span
		if c.object != nil {
			objectSpan = b.span(c.object)
		}
		if c.fn.owner != nil {
			object = b.adjustAddress(object, t.class, c.fn.owner)
		}
		if c.fn.implicit {
			b.implicitCall(c, object, span)
			return object
		}
		args = append(args, ir.Arg{Value: object, Type: c.fn.Params[0], Span: objectSpan})
	case c.fn != nil:
	case c.target != nil && b.typeOf(c.target).decayed().Kind == ir.Pointer:
		target = b.value(c.target)
	case c.target != nil && strip(c.target).Kind() == clang.BinaryOperator: // through a member pointer
		object, t := b.object(strip(c.target).Kids[0], false)
		args = append(args, b.asThis(object, t, span))
	case len(c.args) == 0 && c.result.Kind == ir.Void: // the destructor of a scalar
		return b.unknown(c.result)
	}
	args = b.arguments(args, c)

	result := b.unknown(c.result)
	if c.result.IsScalar() && !c.unused {
		r := b.newRegister(c.result, span)
		dst, result = r.address(), r.value()
	}
	switch {
	case c.fn != nil:
		b.emitCall(c.fn, args, dst, c.virtual, span)
	case target != nil:
		b.emit(&ir.Call{Target: target, Args: args, Dest: dst, Unwind: b.unwind(), Span: span})
	default:
		b.callUnknown(args, dst, span)
	}
	return result
}

// implicitCall lowers a written call of an assignment or a destructor that the compiler writes.
func (b *builder) implicitCall(c callSite, object ir.Expr, span ir.Span) {
	t := c.fn.owner.typ
	if c.fn.special != destructor {
		b.applySpecial(c.fn.special, object, b.operand(c.args[0], t.referenceTo()), t, span)
	} else if fn := b.specialOf(t.class, destructor); fn != nil {
		b.emitCall(fn, []ir.Arg{b.asThis(object, t, span)}, nil, c.virtual, span)
	}
}

func (b *builder) emitCall(fn *function, args []ir.Arg, dst ir.Expr, virtual bool, span ir.Span) {
	b.reachCalled(fn, args)
	call := &ir.Call{Callee: fn.Callee, Virtual: virtual, Args: args, Dest: dst, Span: span}
	if !fn.System && fn.special != destructor {
		call.Unwind = b.unwind()
	}
	if fn.System && b.src.CPlusPlus {
		call.Builds = b.elementBuilder(fn, span)
	}
	// A library's models apply even if its headers lie in the user's tree.
	if b.src.CPlusPlus && (fn.System || fn.Header != "" && model.Standard().Describes(fn.Callee)) {
		b.noteOperators(fn)
	}
	b.emit(call)
	if fn.noReturn {
		resume := &ir.Block{}
		b.exit(&ir.Halt{Resume: resume})
		b.start(resume)
	}
}

func (b *builder) callUnknown(args []ir.Arg, dst ir.Expr, span ir.Span) {
	b.emit(&ir.Call{Callee: b.unknownCallee, Args: args, Dest: dst, Span: span})
}

// operator returns the symbol of the overloaded operator that c calls, or "".
func (c callSite) operator() string {
	if c.fn == nil {
		return ""
	}
	_, symbol, _ := strings.Cut(c.fn.Name, "::operator")
	return symbol
}
