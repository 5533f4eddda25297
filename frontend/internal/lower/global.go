package lower

import (
	"cmp"
	"fmt"
	"slices"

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
	guard      *ir.Global
	companions int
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

// noteGlobal keeps what only one of a variable's several declarations may say.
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

// statics gathers the unit's static initialisation, one part for each variable, in the order in
// which they are reached. finishStatics puts them in the order in which they run.
type statics struct {
	builder *builder
	parts   []staticPart
	// doomed holds the variables that have a destructor.
	doomed []*global
}

type staticPart struct {
	blocks []*ir.Block
	last   *ir.Block
	// order is the offset of a dynamic initialiser, or -1 for a constant one.
	order int
}

func (u *unit) staticBuilder(name string, role ir.Role, span ir.Span) *builder {
	callee := &ir.Callee{ID: u.privateID(name), Name: name, Result: u.voidType.Type}
	b := u.newBuilder(&function{Callee: callee, result: u.voidType}, span)
	b.out.Role = role
	return b
}

func (u *unit) initializeGlobal(g *global) {
	if !u.isTrivial(g.typ, destructor) {
		u.statics.doomed = append(u.statics.doomed, g)
		// The calls are written last of all, but what they reach must be lowered before.
		u.staticBuilder("", ir.StaticFini, g.Span).destroy(&ir.GlobalAddr{Global: g.Global}, g.typ, g.Span)
	}
	init := g.def.Initializer()
	if !init.IsValid() || g.guard != nil {
		return
	}
	if u.statics.builder == nil {
		u.statics.builder = u.staticBuilder("(static initialisers)", ir.StaticInit, g.Span)
	}
	b, tree := u.statics.builder, init.Tree()
	b.graph, b.here = newGraph(), g.Span
	b.initializeStatic(g, tree)
	if len(b.blocks) == 1 && len(b.current.Instrs) == 0 {
		return
	}
	part := staticPart{last: b.block(), blocks: b.blocks, order: -1}
	if !u.isConstant(tree) {
		part.order = g.def.Offset()
	}
	u.statics.parts = append(u.statics.parts, part)
}

// initializeStatic runs a global's initialiser. A temporary that it extends is a global too.
func (b *builder) initializeStatic(g *global, init *clang.Node) {
	outer := b.static
	b.static = g
	b.initializeVariable(&ir.GlobalAddr{Global: g.Global}, g.typ, init, g.Span)
	b.static = outer
}

// companion makes a global that serves g.
func (u *unit) companion(g *global, purpose string, t *ctype) *ir.Global {
	g.companions++
	made := &ir.Global{
		ID: g.ID + ir.ID(fmt.Sprint("#", g.companions)), Name: g.Name + " (" + purpose + ")",
		Type: t.Type, Span: g.Span, Linkage: g.Linkage, Defined: true, Internal: g.Internal,
	}
	u.out.Globals = append(u.out.Globals, made)
	return made
}

// staticLocal lowers the declaration of a static or extern variable in a function.
func (b *builder) staticLocal(decl *clang.Node) {
	g := b.global(decl.Cursor)
	init := initializerOf(decl)
	if init == nil || b.isConstant(init) && b.isTrivial(g.typ, destructor) {
		return
	}
	if g.guard == nil {
		g.guard = b.companion(g, "initialised", b.intType)
	}
	guard := &ir.GlobalAddr{Global: g.guard}
	b.when(compare(ir.Eq, b.load(guard, b.intType, g.Span), constant(0)), g.Span, func() {
		b.initializeStatic(g, init)
		b.store(guard, constant(1), b.intType, g.Span)
	})
}

func (u *unit) finishStatics() {
	if parts := u.statics.parts; len(parts) > 0 {
		slices.SortStableFunc(parts, func(a, b staticPart) int { return cmp.Compare(a.order, b.order) })
		b := u.statics.builder
		b.graph = newGraph()
		for _, part := range parts {
			b.jump(part.blocks[0])
			b.blocks, b.current = append(b.blocks, part.blocks...), part.last
		}
		u.out.Functions = append(u.out.Functions, b.finish(b.out.Span))
	}
	if doomed := u.statics.doomed; len(doomed) > 0 {
		// Static locals are built later than the others, if at all, so they go first.
		slices.SortStableFunc(doomed, func(a, b *global) int {
			return cmp.Or(cmp.Compare(truth(b.guard != nil), truth(a.guard != nil)), cmp.Compare(b.def.Offset(), a.def.Offset()))
		})
		b := u.staticBuilder("(static destructors)", ir.StaticFini, doomed[0].Span)
		for _, g := range doomed {
			var built ir.Expr = constant(1)
			if g.guard != nil {
				built = compare(ir.Ne, b.load(&ir.GlobalAddr{Global: g.guard}, u.intType, g.Span), constant(0))
			}
			b.when(built, g.Span, func() { b.destroy(&ir.GlobalAddr{Global: g.Global}, g.typ, g.Span) })
		}
		u.out.Functions = append(u.out.Functions, b.finish(b.out.Span))
	}
}
