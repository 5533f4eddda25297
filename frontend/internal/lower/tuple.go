package lower

import (
	"slices"
	"strconv"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// std::pair and std::tuple are lowered as the structs that they stand for. A tuple's parts lie in
// order, wherever the library puts them: no program can tell.

func isPairOrTuple(c *class) bool {
	return c != nil && c.system && (c.Name == "std::pair" || c.Name == "std::tuple") && c.typ.Size >= 0
}

// isTupleOf reports whether t is a pair or a tuple of so many parts.
func (u *unit) isTupleOf(t *ctype, parts int) bool {
	return isPairOrTuple(t.class) && len(u.tupleFields(t.class)) == parts
}

// tupleFields returns the fields of a class, or the made-up ones of a tuple.
func (u *unit) tupleFields(c *class) []*field {
	if c.Name != "std::tuple" {
		return u.fieldsOf(c)
	}
	var fields []*field
	var end int64
	for i, arg := range c.typ.clang.TemplateArgs() {
		t, align := u.ctype(arg), int64(pointerSize)
		if !t.Reference {
			align = max(1, arg.Align())
		}
		f := &field{name: strconv.Itoa(i), offset: alignUp(end, align), typ: t, owner: c}
		if fields, end = append(fields, f), f.offset+t.Size; t.Size < 0 || end > c.typ.Size {
			return nil
		}
	}
	return fields
}

func (b *builder) buildTuple(dst ir.Expr, t *ctype, args []*clang.Node, span ir.Span) {
	for i, f := range b.tupleFields(t.class) {
		if addr := b.fieldAddress(dst, t.class, f); f.typ.Reference {
			b.store(addr, b.operand(args[i], f.typ), f.typ, span)
		} else {
			b.initialize(addr, f.typ, args[i], span)
		}
	}
}

// tupleCall lowers the functions that make a pair or a tuple at dst, take it apart or assign to it.
func (b *builder) tupleCall(c callSite, dst ir.Expr) (ir.Expr, bool) {
	span := b.span(c.node)
	isProductArgument := len(c.args) == 1 && isPairOrTuple(b.typeOf(c.args[0]).class)
	switch name := c.fn.Name; {
	case name == "std::get" && isProductArgument:
		t := b.typeOf(c.args[0])
		if f := b.fieldTakenByGet(c, b.tupleFields(t.class)); f != nil {
			return b.fieldPlace(b.address(c.args[0]), t.class, f, span), true
		}
	case (name == "std::tuple::operator=" || name == "std::pair::operator=") && isProductArgument && isPairOrTuple(c.fn.owner):
		return b.assignTuple(c, span)
	case dst == nil || isProductArgument || !b.isTupleOf(c.result, len(c.args)) || len(c.args) == 0:
	case c.constructs || slices.Contains([]string{"std::make_pair", "std::make_tuple", "std::tie", "std::forward_as_tuple"}, name):
		if !slices.ContainsFunc(c.args, func(arg *clang.Node) bool { return wrapsReference(b.typeOf(arg)) }) {
			b.buildTuple(dst, c.result, c.args, span)
			return b.unknown(c.result), true
		}
	}
	return nil, false
}

func wrapsReference(t *ctype) bool { return t.class != nil && model.IsReference(t.Record) }

// fieldTakenByGet returns the part that std::get<N> or std::get<T> takes, or nil.
func (b *builder) fieldTakenByGet(c callSite, fields []*field) *field {
	start, end := c.node.Kids[0].Extent()
	if start >= 0 {
		words := b.text.words(start, end)
		if i, err := strconv.Atoi(words[len(words)-1]); err == nil && i < len(fields) && words[len(words)-2] == "get" {
			return fields[i]
		}
	}
	alike := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return !f.typ.referent().sameAs(c.result.referent()) })
	if len(alike) != 1 {
		return nil
	}
	return alike[0]
}

func (b *builder) assignTuple(c callSite, span ir.Span) (ir.Expr, bool) {
	source := b.typeOf(c.args[0]).class
	to, from := b.tupleFields(c.fn.owner), b.tupleFields(source)
	if len(to) == 0 || !slices.EqualFunc(to, from, func(a, b *field) bool { return a.typ.referent().sameAs(b.typ.referent()) }) {
		return nil, false
	}
	src := b.address(c.args[0])
	dst, _ := b.receiver(c.object, false)
	how := copyOrMove(c.params[0]).asAssignment()
	for i, f := range to {
		b.applySpecial(how, b.fieldPlace(dst, c.fn.owner, f, span), b.fieldPlace(src, source, from[i], span), f.typ.referent(), span)
	}
	return dst, true
}
