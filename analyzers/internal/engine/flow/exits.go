package flow

import "omplint/internal/ir"

// ExitsOf returns the tests by which a loop is left, the header's first. escapes says that it can be left for more
// than one place, as by a return.
func (g *Graph) ExitsOf(l *Loop) (tests []ir.Span, escapes bool) {
	var after *ir.Block
	for _, b := range l.blocks {
		branch, ok := b.Exit.(*ir.Branch)
		if !ok {
			continue
		}
		for _, to := range [...]*ir.Block{branch.Then, branch.Else} {
			if l.Holds(g.Blocks[to.Index].Loop) || g.Blocks[to.Index].Doomed && b != l.Header {
				continue
			}
			// A break ends the variables of the body first.
			for jump, ok := to.Exit.(*ir.Jump); ok && after != nil && to != after && g.Blocks[jump.To.Index].Order > g.Blocks[to.Index].Order; jump, ok = to.Exit.(*ir.Jump) {
				to = jump.To
			}
			if after == nil {
				after = to
			}
			tests, escapes = append(tests, branch.Span), escapes || to != after
		}
	}
	return tests, escapes
}
