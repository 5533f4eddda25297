package lower

import (
	"fmt"
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// A model says where a container puts an element, but only the frontend knows how one is built. So
// a call that builds one element from its arguments is split in two, and one that builds many gets a
// function that does it.

// containers holds the standard classes that construct their elements, with the place of the
// element's type among their template arguments.
var containers = map[string]int{
	"std::vector": 0, "std::list": 0, "std::deque": 0, "std::optional": 0, "std::map": 1, "std::unordered_map": 1,
}

// singleInsertions holds the methods that build one element. The model of NAME_place makes room for it,
// and is given the key if the container has keys.
var singleInsertions = strings.Fields(`std::vector::push_back std::vector::emplace_back std::list::push_back std::list::emplace_back
	std::deque::push_back std::deque::emplace_back std::optional::emplace
	std::map::emplace std::map::try_emplace std::unordered_map::emplace std::unordered_map::try_emplace`)

// elementOf returns the type of a container's elements if that is a class, and no string or number.
func (u *unit) elementOf(c *class) *ctype {
	index, ok := containers[c.Name]
	if !ok || !c.system {
		return nil
	}
	if args := c.typ.clang.TemplateArgs(); index < len(args) {
		return u.classElement(u.ctype(args[index]))
	}
	return nil
}

// classElement returns t if it is a class that must be constructed, and nil for a string, a number or an incomplete type.
func (u *unit) classElement(t *ctype) *ctype {
	if t.class == nil || t.Size < 0 || model.IsText(t.Record) || model.IsNumber(t.Record) {
		return nil
	}
	return t
}

// isEntryAllocator reports whether a class is the standard allocator of a map's entries. The entries' type
// may be instantiated only when the library's bodies are parsed, so it is left out: the IR must not depend on pruning.
func isEntryAllocator(c *class, element clang.Type) bool {
	return c.Name == "std::allocator" && strings.HasPrefix(element.Canonical().Name(), "std::pair<const ")
}

// placeElement lowers a call that builds one element of a class, and returns the element's address.
func (b *builder) placeElement(c callSite) (ir.Expr, bool) {
	if c.fn == nil || !slices.Contains(singleInsertions, c.fn.Name) || b.elementOf(c.fn.owner) == nil {
		return nil, false
	}
	t, span := b.elementOf(c.fn.owner), b.span(c.node)
	var key *clang.Node
	var keyType []*ctype
	if containers[c.fn.owner.Name] > 0 {
		if !c.unused || len(c.args) == 0 || len(c.args) != len(c.params) || strings.HasSuffix(c.fn.Name, "::emplace") && len(c.args) != 2 {
			return nil, false
		}
		key, keyType, c.args, c.params = c.args[0], c.params[:1], c.args[1:], c.params[1:]
	}
	if !b.canForward(t, c) {
		return nil, false
	}
	object, objectType := b.receiver(c.object, false)
	object = b.snapshot(b.adjustAddress(object, objectType.class, c.fn.owner), c.fn.owner.typ.pointerTo(), span)
	r := b.newRegister(t.referenceTo(), span)
	b.buildForwarded(t, c, span, func() ir.Expr {
		method := b.libraryMethod(c.fn.owner.typ, strings.TrimPrefix(c.fn.Name, c.fn.owner.Name+"::")+"_place", r.typ, keyType...)
		args := []ir.Arg{b.asThis(object, c.fn.owner.typ, span)}
		if key != nil {
			args = append(args, b.argument(key, keyType[0]))
		}
		b.emitCall(method, args, r.address(), false, span)
		return r.value()
	})
	return r.value(), true
}

// elementBuilder returns the function with which a container's method builds each element, or nil
// if that takes no code. It has the new element's address and that of the one to copy or move, if any.
func (b *builder) elementBuilder(method *function, span ir.Span) *ir.Callee {
	if method.owner == nil || !method.System {
		return nil
	}
	b.reachAllocator(method.owner)
	t := b.elementOf(method.owner)
	if method.owner.Name == "std::variant" && len(method.params) == 1 && method.params[0].referent().class != method.owner {
		t = b.classElement(method.params[0].referent())
	}
	if t == nil {
		return nil
	}
	s := howElementsAreBuilt(method, t)
	if s == notSpecial || b.isTrivial(t, s) {
		return nil
	}
	t = t.class.typ
	fn := &function{params: []*ctype{t.pointerTo(), t.pointerTo()}, result: b.voidType}
	b.elementBuilders++
	fn.Callee = &ir.Callee{ID: b.privateID(fmt.Sprint("element ", b.elementBuilders)), Name: t.class.Name + "::" + t.class.ownName()}
	fn.setSignature(nil)
	fn.generate = func() *ir.Function {
		b := b.newBuilder(fn, span)
		params := b.declareParams(nil)
		b.fullExpression(func() {
			if s.takesSource() {
				b.applySpecial(s, params[0].value(), params[1].value(), t, span)
			} else {
				b.valueInitialize(params[0].value(), t, span)
			}
		})
		return b.finish(span)
	}
	b.reach(fn)
	return fn.Callee
}

func howElementsAreBuilt(method *function, element *ctype) special {
	name := strings.TrimPrefix(method.Name, method.owner.Name+"::")
	isConstructor, isMap := name == method.owner.ownName(), containers[method.owner.Name] > 0
	switch {
	case isMap && name == "operator[]":
		return defaultConstructor
	case isMap || method.owner.Name == "std::list" || method.owner.Name == "std::deque" || !isConstructor && name != "operator=" && name != "resize" && name != "assign":
		return notSpecial
	}
	how := notSpecial
	for _, param := range method.params {
		switch given := param.referent(); {
		case given.class == element.class && isRvalue(param), given.class == method.owner && isRvalue(param) && method.owner.Name == "std::optional":
			return moveConstructor
		case given.class == element.class, given.class == method.owner && !isRvalue(param), isInitializerList(given):
			return copyConstructor
		case given.Kind == ir.Int:
			how = defaultConstructor
		}
	}
	return how
}

func isRvalue(param *ctype) bool { return strings.HasSuffix(param.Name, "&&") }

// reachAllocator queues allocate and deallocate, if a vector's allocator is a class of the user's.
func (u *unit) reachAllocator(container *class) {
	if !isVector(container) {
		return
	}
	args := container.typ.clang.TemplateArgs()
	if allocator := u.ctype(args[len(args)-1]).class; allocator != nil && !allocator.system {
		for _, m := range u.methodsOf(allocator) {
			if allocates, deallocates := model.IsAllocatorMethod(u.function(m).Callee); allocates || deallocates {
				u.reach(u.function(m))
			}
		}
	}
}

// noteOperators records how a library can call the objects of the user's that it is given.
func (u *unit) noteOperators(library *function) {
	note := func(c *class) {
		if c != nil && !c.system && c.Operators == nil && c.typ.Size >= 0 {
			c.Operators = u.operatorsOf(c, 0)
		}
	}
	for _, param := range library.params {
		note(param.referent().class)
	}
	if owner := library.owner; owner != nil && owner.Name == "std::unique_ptr" {
		if args := owner.typ.clang.TemplateArgs(); len(args) == 2 {
			note(u.ctype(args[1]).class)
		}
	}
}

func (u *unit) operatorsOf(c *class, at int64) (found []ir.Operator) {
	for _, m := range u.methodsOf(c) {
		if m.Name() == "operator()" && !c.system {
			u.reach(u.function(m))
			found = append(found, ir.Operator{Callee: u.function(m).Callee, Offset: at})
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, part := range u.basesOf(c) {
		found = append(found, u.operatorsOf(part.class, at+part.offset)...)
	}
	return found
}
