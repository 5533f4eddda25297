package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// loop builds a loop with one back edge. The test may declare a variable that lasts for one pass.
func (b *builder) loop(n *clang.Node, test func(pass, done *ir.Block), body, step func()) {
	outerBreak, outerContinue := b.breakTo, b.continueTo
	head, pass, done := &ir.Block{}, &ir.Block{}, &ir.Block{}
	after, next := b.newLabel(), b.newLabel()
	b.start(head)
	b.scope(n, func() {
		test(pass, done)
		b.start(done)
		b.goTo(after, b.here)

		b.start(pass)
		b.breakTo, b.continueTo = after, next
		body()
		b.breakTo, b.continueTo = outerBreak, outerContinue
		b.place(next)
		step()
	})
	b.jump(head)
	b.place(after)
}

// forStatement lowers a for or a while loop.
func (b *builder) forStatement(n *clang.Node) {
	var variable, cond, step *clang.Node
	start, _ := n.Extent()
	first := b.text.skip(b.text.after(start) + 1)
	for _, kid := range n.Kids[:len(n.Kids)-1] {
		switch start, end := kid.Extent(); {
		case kid.Kind() == clang.VarDecl:
			variable = kid
		case n.Kind() == clang.WhileStmt, variable != nil && cond == nil:
			cond = kid
		case kid.Kind() == clang.DeclStmt || start == first:
			b.statement(kid)
		case b.text.next(end) == ';':
			cond = kid
		default:
			step = kid
		}
	}
	b.loop(n, func(pass, done *ir.Block) {
		if variable != nil {
			b.declaration(variable)
		}
		if cond == nil {
			b.jump(pass)
		} else {
			b.condition(cond, pass, done)
		}
	}, func() {
		b.substatement(n.Kids[len(n.Kids)-1])
	}, func() {
		if step != nil {
			b.substatement(step)
		}
	})
}

func (b *builder) doStatement(n *clang.Node) {
	outerBreak, outerContinue := b.breakTo, b.continueTo
	head, again := &ir.Block{}, &ir.Block{}
	after, next := b.newLabel(), b.newLabel()
	b.start(head)
	b.breakTo, b.continueTo = after, next
	b.substatement(n.Kids[0])
	b.breakTo, b.continueTo = outerBreak, outerContinue
	b.place(next)
	b.condition(n.Kids[1], again, after.block)
	b.start(again)
	b.jump(head)
	b.place(after)
}

// rangeFor lowers a range-based for as a counted loop, if the elements lie side by side.
func (b *builder) rangeFor(n *clang.Node) {
	decl, subject, body := b.initStatement(n), n.Kids[len(n.Kids)-2], n.Kids[len(n.Kids)-1]
	t, span := b.typeOf(subject), b.span(subject)
	whole := b.begin(b.newLocal("", t.referenceTo(), span))
	b.initializeVariable(whole.address(), whole.typ, subject, span)

	// libclang shows the loop's iterator only where the variable's initialiser reads it.
	var iterator clang.Cursor
	decl.Find(func(use *clang.Node) bool {
		if use.Kind() == clang.DeclRefExpr && strings.HasPrefix(use.Referenced().Name(), "__begin") {
			iterator = use.Referenced()
		}
		return iterator.IsValid()
	})
	test := func(pass, done *ir.Block) { b.branch(b.unknown(b.intType), pass, done, span) }
	step, enter := func() {}, func() {}
	if iterator.IsValid() {
		pointer := b.ctype(iterator.Type())
		b.rangeIterators[iterator.Key()] = b.unknown(pointer)
		if first, count := b.elements(whole, iterator, span); first != nil {
			i := b.begin(b.newLocal("", b.sizeType, span))
			b.set(i, constant(0))
			raw := b.rawIterator(pointer, t)
			element := &ir.Index{Base: first, Index: i.value(), Step: b.sizeOf(raw.elem), Len: t.length()}
			if b.rangeIterators[iterator.Key()] = element; raw != pointer {
				wrapper := b.begin(b.newLocal("", pointer, span))
				b.rangeIterators[iterator.Key()], enter = wrapper.address(), func() { b.store(wrapper.address(), element, raw, span) }
			}
			test = func(pass, done *ir.Block) { b.branch(compare(ir.Lt, i.value(), count), pass, done, span) }
			step = func() { b.set(i, &ir.Binary{Op: ir.Add, X: i.value(), Y: constant(1)}) }
		} else if v := b.ctype(decl.Type()); v.Reference && !v.elem.Const {
			b.callUnknown([]ir.Arg{b.byAddress(whole.value(), t, span)}, nil, span)
		}
	}
	b.loop(n, test, func() {
		b.scope(body, func() {
			enter()
			b.declaration(decl)
			b.statement(body)
		})
	}, step)
}

// rawIterator returns the pointer that is all of an iterator into one of Thrust's vectors, and any other iterator as it is.
func (u *unit) rawIterator(iterator, container *ctype) *ctype {
	if u.gpu.Dialect == ir.Plain || iterator.class == nil || iterator.class.Name != "thrust::detail::normal_iterator" ||
		container.class == nil || !container.class.system || !slices.Contains(thrustVectors, container.class.Name) {
		return iterator
	}
	return u.ctype(container.class.typ.clang.TemplateArgs()[0]).pointerTo()
}

var thrustVectors = []string{"thrust::device_vector", "thrust::host_vector", "thrust::detail::vector_base"}

// elements returns the first element of a range and their count, or nil if they may lie anywhere.
func (b *builder) elements(whole *variable, iterator clang.Cursor, span ir.Span) (first, count ir.Expr) {
	t := whole.typ.elem
	pointer := b.rawIterator(b.ctype(iterator.Type()), t)
	if t.isArray() {
		return whole.value(), b.lengthOf(t)
	}
	if pointer.Kind != ir.Pointer || !iterator.Initializer().IsValid() {
		return nil, nil
	}
	call := iterator.Initializer().Tree().Find(func(n *clang.Node) bool { return n.Kind() == clang.CallExpr && n.Referenced().Kind() == clang.Method })
	if call == nil {
		return nil, nil
	}
	begin := b.function(call.Referenced())
	if begin.owner == nil {
		return nil, nil
	}
	ask := func(method *function) ir.Expr {
		v := b.begin(b.newLocal("", method.result, span))
		object := b.adjustAddress(whole.value(), t.class, begin.owner)
		b.emitCall(method, []ir.Arg{{Value: object, Type: method.Params[0], Span: span}}, v.address(), false, span)
		return v.value()
	}
	if owner := begin.owner; hasModelledArray(owner) || owner.system && slices.Contains(thrustVectors, owner.Name) {
		return ask(b.libraryMethod(owner.typ, "data", pointer)), ask(b.libraryMethod(owner.typ.asConst(), "size", b.sizeType))
	}
	for _, m := range b.methodsOf(begin.owner) {
		if m.Name() == "end" && m.NumArguments() == 0 && m.IsConst() == begin.decl.IsConst() && b.function(m).result == begin.result {
			first = ask(begin)
			length := b.begin(b.newLocal("", b.sizeType, span))
			b.set(length, b.distance(ask(b.function(m)), first, pointer.elem))
			return first, length.value()
		}
	}
	return nil, nil
}
