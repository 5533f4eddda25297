package flow

import (
	"slices"

	"omplint/internal/ir"
)

// isInText reports whether a block is written inside the loop. Blocks are numbered as they are written, and the way back comes last.
func (l *Loop) isInText(b *ir.Block) bool {
	return l.Header.Index <= b.Index && slices.ContainsFunc(l.latches, func(latch *ir.Block) bool { return b.Index <= latch.Index })
}

// waysOut returns the blocks in a loop's text from which no path goes round again, but for those that end the program.
func (g *Graph) waysOut(l *Loop) (ways []*ir.Block) {
	for work := slices.Clone(l.blocks); len(work) > 0; work = work[1:] {
		for _, to := range g.successors(work[0]) {
			if next := g.Blocks[to.Index]; l.isInText(to) && !l.Holds(next.Loop) && !next.Doomed && !slices.Contains(ways, to) {
				ways, work = append(ways, to), append(work, to)
			}
		}
	}
	return ways
}

// ExitsOf returns the tests by which a loop is left, the header's first. escapes says that a return, a throw or a goto
// leaves it for another place than its end.
func (g *Graph) ExitsOf(l *Loop) (tests []ir.Span, escapes bool) {
	for _, b := range l.blocks {
		leaves := func(to *ir.Block) bool {
			return !l.Holds(g.Blocks[to.Index].Loop) && (!g.Blocks[to.Index].Doomed || b == l.Header)
		}
		if branch, ok := b.Exit.(*ir.Branch); ok && (leaves(branch.Then) || leaves(branch.Else)) {
			tests = append(tests, branch.Span)
		}
	}
	var after *ir.Block
	for _, b := range slices.Concat(l.blocks, g.waysOut(l)) {
		var next []*ir.Block
		switch exit := b.Exit.(type) {
		case *ir.Return, *ir.Throw:
			return tests, true
		case *ir.Jump:
			next = []*ir.Block{exit.To}
		case *ir.Branch:
			next = []*ir.Block{exit.Then, exit.Else}
		}
		for _, to := range next {
			if !l.isInText(to) && !l.Holds(g.Blocks[to.Index].Loop) {
				escapes, after = escapes || after != nil && to != after, to
			}
		}
	}
	return tests, escapes
}

// UnwindsTo reports whether an exception from a call in the loop goes to a block.
func (l *Loop) UnwindsTo(to *ir.Block) (found bool) {
	(&ir.Graph{Blocks: l.blocks}).Instrs(func(instr ir.Instr) {
		call, isCall := instr.(*ir.Call)
		found = found || isCall && call.Unwind == to
	})
	return found
}
