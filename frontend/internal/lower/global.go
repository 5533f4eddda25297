package lower

import (
	"fmt"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// global is a variable of static storage.
type global struct {
	*ir.Global // nil until the variable is mentioned
	typ        *ctype
	// def is the definition, a tentative one if there is no other; it is not valid if there is none.
	def      clang.Cursor
	onDevice bool
	// guard is set once the dynamic initialiser of a static local has run.
	guard   *ir.Global
	helpers int
}

func (u *unit) globalEntry(decl clang.Cursor) *global {
	if g := u.globals[decl.Key()]; g != nil {
		return g
	}
	first := decl.Canonical().Key()
	if u.globals[first] == nil {
		u.globals[first] = &global{}
	}
	u.globals[decl.Key()] = u.globals[first]
	return u.globals[first]
}

// noteGlobal records what only one of a variable's declarations may show: declare target, or a tentative definition.
func (u *unit) noteGlobal(decl clang.Cursor) {
	g := u.globalEntry(decl)
	g.onDevice = g.onDevice || u.src.OnDevice(decl.Offset())
	if !u.src.CPlusPlus && !decl.IsExtern() {
		g.def = decl
	}
}

// rootGlobal lowers a variable that other units may use or whose initialiser may do something.
func (u *unit) rootGlobal(decl clang.Cursor) {
	g := u.globalEntry(decl)
	if !g.onDevice && !g.def.IsValid() && !decl.IsDefinition() {
		return
	}
	if t := u.ctype(decl.Type()); g.onDevice || !t.Const || decl.IsExternal() && !t.IsScalar() ||
		u.nameSpan(decl).File == u.src.Path || !u.isTrivial(t, destructor) {
		u.global(decl)
	}
}

func (u *unit) global(decl clang.Cursor) *global {
	g := u.globalEntry(decl)
	if g.Global != nil {
		return g
	}
	if def := decl.Definition(); def.IsValid() {
		g.def = def
	} else if decl.Initializer().IsValid() {
		g.def = decl
	}
	if g.def.IsValid() {
		decl = g.def
	}
	g.typ = u.ctype(decl.Type())
	g.Global = &ir.Global{ID: u.id(decl), Name: decl.Name(), Type: g.typ.Type, Span: u.nameSpan(decl), Header: u.headerOf(decl.Canonical())}
	g.Defined = g.def.IsValid() && !u.isSystem(decl)
	g.Space = u.memorySpace(decl)
	g.Internal = u.isPrivate(g.ID)
	if g.onDevice || u.src.OnDevice(decl.Offset()) {
		g.Linkage = ir.DeclareTarget
	}
	u.out.Globals = append(u.out.Globals, g.Global)
	if g.Defined {
		u.pendingGlobals = append(u.pendingGlobals, g)
	}
	return g
}

// helperGlobal makes a hidden global for g, such as its guard or a temporary that it keeps alive.
func (u *unit) helperGlobal(g *global, purpose string, t *ctype) *ir.Global {
	g.helpers++
	made := &ir.Global{
		ID: g.ID + ir.ID(fmt.Sprint("#", g.helpers)), Name: g.Name + " (" + purpose + ")",
		Type: t.Type, Span: g.Span, Linkage: g.Linkage, Defined: true, Internal: g.Internal,
	}
	u.out.Globals = append(u.out.Globals, made)
	return made
}
