package flow

import (
	"slices"

	"omplint/internal/ir"
)

// Guard is a condition, in terms of a function's own parameters and of globals, and its outcome.
type Guard struct {
	Cond  ir.Expr
	Holds bool
}

// SharedGuards returns the tests that each call of f in the program has passed, and the constants that
// all of them pass. There are none if anything may call it in another way.
func (p *Program) SharedGuards(f *ir.Function) (shared []Guard) {
	isFirst, isOpen := true, false
	for _, caller := range p.callers[f] {
		caller.Body.Exprs(func(e ir.Expr) {
			addr, ok := e.(*ir.FuncAddr)
			isOpen = isOpen || ok && addr.Callee.ID == f.Callee.ID
		})
		calls := 0
		p.eachCall(caller.Body, nil, func(call *ir.Call, guards func() []Guard) {
			if call.Callee == nil || call.Callee.ID != f.Callee.ID && !slices.ContainsFunc(p.overriders[call.Callee.ID], func(c *ir.Callee) bool { return c.ID == f.Callee.ID }) {
				return
			}
			own := inCallee(guards(), call, f)
			if calls++; isFirst {
				shared, isFirst = own, false
			}
			shared = slices.DeleteFunc(shared, func(g Guard) bool { return !slices.ContainsFunc(own, g.equals) })
		})
		isOpen = isOpen || calls == 0
	}
	if isOpen {
		return nil
	}
	return shared
}

func (g Guard) equals(other Guard) bool { return g.Holds == other.Holds && isSame(g.Cond, other.Cond) }

// eachCall visits the calls in a graph, each with a function that finds the tests around it.
func (p *Program) eachCall(g *ir.Graph, outer func() []Guard, visit func(*ir.Call, func() []Guard)) {
	for _, b := range g.Blocks {
		guards := func() []Guard {
			if outer == nil {
				return p.Graph(g).guardsOf(b)
			}
			return append(outer(), p.Graph(g).guardsOf(b)...)
		}
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ir.Call); ok {
				visit(call, guards)
			} else if d, ok := instr.(*ir.Directive); ok && d.Body != nil {
				p.eachCall(d.Body, guards, visit)
			}
		}
	}
}

func (g *Graph) guardsOf(b *ir.Block) (guards []Guard) {
	for ; g.Dominator(b) != nil; b = g.Dominator(b) {
		if test, ok := g.Dominator(b).Exit.(*ir.Branch); ok && len(g.Blocks[b.Index].preds) == 1 && test.Then != test.Else && (b == test.Then || b == test.Else) {
			guards = append(guards, Guard{test.Cond, b == test.Then})
		}
	}
	return guards
}

// inCallee rewrites a caller's guards for the function that it calls, and leaves out those that it cannot.
func inCallee(guards []Guard, call *ir.Call, f *ir.Function) (own []Guard) {
	args := call.Args[:min(len(call.Args), len(f.Params))]
	param := func(i int) ir.Expr { return &ir.Load{Addr: &ir.LocalAddr{Local: f.Params[i]}, Type: f.Params[i].Type} }
	var rewrite func(ir.Expr) ir.Expr
	rewrite = func(e ir.Expr) ir.Expr {
		if _, isConst := e.(*ir.Const); isConst {
			return e
		}
		if i := slices.IndexFunc(args, func(arg ir.Arg) bool { return isSame(arg.Value, e) }); i >= 0 {
			return param(i)
		}
		switch e := e.(type) {
		case *ir.GlobalAddr:
			return e
		case *ir.Load:
			if addr := rewrite(e.Addr); addr != nil {
				return &ir.Load{Addr: addr, Type: e.Type, Span: e.Span}
			}
		case *ir.Member:
			if member := *e; rewrite(e.Base) != nil {
				member.Base = rewrite(e.Base)
				return &member
			}
		case *ir.Binary:
			if x, y := rewrite(e.X), rewrite(e.Y); x != nil && y != nil && !e.Float {
				return &ir.Binary{Op: e.Op, X: x, Y: y}
			}
		}
		return nil
	}
	for _, g := range guards {
		if cond := rewrite(g.Cond); cond != nil {
			own = append(own, Guard{cond, g.Holds})
		}
	}
	for i, arg := range args {
		if constant, ok := arg.Value.(*ir.Const); ok && f.Params[i].Type.Kind == ir.Int {
			own = append(own, Guard{&ir.Binary{Op: ir.Eq, X: param(i), Y: constant}, true})
		}
	}
	return own
}

// isSame reports whether two expressions, of the kinds that a guard may have, are written alike.
func isSame(a, b ir.Expr) bool {
	switch a := a.(type) {
	case *ir.Const:
		b, ok := b.(*ir.Const)
		return ok && a.Value == b.Value
	case *ir.LocalAddr:
		b, ok := b.(*ir.LocalAddr)
		return ok && a.Local == b.Local
	case *ir.GlobalAddr:
		b, ok := b.(*ir.GlobalAddr)
		return ok && a.Global.ID == b.Global.ID
	case *ir.Load:
		b, ok := b.(*ir.Load)
		return ok && isSame(a.Addr, b.Addr)
	case *ir.Member:
		b, ok := b.(*ir.Member)
		return ok && a.Offset == b.Offset && isSame(a.Base, b.Base)
	case *ir.Binary:
		b, ok := b.(*ir.Binary)
		return ok && a.Op == b.Op && isSame(a.X, b.X) && isSame(a.Y, b.Y)
	}
	return false
}
