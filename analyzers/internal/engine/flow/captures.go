package flow

import (
	"omplint/internal/ir"
)

// Captures returns the address, a LocalAddr or a GlobalAddr, of each variable from outside that a
// directive's body mentions, or that some more expressions do. Those must be the same in each call.
func (p *Program) Captures(body *ir.Graph, more []ir.Expr) []ir.Expr {
	captures, ok := p.captures[body]
	if ok {
		return captures
	}
	seenLocals, seenGlobals := map[*ir.Local]bool{}, map[ir.ID]bool{}
	body.Instrs(func(instr ir.Instr) {
		if begin, ok := instr.(*ir.Begin); ok {
			seenLocals[begin.Local] = true
		}
	})
	note := func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.LocalAddr:
			if !seenLocals[e.Local] && !e.Local.Register {
				seenLocals[e.Local], captures = true, append(captures, e)
			}
		case *ir.GlobalAddr:
			if !seenGlobals[e.Global.ID] {
				seenGlobals[e.Global.ID], captures = true, append(captures, e)
			}
		}
	}
	body.Exprs(note)
	for _, e := range more {
		ir.Inspect(e, note)
	}
	p.captures[body] = captures
	return captures
}

// ReadsFirst reports whether a body never assigns to a variable, or its first assignment reads it, as x += 1 does.
func ReadsFirst(body *ir.Graph, variable ir.Expr) (reads bool) {
	same := func(e ir.Expr) bool {
		global, ok := e.(*ir.GlobalAddr)
		other, isGlobal := variable.(*ir.GlobalAddr)
		return ok && isGlobal && global.Global.ID == other.Global.ID || localAt(e) != nil && localAt(e) == localAt(variable)
	}
	decided := false
	body.Instrs(func(instr ir.Instr) {
		if store, ok := instr.(*ir.Store); ok && !decided && same(store.Addr) {
			decided = true
			ir.Inspect(store.Value, func(e ir.Expr) { reads = reads || same(e) })
		}
	})
	return reads || !decided
}
