package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// access is what system templates can do with objects of a type.
type access uint8

const (
	destroyAccess access = 1 << iota
	invokeAccess
	otherAccess
	fullAccess = destroyAccess | invokeAccess | otherAccess
)

// exposure holds the user's classes that system templates can use, such as the elements and the allocator
// of a container, or the comparison of a sort. The search in instances.go starts from them.
type exposure struct {
	*unit
	access map[*class]access
	seen   map[clang.Key]bool
	// queue holds the user's classes, again each time that their access grows.
	queue []*class
}

// findExposure looks at all of the user's code, since code that is not lowered instantiates templates too.
func (u *unit) findExposure() *exposure {
	h := &exposure{unit: u, access: map[*class]access{}, seen: map[clang.Key]bool{}}
	for fn := range u.callsWithoutDecl {
		h.noteObject(fn.owner)
	}
	for _, fn := range u.functions {
		h.noteCall(fn.decl)
	}
	for _, decl := range u.decls {
		fn := u.functions[decl.Key()]
		if kind := decl.Kind(); kind == clang.VarDecl || kind == clang.FieldDecl || kind.IsFunction() && (fn == nil || !fn.reached) {
			h.noteCode(decl)
		}
	}
	return h
}

func (h *exposure) noteCode(decl clang.Cursor) {
	if kind := decl.Kind(); (kind == clang.Constructor || kind == clang.Destructor) && decl.IsDefinition() {
		h.noteObject(h.classOf(decl.Parent()))
	}
	decl.Tree().Walk(func(n *clang.Node) {
		if n.Kind() == clang.CallExpr {
			h.noteCall(n.Referenced())
			if isTemporary := n.Referenced().Type().Result().Canonical().Kind() == clang.Record; isTemporary {
				h.noteObject(h.typeOf(n).class)
			}
		} else if n.Kind() == clang.DeleteExpr && len(n.Kids) > 0 {
			h.noteObject(h.typeOf(n.Kids[0]).pointedClass())
		}
	})
}

func (h *exposure) noteCall(callee clang.Cursor) {
	if !callee.Kind().IsFunction() || !h.isFirstVisit(callee) || !h.isSystem(callee) && !callee.IsDefaulted() {
		return
	}
	owner, name := h.classOf(callee.Parent()), h.qualifiedName(callee)
	if slices.Contains(touchNoMembers, name) || owner != nil && isSmartPointer(owner) && callee.Kind() == clang.ConversionFunction {
		return
	}
	h.noteObject(owner)
	isTemplate := callee.Pattern().Kind() == clang.FunctionTemplate
	if def := callee.Definition(); def.IsValid() || callee.IsDefaulted() {
		if isTemplate { // pruning has kept the body, or stood in for it
			h.noteCode(def)
		}
		return
	}
	if owner != nil && isVector(owner) {
		h.exposeClass(owner, fullAccess)
	}
	if !isTemplate {
		return
	}
	types := slices.Concat(callee.Type().Canonical().Params(), callee.TemplateArgs())
	h.noteFunctors(types)
	for _, written := range types {
		if t := h.ctype(written); owner != nil && isSmartPointer(owner) && t.referent().Kind == ir.Pointer {
			h.expose(t, destroyAccess)
		} else {
			h.expose(t, fullAccess)
		}
	}
}

// touchNoMembers holds the standard functions that use no member of the user's classes.
var touchNoMembers = strings.Fields(`std::move std::forward std::move_if_noexcept std::as_const std::addressof std::__addressof
	std::ref std::cref std::reference_wrapper::reference_wrapper std::vector::get_allocator std::vector::operator[] std::vector::at
	std::vector::size std::vector::empty std::vector::capacity std::vector::data std::vector::front std::vector::back
	std::vector::begin std::vector::end std::vector::cbegin std::vector::cend
	std::unique_ptr::get std::unique_ptr::operator* std::unique_ptr::operator-> std::unique_ptr::operator[] std::unique_ptr::release
	std::__shared_ptr::get std::__shared_ptr_access::operator* std::__shared_ptr_access::operator->
	__gnu_cxx::operator== __gnu_cxx::operator!= __gnu_cxx::operator< __gnu_cxx::operator-`)

// noteObject finds the instances of system templates within an object of c, which may be nil.
func (h *exposure) noteObject(c *class) {
	switch {
	case c == nil || !h.isFirstVisit(c.decl):
	case isVector(c):
		h.noteVector(c)
	case !c.system:
		for _, part := range h.partClasses(c) {
			h.noteObject(part)
		}
	case !strings.HasPrefix(c.ownName(), "_"): // a helper such as _Vector_base is covered by the class that it serves
		h.exposeClass(c, fullAccess)
	}
}

func isVector(c *class) bool { return c.system && c.Name == "std::vector" }

// noteVector notes the uses that the short bodies in prune/standin.go leave out.
func (h *exposure) noteVector(c *class) {
	args := c.typ.clang.TemplateArgs()
	element, allocator := h.ctype(args[0]), h.ctype(args[len(args)-1])
	h.noteObject(element.class)
	h.expose(allocator, fullAccess)
	if allocator.Size > 1 { // Vectors whose allocators may differ move their elements one by one.
		h.exposeClass(c, fullAccess)
	}
}

func (h *exposure) isFirstVisit(decl clang.Cursor) bool {
	seen := h.seen[decl.Key()]
	h.seen[decl.Key()] = true
	return !seen
}

// partClasses returns the classes of c's bases and fields.
func (u *unit) partClasses(c *class) []*class {
	var parts []*class
	for _, b := range u.basesOf(c) {
		parts = append(parts, b.class)
	}
	if c.typ.Size >= 0 {
		for _, f := range u.fieldsOf(c) {
			if part := f.typ.innermost().class; part != nil {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// expose records what system templates can do with a type, or with what it points to.
func (h *exposure) expose(t *ctype, can access) {
	if c := pointee(t).class; c != nil {
		h.exposeClass(c, can)
	}
}

// pointee returns what is at the end of any pointers, references and arrays.
func pointee(t *ctype) *ctype {
	for t.elem != nil {
		t = t.elem
	}
	return t
}

func (h *exposure) exposeClass(c *class, can access) {
	if can&^h.access[c] == 0 {
		return
	}
	h.access[c] |= can
	if c.system {
		h.exposeArguments(c, can)
		return
	}
	h.queue = append(h.queue, c)
	if can&otherAccess == 0 && h.isProvided(c, destructor) && !h.emptyDestructorOf(c).IsValid() {
		can &^= destroyAccess // the user's destructor has instantiated those of the parts
	}
	for _, part := range h.partClasses(c) {
		h.exposeClass(part, can)
	}
}

// isSmartPointer recognises the smart pointers and their helper classes. All they can do to the pointee is destroy it.
func isSmartPointer(c *class) bool {
	return slices.ContainsFunc([]string{
		"std::unique_ptr", "std::__uniq_ptr", "std::default_delete", "std::shared_ptr", "std::__shared_ptr", "std::weak_ptr", "std::__weak_ptr",
	}, func(start string) bool { return strings.HasPrefix(c.Name, start) })
}

func (h *exposure) exposeArguments(c *class, can access) {
	h.noteFunctors(c.typ.clang.TemplateArgs())
	isIterator := strings.HasSuffix(c.Name, "iterator")
	for i, arg := range c.typ.clang.TemplateArgs() {
		switch t := h.ctype(arg); {
		case c.Name == "std::allocator": // its container decides what is done with the element
		case c.Name == "std::shared_ptr", c.Name == "std::weak_ptr": // the deleter is chosen where a raw pointer is adopted
		case i == 0 && isSmartPointer(c):
			h.expose(t, can&destroyAccess)
		case c.Name == "std::reference_wrapper":
			h.expose(t, can&invokeAccess)
		case t.Kind == ir.Func: // as in std::function, which passes the arguments on
			for _, part := range append(t.clang.Params(), t.clang.Result()) {
				if passed := h.ctype(part); passed.class != nil {
					h.expose(passed, can)
				}
			}
		case t.Kind == ir.Pointer && !t.Reference && !isIterator: // a container of pointers does not follow them
		default:
			h.expose(t, can)
		}
	}
}

// noteFunctors takes the types of one container or call. The library does not follow the pointers
// among them, smart or not, but a functor whose call operator is a template may.
func (h *exposure) noteFunctors(types []clang.Type) {
	isGeneric := func(t clang.Type) bool {
		c := h.ctype(t).referent().class
		return c != nil && !c.system && slices.ContainsFunc(h.writtenMembers(c), func(member clang.Cursor) bool {
			return member.Kind() == clang.FunctionTemplate && member.Name() == "operator()"
		})
	}
	if len(types) > 1 && slices.ContainsFunc(types[1:], isGeneric) { // the first is the element or the iterator
		h.exposeThroughPointers(types)
	}
}

func (h *exposure) exposeThroughPointers(types []clang.Type) {
	for _, written := range types {
		if c := pointee(h.ctype(written)).class; c != nil && c.system {
			h.exposeThroughPointers(c.typ.clang.TemplateArgs())
		} else if c != nil {
			h.exposeClass(c, fullAccess)
		}
	}
}
