package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// The iterators of libstdc++ and of libc++ that are lowered as pointers. The first template argument
// is such a pointer, or else the element. The models keep the elements of a list or a map side by side.
var (
	pointerIterators = strings.Fields("__gnu_cxx::__normal_iterator std::__wrap_iter")
	elementIterators = strings.Fields(`std::_List_iterator std::_List_const_iterator std::_Deque_iterator std::_Rb_tree_iterator
		std::_Rb_tree_const_iterator std::__detail::_Node_iterator std::__detail::_Node_const_iterator std::__detail::_Node_iterator_base
		std::__list_iterator std::__list_const_iterator std::__deque_iterator`)
)

// iteratedElement returns the element of a record that is such an iterator, and otherwise a type that is not valid.
func (u *unit) iteratedElement(t clang.Type, decl clang.Cursor) clang.Type {
	if !u.src.CPlusPlus {
		return clang.Type{}
	}
	name := u.qualifiedName(decl)
	wraps := slices.Contains(pointerIterators, name)
	if !wraps && !slices.Contains(elementIterators, name) {
		return clang.Type{}
	}
	switch args := t.TemplateArgs(); {
	case len(args) == 0 || !args[0].IsValid():
	case !wraps:
		return args[0]
	case args[0].Canonical().Kind() == clang.Pointer:
		return args[0].Canonical().Pointee()
	}
	return clang.Type{}
}

func isContiguous(c *class) bool {
	return c.system && slices.Contains([]string{
		"std::vector", "std::array", "std::span", "std::initializer_list", "std::basic_string", "std::basic_string_view",
	}, c.Name)
}

// hasModelledArray reports whether the models give a container the methods data and size.
func hasModelledArray(c *class) bool {
	_, isContainer := containers[c.Name]
	return isContiguous(c) || c.system && isContainer
}

// libraryMethod declares a method of a system class.
func (u *unit) libraryMethod(t *ctype, name string, result *ctype, params ...*ctype) *function {
	fn := &function{params: params, result: result, owner: t.class}
	fn.Callee = &ir.Callee{ID: t.class.ID + ir.ID("@F@"+name), Name: t.class.Name + "::" + name, System: true}
	fn.setSignature(t)
	return fn
}

// isHint reports whether a call just returns the value of its first argument.
func (c callSite) isHint() bool {
	if c.fn == nil || !c.fn.System || len(c.args) == 0 {
		return false
	}
	switch c.fn.Name {
	case "expect", "expect_with_probability", "unpredictable", "assume_aligned", "launder", "std::launder", "std::assume_aligned":
		return true
	}
	return false
}

// intrinsic lowers a call that is no more than an operator or a cast, and reports whether c is one.
func (b *builder) intrinsic(c callSite, dst ir.Expr) (ir.Expr, bool) {
	if c.constructs && c.result.innermost().isIterator {
		if len(c.args) == 0 {
			return constant(0), true
		}
		return b.value(c.args[0]), true
	}
	if c.fn == nil {
		return nil, false
	}
	if c.fn.owner != nil && c.fn.owner.closure && c.decl.Kind() == clang.ConversionFunction {
		return b.staticInvoker(c.fn.owner), true
	}
	if !c.fn.System {
		return nil, false
	}
	if c.isHint() {
		return b.value(c.args[0]), true
	}
	if b.dim3Call(c, dst) {
		return b.unknown(c.result), true
	}
	switch c.fn.Name {
	case "std::move", "std::forward", "std::move_if_noexcept", "std::as_const", "std::addressof", "std::__addressof", "addressof":
		if len(c.args) == 1 {
			return b.address(c.args[0]), true
		}
	case "assume", "prefetch", "va_end":
		return b.unknown(c.result), true
	case "constant_p":
		return constant(0), true
	}
	if element, ok := b.placeElement(c); ok {
		return element, true
	}
	if result, ok := b.tupleCall(c, dst); ok {
		return result, true
	}
	return b.iteratorCall(c)
}

// iteratorCall lowers the operators of an iterator that is lowered as a pointer.
func (b *builder) iteratorCall(c callSite) (ir.Expr, bool) {
	args := c.args
	if c.object != nil {
		args = append([]*clang.Node{c.object}, args...)
	}
	if !slices.ContainsFunc(args[:min(2, len(args))], func(n *clang.Node) bool { return b.typeOf(n).isIterator }) ||
		c.fn.owner != nil || !strings.HasPrefix(c.fn.Name, "__gnu_cxx::") && !strings.HasPrefix(c.fn.Name, "std::") {
		return nil, false
	}
	self, t, span := args[0], b.typeOf(args[0]), b.span(args[0])
	symbol := c.operator()
	op, isBinary := operatorOf(symbol)
	switch {
	case symbol == "->", symbol == "*" && len(args) == 1:
		return b.value(self), true
	case symbol == "++", symbol == "--":
		addr, old := b.increment(self, symbol, len(args) == 2 && !c.unused)
		if old != nil {
			return old, true
		}
		return addr, true
	case c.fn.Method && strings.HasSuffix(c.fn.Name, "::base"):
		if c.result.Reference {
			return b.address(self), true
		}
		return b.value(self), true
	case len(args) != 2:
		return nil, false
	case symbol == "[]":
		return b.apply(ir.Add, b.value(self), t, b.value(args[1]), b.sizeType), true
	case isBinary:
		return b.apply(op, b.value(self), t, b.value(args[1]), b.typeOf(args[1])), true
	case symbol == "=", symbol == "+=", symbol == "-=":
		value, addr := b.value(args[1]), b.address(self)
		if symbol != "=" {
			value = b.update(symbol[:1], b.load(addr, t, span), t, value, b.sizeType)
		}
		b.store(addr, value, t, span)
		return addr, true
	}
	return nil, false
}

func isInitializerList(t *ctype) bool {
	return t.class != nil && t.class.Name == "std::initializer_list"
}

// initializerList makes a std::initializer_list at dst, which is a pointer and a count.
func (b *builder) initializerList(dst ir.Expr, array *clang.Node, span ir.Span) {
	t := b.typeOf(array)
	pointer := t.decayed()
	b.store(dst, b.locate(array, b.extendsListArray), pointer, span)
	b.store(&ir.Member{Base: dst, Offset: pointerSize, Name: "size", Type: b.sizeType.Type}, b.lengthOf(t), b.sizeType, span)
}
