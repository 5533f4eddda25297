package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// builder lowers one function.
type builder struct {
	*unit
	*graph
	fn  *function
	out *ir.Function
	// here stands in for the span of what has none, such as a default argument from a system header.
	here ir.Span

	variables map[clang.Key]*variable
	params    []*variable // without "this"
	// captures holds a closure's captures by name.
	captures map[string]*variable
	// enclosing holds the cleanups of the graphs around the current one.
	enclosing []*cleanup
	// this is the value of "this".
	this     ir.Expr
	thisType *ctype
	// lengths holds the lengths of variable-length array types.
	lengths map[clang.Key]ir.Expr
	// rangeIterators holds the values of the hidden iterators of range-based loops, or for an object its address.
	rangeIterators map[clang.Key]ir.Expr
	// static is the variable whose initialiser is being lowered, if it has static storage.
	static *global
	// extendsListArray says that a variable will hold the next std::initializer_list, so its array must last.
	extendsListArray bool
	// last is the last statement of the function's body.
	last *clang.Node
	// inherited is set in an inherited constructor.
	inherited *inheritance
	// elided is the variable that every return statement returns, which is built as the result.
	elided clang.Key
}

// variable is a local with a name in the source.
type variable struct {
	*ir.Local
	typ *ctype
}

func (u *unit) newBuilder(fn *function, span ir.Span) *builder {
	return &builder{
		unit: u, graph: newGraph(), fn: fn, here: span,
		out:            &ir.Function{Callee: fn.Callee, Span: span, Internal: u.isPrivate(fn.ID)},
		variables:      map[clang.Key]*variable{},
		lengths:        map[clang.Key]ir.Expr{},
		rangeIterators: map[clang.Key]ir.Expr{},
	}
}

// span returns the user's text for a node.
func (b *builder) span(n *clang.Node) ir.Span {
	if start, end := n.Extent(); start >= 0 {
		return b.orHere(b.src.Span(start, end))
	}
	return b.here
}

// endSpan returns the user's text for a node's last token.
func (b *builder) endSpan(n *clang.Node) ir.Span {
	_, end := n.Extent()
	return b.orHere(b.tokenSpan(end - 1))
}

func (b *builder) orHere(span ir.Span) ir.Span {
	if span.IsValid() {
		return span
	}
	return b.here
}

func (b *builder) newLocal(name string, t *ctype, span ir.Span) *variable {
	local := &ir.Local{Index: len(b.out.Locals), Name: name, Type: t.Type, Span: span}
	b.out.Locals = append(b.out.Locals, local)
	return &variable{local, t}
}

func (b *builder) newRegister(t *ctype, span ir.Span) *variable {
	v := b.newLocal("", t, span)
	v.Register = true
	return v
}

func (v *variable) address() ir.Expr { return &ir.LocalAddr{Local: v.Local} }

func (v *variable) value() ir.Expr { return &ir.Load{Addr: v.address(), Type: v.Type, Span: v.Span} }

// place returns the address of the variable, or of what it refers to.
func (v *variable) place(span ir.Span) ir.Expr {
	if v.typ.Reference {
		return &ir.Load{Addr: v.address(), Type: v.Type, Span: span}
	}
	return v.address()
}

func (b *builder) set(v *variable, value ir.Expr) { b.store(v.address(), value, v.typ, v.Span) }

func (b *builder) load(addr ir.Expr, t *ctype, span ir.Span) ir.Expr {
	if !t.IsScalar() {
		return &ir.Unknown{Type: t.Type}
	}
	return &ir.Load{Addr: addr, Type: t.Type, Span: span}
}

func (b *builder) store(addr, value ir.Expr, t *ctype, span ir.Span) {
	if !t.IsScalar() {
		b.emit(&ir.Fill{Dst: addr, Size: b.sizeOf(t), Span: span})
		return
	}
	b.emit(&ir.Store{Addr: addr, Value: value, Type: t.Type, Span: span})
}

// snapshot returns an expression that keeps the value which e has now, whatever is written later.
func (b *builder) snapshot(e ir.Expr, t *ctype, span ir.Span) ir.Expr {
	stable := true
	ir.Inspect(e, func(part ir.Expr) {
		if load, ok := part.(*ir.Load); ok {
			addr, isLocal := load.Addr.(*ir.LocalAddr)
			stable = stable && isLocal && addr.Local.Register
		}
	})
	if stable {
		return e
	}
	r := b.newRegister(t, span)
	b.set(r, e)
	return r.value()
}

// repeat runs body with each index below count.
func (b *builder) repeat(count ir.Expr, span ir.Span, body func(index ir.Expr)) {
	outer := b.cleanups
	i := b.begin(b.newLocal("", b.sizeType, span))
	b.set(i, constant(0))
	head, pass, after := &ir.Block{}, &ir.Block{}, &ir.Block{}
	b.start(head)
	b.branch(compare(ir.Lt, i.value(), count), pass, after, span)
	b.start(pass)
	body(i.value())
	b.set(i, &ir.Binary{Op: ir.Add, X: i.value(), Y: constant(1)})
	b.jump(head)
	b.start(after)
	b.leave(outer, span)
}
