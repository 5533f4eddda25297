package lower

import (
	"cmp"
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// statics gathers the unit's static initialisation, one part for each variable, in the order in
// which they are reached. finishStatics puts them in the order in which they run.
type statics struct {
	builder *builder
	parts   []staticPart
	// withDestructor holds the variables that have a destructor.
	withDestructor []*global
}

// staticPart is the code that initialises one variable.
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
		u.statics.withDestructor = append(u.statics.withDestructor, g)
		// finishStatics writes the real calls when the queues are empty. This discarded one queues the destructors.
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

// staticLocal lowers the declaration of a static or extern variable in a function.
func (b *builder) staticLocal(decl *clang.Node) {
	g := b.global(decl.Cursor)
	init := initializerOf(decl)
	if init == nil || b.isConstant(init) && b.isTrivial(g.typ, destructor) {
		return
	}
	if g.guard == nil {
		g.guard = b.helperGlobal(g, "initialised", b.intType)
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
	if doomed := u.statics.withDestructor; len(doomed) > 0 {
		// Static locals are built later than the others, if at all, so they go first.
		slices.SortStableFunc(doomed, func(a, b *global) int {
			return cmp.Or(cmp.Compare(oneIf(b.guard != nil), oneIf(a.guard != nil)), cmp.Compare(b.def.Offset(), a.def.Offset()))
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

// isConstant reports whether an initialiser needs no code to run.
func (u *unit) isConstant(init *clang.Node) bool {
	return !u.src.CPlusPlus || nil == init.Find(func(part *clang.Node) bool {
		switch part.Kind() {
		case clang.CallExpr:
			if decl := part.Referenced(); decl.Kind() == clang.Constructor {
				fn := u.function(decl)
				return !fn.implicit || !u.isTrivial(fn.owner.typ, fn.special)
			}
			return !u.mayFold(part) || u.evaluate(part) == nil
		case clang.DeclRefExpr:
			decl := part.Referenced()
			if decl.Kind() != clang.VarDecl && decl.Kind() != clang.ParmDecl || u.namedConstant(part) != nil {
				return false
			}
			return !decl.HasStaticStorage() || !u.typeOf(part).isArray()
		case clang.MemberRefExpr, clang.ThisExpr, clang.LambdaExpr, clang.NewExpr, clang.StmtExpr:
			return true
		default:
			return false
		}
	})
}
