package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

func (b *builder) asThis(addr ir.Expr, t *ctype, span ir.Span) ir.Arg {
	return ir.Arg{Value: addr, Type: t.pointerTo().Type, Span: span}
}

func (b *builder) byAddress(addr ir.Expr, t *ctype, span ir.Span) ir.Arg {
	return ir.Arg{Value: addr, Type: t.referenceTo().Type, Span: span}
}

// arguments appends the arguments of a call, default ones included.
func (b *builder) arguments(args []ir.Arg, c callSite) []ir.Arg {
	for i, n := range c.args {
		var param *ctype
		if i < len(c.params) {
			param = c.params[i]
		}
		if c.fn != nil && param != nil && isDefaultArgument(n) {
			args = append(args, b.defaultArgument(c.fn, c.decl, i, b.span(c.node)))
			continue
		}
		args = append(args, b.argument(n, param))
	}
	// C lets a call leave out arguments of a function that it declares with "()".
	for _, param := range c.params[min(len(c.args), len(c.params)):] {
		args = append(args, ir.Arg{Value: b.unknown(paramStorage(param)), Type: paramStorage(param).Type, Span: b.span(c.node)})
	}
	return args
}

func isDefaultArgument(n *clang.Node) bool {
	if n.Kind() != clang.UnexposedExpr || len(n.Kids) > 0 {
		return false
	}
	start, _ := n.Extent()
	return start < 0
}

// defaultArgument returns the default for the parameter i of fn, as decl declares it.
func (b *builder) defaultArgument(fn *function, decl clang.Cursor, i int, span ir.Span) ir.Arg {
	param := fn.params[i]
	arg := ir.Arg{Value: b.unknown(paramStorage(param)), Type: paramStorage(param).Type}
	if c := param.referent().class; c != nil && c.Name == "std::allocator" {
		arg.Span = span
		return arg // it has no state, so building one would only add calls
	}
	if params := decl.Arguments(); i < len(params) {
		if init := params[i].Initializer(); init.IsValid() {
			arg = b.argument(init.Tree(), param)
		}
	}
	arg.Span = span
	return arg
}

// argument lowers an argument for a parameter, which is nil if none is declared.
func (b *builder) argument(n *clang.Node, param *ctype) ir.Arg {
	t, span := b.typeOf(n), b.span(n)
	switch {
	case param != nil && param.Reference:
		return b.byAddress(b.operand(n, param), t, span)
	case t.Kind == ir.Struct || t.Kind == ir.Opaque:
		return b.byAddress(b.materialize(n, t, false), t, span)
	}
	t = t.decayed()
	for shown := n; t.Kind == ir.Pointer && t.elem.Kind == ir.Void && shown.Kind() == clang.UnexposedExpr && inner(shown) != nil; {
		shown = inner(shown)
		if before := b.typeOf(shown).decayed(); before.Kind == ir.Pointer {
			t = before
		}
	}
	return ir.Arg{Value: b.value(n), Type: t.Type, Span: span}
}
