package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Clang instantiates a function of the user's templates only where some body uses it, and pruning
// removes the bodies of the standard library. So with
//
//	template <class T> struct Cell { Cell() { offload(); } };
//	std::vector<Cell<double>> cells(3);
//
// the pruned text has no Cell<double>::Cell. A search starts from the members that the library can
// call on the classes that are exposed to it, and follows names through the templates that have no
// instance. It errs on the side of finding one, which only costs time.

// The names that the standard library calls on the user's types, beside special members and
// operators: those of allocators, containers, locks, generators, traits and formatters.
var (
	libraryMembers = strings.Fields(`allocate allocate_at_least deallocate construct destroy max_size select_on_container_copy_construction
		pointer_to to_address begin end rbegin rend size data empty front back swap get insert emplace emplace_back push_back push_front
		pop_back pop_front lock unlock try_lock try_lock_for try_lock_until lock_shared unlock_shared try_lock_shared min max generate
		now assign eq lt compare length find move copy parse format`)
	libraryFunctions = strings.Fields("swap iter_swap iter_move begin end rbegin rend size get make_error_code make_error_condition")
)

// A candidate is a declaration that the search has yet to find a use of.
type candidate struct {
	decl  clang.Cursor
	owner *class // nil unless it is a member of a known class
	// generic says that it stands in a class template.
	generic bool
}

// A candidate waits for a name to be mentioned. With one of these prefixes it waits for the name of a
// member after "." or "->", or for an instance of the class template of that name.
const (
	afterDot   = "."
	instanceOf = "<>"
)

type instanceSearch struct {
	*exposure
	mentioned map[string]bool
	waiting   map[string][]candidate
	work      []candidate
	opened    map[clang.Key]access
	found     bool
}

// mayMissInstance reports whether the bodies of system templates may instantiate a function that would be lowered.
func (u *unit) mayMissInstance() bool {
	s := &instanceSearch{exposure: u.findExposure(), mentioned: map[string]bool{}, waiting: map[string][]candidate{}, opened: map[clang.Key]access{}}
	if len(s.queue) == 0 {
		return false
	}
	s.offerTopLevel()
	for !s.found {
		switch {
		case len(s.queue) > 0:
			s.openClass(pop(&s.queue))
		case len(s.work) > 0:
			s.visit(pop(&s.work))
		default:
			return false
		}
	}
	return true
}

func (s *instanceSearch) offerTopLevel() {
	for _, decl := range s.decls {
		switch kind := decl.Kind(); {
		case kind == clang.Namespace, kind == clang.LinkageSpec, kind.IsFunction() && decl.Pattern().IsValid():
		case kind == clang.FunctionTemplate && !decl.Parent().Kind().IsRecord():
			if name := decl.Name(); isOperator(name) || slices.Contains(libraryFunctions, name) {
				s.offerByOperands(decl)
			}
			s.offer(candidate{decl: decl}, false)
		case kind == clang.FieldDecl, kind == clang.Method && !decl.IsStatic():
			s.await(afterDot+decl.Name(), candidate{decl: decl})
		case kind == clang.PartialSpecialization: // such as one of std::hash
			s.offer(candidate{decl: decl}, s.isSystem(decl.Pattern()))
		default:
			s.offer(candidate{decl: decl}, false)
		}
	}
}

// offerByOperands has a function wait for an instance of a class template that it takes, if it takes any.
func (s *instanceSearch) offerByOperands(function clang.Cursor) {
	waits := false
	for _, param := range function.Type().Canonical().Params() {
		if template := param.NonReference().Declaration(); template.Kind() == clang.ClassTemplate && !s.isSystem(template) {
			waits = true
			s.await(instanceOf+template.Name(), candidate{decl: function})
		}
	}
	if !waits {
		s.work = append(s.work, candidate{decl: function})
	}
}

func isOperator(name string) bool {
	symbol, ok := strings.CutPrefix(name, "operator")
	return ok && symbol != "" && !isWordByte(symbol[0])
}

// offer has a declaration visited at once if it is used without being named, and else when its name turns up.
func (s *instanceSearch) offer(c candidate, implicit bool) {
	if implicit {
		s.work = append(s.work, c)
	} else {
		s.await(c.decl.Name(), c)
	}
}

func (s *instanceSearch) await(name string, c candidate) {
	if s.mentioned[name] {
		s.work = append(s.work, c)
	} else {
		s.waiting[name] = append(s.waiting[name], c)
	}
}

func (s *instanceSearch) openClass(c *class) {
	can, key := s.access[c], c.decl.Key()
	if can&^s.opened[key] == 0 {
		return
	}
	if s.opened[key] = can; can == fullAccess {
		s.mention(instanceOf + c.ownName())
	}
	for outer := s.classOf(c.decl.Parent()); outer != nil; outer = s.classOf(outer.decl.Parent()) {
		for _, member := range s.writtenMembers(outer) { // which c's members can name
			if !s.hasInstance(outer, member) {
				s.offer(candidate{member, outer, inTemplate(member)}, false)
			}
		}
	}
	if c.typ.Size < 0 { // which specialisation applies is not known
		s.mention(c.ownName())
		return
	}
	for _, member := range s.writtenMembers(c) {
		if allows(can, member) && !s.hasInstance(c, member) {
			s.offerMember(candidate{member, c, inTemplate(member)})
		}
	}
}

func allows(can access, member clang.Cursor) bool {
	switch {
	case can&otherAccess != 0:
		return true
	case member.Kind() == clang.Destructor:
		return can&destroyAccess != 0
	}
	return can&invokeAccess != 0 && member.Name() == "operator()"
}

// hasInstance reports whether a member of c's template is instantiated in the only way that it can be.
func (s *instanceSearch) hasInstance(c *class, member clang.Cursor) bool {
	return member.Kind().IsFunction() && slices.ContainsFunc(s.instantiated[c.decl.Canonical().Key()], func(method clang.Cursor) bool {
		return method.Pattern().Canonical().Key() == member.Canonical().Key()
	})
}

func (s *instanceSearch) offerMember(c candidate) {
	member, owner := c.decl, c.owner
	switch kind := member.Kind(); {
	case kind == clang.FriendDecl:
		for _, friend := range member.Children() {
			if friend.IsDefinition() {
				s.offerMember(candidate{friend, owner, c.generic})
			}
		}
	case kind == clang.BaseSpecifier:
		if owner == nil || owner.hasUnknownBase {
			s.read(member, "")
		}
	case kind.IsFunction(), kind == clang.FunctionTemplate:
		name := member.Name()
		isSpecial := kind == clang.Destructor || kind == clang.ConversionFunction || strings.HasPrefix(name+"<", member.Parent().Name()+"<")
		s.offer(c, isSpecial || isOperator(name) || member.IsVirtual() ||
			slices.Contains(libraryMembers, name) || slices.Contains(libraryFunctions, name))
	case kind == clang.FieldDecl:
		if init := lastExpression(member); init.IsValid() {
			s.work = append(s.work, candidate{init, owner, c.generic})
		}
		s.offer(c, owner == nil)
	default:
		s.offer(c, false)
	}
}

func (s *instanceSearch) visit(c candidate) {
	switch kind := c.decl.Kind(); {
	case kind == clang.ClassTemplate, kind == clang.PartialSpecialization, kind.IsRecord() && c.generic:
		if def := c.decl.Definition(); def.IsValid() && s.opened[def.Key()] == 0 {
			s.opened[def.Key()] = fullAccess
			s.mention(instanceOf + def.Name())
			for _, member := range def.Children() {
				s.offerMember(candidate{member, nil, true})
			}
		}
	case kind == clang.FunctionTemplate, kind.IsFunction() && c.generic:
		s.visitTemplate(c)
	case kind.IsFunction(): // Its body is instantiated already, but a default argument is only where it is used.
		s.expose(s.ctype(c.decl.Type().Result()), fullAccess)
		for _, param := range c.decl.Arguments() {
			s.read(param.Initializer(), "")
		}
	case kind.IsRecord(), (kind == clang.FieldDecl || kind == clang.VarDecl || kind == clang.TypedefDecl || kind == clang.TypeAliasDecl) && !c.generic:
		s.expose(s.ctype(c.decl.Type()), fullAccess)
	default:
		s.found = s.holdsDirective(c.decl)
		s.read(c.decl, "")
		if kind == clang.VarDecl {
			s.read(c.decl.Definition(), "")
		}
	}
}

func (s *instanceSearch) visitTemplate(c candidate) {
	def := c.decl.Definition()
	if !def.IsValid() || def.IsDefaulted() || def.Kind() == clang.Destructor && c.owner != nil && s.emptyDestructorOf(c.owner).IsValid() {
		return
	}
	// Lowering reaches the destructor of an element and the call operator of a closure, if the IR has the class.
	if s.isRootText(def) || c.owner != nil && c.owner.complete && (def.Kind() == clang.Destructor || c.owner.closure) {
		s.found = true
		return
	}
	self := def.Parent().Name()
	s.readText(def.Type().Result().Name(), self)
	isEmpty := true
	for _, child := range slices.Concat(c.decl.Children(), def.Children()) {
		if kind := child.Kind(); kind == clang.ParmDecl {
			s.read(lastExpression(child), self)
		} else if kind.IsExpr() || kind.IsStmt() {
			s.read(child, self)
			isEmpty = isEmpty && len(child.Children()) == 0
		}
	}
	if c.owner != nil && !isEmpty { // The body may use the class's template arguments.
		for _, arg := range c.owner.typ.clang.TemplateArgs() {
			s.expose(s.ctype(arg), fullAccess)
		}
	}
}

func (s *instanceSearch) read(c clang.Cursor, self string) {
	if c.IsValid() {
		if start, end := c.Extent(); start >= 0 {
			s.readText(string(s.text[start:end]), self)
		}
	}
}

// readText mentions the names in a text. It skips self, the enclosing class, unless template arguments follow.
func (s *instanceSearch) readText(code, self string) {
	previous := ""
	for scanner := (lex.Scanner{Text: code}); scanner.Next(); previous = scanner.Word() {
		word := scanner.Word()
		if scanner.Kind != lex.Identifier || word == self && !strings.HasPrefix(strings.TrimSpace(code[scanner.End:]), "<") {
			continue
		}
		if s.mention(word); previous == "." || previous == "->" {
			s.mention(afterDot + word)
		}
	}
}

func (s *instanceSearch) mention(word string) {
	if !s.mentioned[word] {
		s.mentioned[word] = true
		s.work = append(s.work, s.waiting[word]...)
	}
}

// missesElementSize reports whether a library call works on elements whose class only the
// library's bodies would instantiate. Its model needs their size.
func (u *unit) missesElementSize() bool {
	lacksSize := func(t *ctype) bool {
		return t.class != nil && t.Size < 0 && t.class.decl.Pattern().Definition().IsValid()
	}
	isIterator := func(t *ctype) bool { return t.Kind == ir.Pointer && !t.Reference && lacksSize(t.elem) }
	for _, fn := range u.functions {
		switch {
		case !fn.System:
		case fn.owner == nil:
			if slices.ContainsFunc(fn.params, isIterator) && fn.decl.Pattern().IsValid() && !fn.decl.Definition().IsValid() {
				return true
			}
		case isContiguous(fn.owner) && lacksSize(u.ctype(fn.owner.typ.clang.TemplateArgs()[0])):
			return true
		}
	}
	return false
}
