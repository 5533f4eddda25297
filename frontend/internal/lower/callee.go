package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// function is a function that the unit may call or define.
type function struct {
	*ir.Callee
	decl   clang.Cursor // not valid if libclang does not show the function
	params []*ctype     // without "this"
	result *ctype
	owner  *class
	// special is set where the function is one of owner's special members.
	special special
	// implicit marks a special member that the compiler writes, and so lowering must too.
	implicit bool
	// emptyPattern is the template's destructor, if its body is empty and Clang has not instantiated it.
	emptyPattern clang.Cursor
	// generate writes the body of a function that has no source text, such as a thunk.
	generate func() *ir.Function
	// inherits is the name of the base that declares an inherited constructor.
	inherits string

	// hasUnknownDeviceVariant says that devices run another function, which the unit does not declare.
	hasUnknownDeviceVariant bool

	noReturn, virtual bool
	reached           bool
}

// firstParam returns the index in Callee.Params of the first parameter that is written.
func (fn *function) firstParam() int { return len(fn.Params) - len(fn.params) }

// reach queues fn, which may be nil, to be lowered if the user's files define it.
func (u *unit) reach(fn *function) {
	if fn != nil && !fn.reached && !fn.System {
		fn.reached = true
		u.pendingFunctions = append(u.pendingFunctions, fn)
	}
}

// reachCalled is reach for a function that is called with some arguments.
func (u *unit) reachCalled(fn *function, args []ir.Arg) {
	if u.reach(fn); !fn.System {
		return
	}
	if !fn.decl.IsValid() {
		u.callsWithoutDecl[fn] = true
	}
	u.reachSystem(fn)
	u.widenToDerived(fn, args)
}

// function returns the one function that all declarations of it share.
func (u *unit) function(decl clang.Cursor) *function {
	if fn := u.functions[decl.Key()]; fn != nil {
		return fn
	}
	first := decl.Canonical()
	fn := u.functions[first.Key()]
	if fn == nil {
		fn = u.declare(decl, first)
		u.functions[first.Key()] = fn
	}
	u.functions[decl.Key()] = fn
	return fn
}

func (u *unit) declare(decl, first clang.Cursor) *function {
	home := first
	if def := decl.Definition(); def.IsValid() {
		decl, home = def, def
	}
	signature := decl.Type().Canonical()
	fn := &function{decl: decl, result: u.ctype(signature.Result())}
	fn.Callee = &ir.Callee{Name: u.qualifiedName(decl), Space: u.executionSpace(decl), System: u.isSystem(home), Header: u.headerOf(first)}
	if fn.Space == ir.DeviceFunction { // It may overload a function of the host's that has the same USR.
		fn.ID = u.idOf(decl, "#device")
	} else {
		fn.ID = u.id(decl)
	}
	if name, ok := strings.CutPrefix(fn.Name, "__builtin_"); ok {
		fn.Name, fn.System = name, true
	}
	// Clang declares a device's builtin, such as __syncthreads, where it is first used: the declaration is only the name.
	if u.gpu.Dialect != ir.Plain && strings.HasPrefix(fn.Name, "__") && decl.Kind() == clang.FunctionDecl {
		start, _ := home.Extent()
		fn.System = fn.System || start == home.Offset()
	}
	for _, param := range signature.Params() {
		fn.params = append(fn.params, u.ctype(param))
	}
	var this *ctype
	if decl.Kind() != clang.FunctionDecl && !decl.IsStatic() {
		this = u.ctype(decl.Parent().Type())
		fn.owner, fn.virtual = this.class, decl.IsVirtual()
		if decl.IsConst() {
			this = this.asConst()
		}
		if fn.owner != nil {
			fn.special, fn.inherits = u.classify(decl), u.inheritedName(decl)
			fn.implicit = fn.special != notSpecial && first.IsDefaulted()
		}
	}
	fn.setSignature(this)
	fn.noReturn = fn.result.Kind == ir.Void && isNoReturn(decl, signature, fn.params)
	return fn
}

// setSignature completes fn's Callee, as a method of this if that is not nil.
func (fn *function) setSignature(this *ctype) {
	fn.Result = fn.result.Type
	if this != nil {
		fn.Method, fn.Params = true, []*ir.Type{this.pointerTo().Type}
	}
	for _, param := range fn.params {
		fn.Params = append(fn.Params, param.Type)
	}
}

func isNoReturn(decl clang.Cursor, signature clang.Type, params []*ctype) bool {
	const attribute = "((noreturn))"
	n := strings.Count(signature.Name(), attribute)
	for _, param := range params {
		n -= strings.Count(param.Name, attribute)
	}
	return n > 0 || hasAttribute(decl, "noreturn", "Noreturn") || hasAttribute(decl.Canonical(), "noreturn", "Noreturn")
}

func hasAttribute(decl clang.Cursor, names ...string) bool {
	return slices.ContainsFunc(decl.Attributes(), func(name string) bool { return slices.Contains(names, strings.Trim(name, "_")) })
}
