package exec

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// tripCount evaluates the loop's test for an arbitrary pass and solves it for the pass's number. It
// returns nil if it cannot.
func (r *loopRun) tripCount(entry *machine.State) sym.Value {
	header := r.loop.Header
	inside, tests := loopTest(r.graph, r.loop.Loop)
	if !tests || len(r.loop.Inductions) == 0 || r.Flow.BlockTraits(header)&(flow.Offloads|flow.Waits) != 0 {
		return nil
	}
	defer r.Restore(r.Scope)
	r.Quiet, r.Context = true, r.Pass(header, -1)
	s, counter := entry.Fork(), r.NewAtom(sym.Counter, sym.Varying)
	r.enterAnyPass(s, counter)
	states := r.runInstrs(header, s, func(*ir.Call, *machine.State) {})
	if len(states) != 1 {
		return nil
	}
	margin, exact := r.margin(states[0], header.Exit.(*ir.Branch).Cond, inside)
	if margin == nil {
		return nil
	}
	factor, room, ok := margin.Linear(counter)
	ofThisLoop := func(a *sym.Atom) bool {
		return a.ID >= counter.ID && a.Flags&sym.Varying != 0 && a.Kind != sym.Operation && a.Kind != sym.Choice && a.Kind != sym.Test
	}
	if !ok || factor == r.Zero || room.Mentions(ofThisLoop) || factor.Mentions(ofThisLoop) || room.Base() != nil {
		return nil
	}
	if !exact && room.HasUnit() {
		r.bound = func(pass *sym.Atom) sym.Value { return sym.Compare(ir.Ge, room.Add(factor.Mul(pass.Value)), r.Zero) }
	}
	var trips sym.Value
	switch step := factor.Times(-1); {
	case exact:
		if trips, ok = room.Exact(step); !ok {
			return nil
		}
	case entry.Facts.Decide(sym.Compare(ir.Lt, room, r.Zero)) == sym.Yes:
		return r.Zero
	case !entry.Facts.AtMost(r.Zero, step):
		return nil
	default:
		trips = room.Div(step).Plus(1)
	}
	entry.NoteLength(trips)
	return trips
}

// margin returns d such that the loop goes on while d >= 0 or, if exact, while d != 0.
func (r *loopRun) margin(s *machine.State, test ir.Expr, inside bool) (d sym.Value, exact bool) {
	// The operands are taken as written where possible, since a comparison with a choice splits up.
	if compare, ok := test.(*ir.Binary); ok && inside && !compare.Float && compare.Op >= ir.Lt {
		d = r.Eval(s, compare.Y).Sub(r.Eval(s, compare.X))
		if compare.Op >= ir.Gt {
			d = d.Times(-1)
		}
		if compare.Op == ir.Lt || compare.Op == ir.Gt {
			d = d.Plus(-1)
		}
		return d, false
	}
	cond := sym.Truth(r.Eval(s, test))
	if !inside {
		cond = sym.Not(cond)
	}
	if d = sym.Disequality(cond); d != nil {
		return d, true
	}
	return sym.Inequality(cond), false
}
