package lower

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// A system header's template or inline function is lowered when the user's code calls it, along
// with all such functions that it leads to. It is all of them or none: a call that is not followed
// may do anything with its arguments, but one that is followed halfway would seem to do less.

// The bounds are in instructions. With its allocator's layers, a container's resize takes about 600.
const (
	maxSystemCall = 1_500
	maxSystemCode = 30_000 // in one unit, whether or not it is kept
)

// systemBody is what lowering a system function gave.
type systemBody struct {
	lowered *ir.Function // nil if the unit has no definition
	size    int
	callees []*function // those whose bodies are needed too
	called  []*function // all third-party functions that it calls
	// hidesEffects says that the body does more than its IR shows.
	hidesEffects bool
	// offloads says that it calls one of OpenACC's data routines.
	offloads bool
}

// systemCode is the state of lowering the system's functions.
type systemCode struct {
	pending []*function // called by the user's code, and waiting for their bodies
	called  []*function // all third-party functions that the user's code calls
	bodies  map[*function]*systemBody
	// current is the one that is being lowered, if any.
	current *systemBody
	size    int
	// missesInstance says that a function was wanted which only the standard library's bodies instantiate.
	missesInstance bool
}

// isThirdParty reports whether a name from a system header belongs to neither the standard library nor the
// compiler. Those two have models.
func isThirdParty(qualifiedName string) bool {
	return !strings.HasPrefix(qualifiedName, "std::") && !strings.HasPrefix(qualifiedName, "_")
}

// mayLowerMethods reports whether c's methods may be lowered.
func (c *class) mayLowerMethods() bool { return !c.system || isThirdParty(c.Name) }

// noteSystemInstances is noteInstantiated for the methods of third parties.
func (u *unit) noteSystemInstances() {
	for _, c := range u.systemDecls {
		if kind := c.Kind(); kind.IsFunction() && kind != clang.FunctionDecl && c.Pattern().IsValid() && isThirdParty(u.qualifiedName(c.Parent())) {
			u.noteInstantiated(c)
		}
	}
}

// reachSystem notes a call of a system function.
func (u *unit) reachSystem(fn *function) {
	called := &u.system.called
	if u.system.current != nil {
		called = &u.system.current.called
	}
	if isThirdParty(fn.Name) && !slices.Contains(*called, fn) {
		*called = append(*called, fn)
	}
	switch {
	case !isThirdParty(fn.Name) || !carriesData(fn) || fn.isDeviceIntrinsic() || u.leavesToModel(fn) || !u.hasOwnBody(fn):
	case u.system.current != nil:
		u.system.current.callees = append(u.system.current.callees, fn)
	case !fn.reached:
		fn.reached = true
		u.system.pending = append(u.system.pending, fn)
	}
}

// leavesToModel reports whether a GPU library's function has a model, which spares lowering its many layers.
func (u *unit) leavesToModel(fn *function) bool {
	return u.gpu.Dialect != ir.Plain && model.Standard().Describes(fn.Callee)
}

// carriesData reports whether a function can take or give storage, or a size.
func carriesData(fn *function) bool {
	return fn.result.Kind != ir.Void && fn.result.Kind != ir.Float || slices.ContainsFunc(fn.Params, func(t *ir.Type) bool { return !t.IsNumber() })
}

// hasOwnBody reports whether pruning keeps a function's body, and that says all that the function does.
func (u *unit) hasOwnBody(fn *function) bool {
	if c := fn.owner; c != nil && (fn.special != notSpecial || fn.IsConstructor()) {
		// The object's virtual methods are not lowered. An opaque constructor makes what they could write escape.
		if c.hasUnknownBase || u.isPolymorphic(c) && slices.ContainsFunc(fn.params, mayLeadToWrites) {
			return false
		}
		if fn.implicit || fn.inherits != "" {
			return true
		}
		if !fn.decl.IsValid() && fn.special != notSpecial {
			written, _ := u.declaredSpecial(c, fn.special)
			u.system.missesInstance = u.system.missesInstance || written.IsValid() && written.Definition().IsValid()
		}
	}
	def := fn.decl
	if !def.IsValid() || !def.IsDefinition() || hasAttribute(def, "gnu_inline") {
		return false
	}
	start, _ := def.Extent()
	saysInline := start >= 0 && start <= def.Offset() && slices.ContainsFunc(u.text.words(start, def.Offset()), func(word string) bool {
		return strings.Trim(word, "_") == "inline"
	})
	return def.Pattern().IsValid() || saysInline || def.IsInline() && def.Key() == def.Canonical().Key()
}

func mayLeadToWrites(t *ctype) bool {
	if t.Reference && t.elem.Const {
		t = t.elem
	}
	return !t.IsNumber()
}

// attachBodies gives bodies to a function and to all that it leads to, or to none of them if one hides effects
// or they are too large.
func (u *unit) attachBodies(root *function) {
	if slices.ContainsFunc(root.params, isCallable) { // The library may run it later, or on a device.
		return
	}
	needed, size := []*function{root}, 0
	for i := 0; i < len(needed); i++ {
		body := u.systemBody(needed[i])
		if size += body.size; body.hidesEffects || size > maxSystemCall {
			return
		}
		for _, callee := range body.callees {
			if !slices.Contains(needed, callee) {
				needed = append(needed, callee)
			}
		}
	}
	for _, fn := range needed {
		if lowered := u.system.bodies[fn].lowered; lowered != nil && fn.Body == nil {
			fn.Body, u.out.SystemFunctions = lowered, append(u.out.SystemFunctions, lowered)
		}
	}
}

func isCallable(t *ctype) bool {
	t = pointee(t)
	return t.Kind == ir.Func || t.class != nil && t.class.closure
}

func (u *unit) systemBody(fn *function) *systemBody {
	if body := u.system.bodies[fn]; body != nil {
		return body
	}
	body := &systemBody{hidesEffects: u.system.size > maxSystemCode || u.hadDirective(fn, align.DroppedDirective)}
	u.system.bodies[fn] = body
	if body.hidesEffects {
		return body
	}
	u.system.current = body
	body.lowered = u.lowerFunction(fn)
	u.system.current = nil
	if body.lowered != nil {
		body.examine()
		u.system.size += body.size
	}
	return body
}

// hadDirective reports whether a function holds the line that package align leaves in place of a directive.
func (u *unit) hadDirective(fn *function, line string) bool {
	if !fn.decl.IsValid() {
		return false
	}
	start, end := fn.decl.Extent()
	return start >= 0 && u.text.contains(start, end, line)
}

// examine measures the body, and looks for calls with no one target and for the library's own state.
func (body *systemBody) examine() {
	graph := body.lowered.Body
	body.size = len(graph.Blocks)
	graph.Instrs(func(instr ir.Instr) {
		body.size++
		if call, ok := instr.(*ir.Call); ok && (call.Callee == nil || call.Virtual || call.Callee.ID == ir.UnknownFunction) {
			body.hidesEffects = true
		}
	})
	graph.Exprs(func(e ir.Expr) {
		if addr, ok := e.(*ir.GlobalAddr); ok && !addr.Global.Type.IsReadOnly() {
			body.hidesEffects = true
		}
	})
}

// widenToDerived makes each argument that is the base in "struct D : Base<D>" stand for the whole D, since
// a system function casts it to that.
func (u *unit) widenToDerived(fn *function, args []ir.Arg) {
	for i, arg := range args {
		var param *ctype
		if at := i - fn.firstParam(); at < 0 && fn.owner != nil {
			param = fn.owner.typ
		} else if at >= 0 && at < len(fn.params) && fn.params[at].Reference {
			param = fn.params[at].elem
		}
		if param == nil || param.class == nil || !param.class.system || !isThirdParty(param.class.Name) || arg.Type.Elem == nil {
			continue
		}
		if derived := u.derivedArgument(param.class); derived != nil {
			wide := *arg.Type
			if wide.Elem = derived.Type; arg.Type.Elem.Const {
				wide.Elem = derived.asConst().Type
			}
			args[i].Type = &wide
		}
	}
}

// derivedArgument returns the template argument of c that starts with a c, or nil.
func (u *unit) derivedArgument(c *class) *ctype {
	for _, written := range c.typ.clang.TemplateArgs() {
		if t := u.ctype(written); t.class != nil && t.Size > c.typ.Size {
			if offset, isBase := u.offsetIn(t.class, c); isBase && offset == 0 || !isBase && t.class.hasUnknownBase {
				return t
			}
		}
	}
	return nil
}
