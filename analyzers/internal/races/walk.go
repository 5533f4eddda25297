package races

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// edge is a path on its way to a block, or out of the graph if that is nil.
type edge struct {
	to   *ir.Block
	path *path
}

// walk runs the blocks of a graph, or of one pass of a loop. All paths to a block are joined before it runs.
type walk struct {
	*execution
	code  *ir.Graph
	graph *flow.Graph
	loop  *flow.Loop
	// iteration is set if the graph's outermost loops run for just that one.
	iteration *iteration

	queue []edge
	latch *path
	exits []edge
}

// runGraph returns the path that leaves a function's or a directive's body, or nil if none does.
func (x *execution) runGraph(p *path, g *ir.Graph, only *iteration) (end *path) {
	w := walk{execution: x, code: g, graph: x.flow.Graph(g), iteration: only}
	w.run(g.Blocks[0], p)
	for _, exit := range w.exits {
		end = x.join(end, exit.path)
	}
	return end
}

func (w *walk) run(start *ir.Block, p *path) {
	w.queue = []edge{{start, p}}
	for len(w.queue) > 0 && !w.isSpent() {
		next := w.queue[0]
		w.queue = w.queue[1:]
		switch inner := w.graph.Blocks[next.to.Index].Loop; {
		case inner == w.loop:
			w.runBlock(next.to, next.path)
		case inner != nil && inner.Header == next.to:
			for _, exit := range w.runLoop(inner, next.path) {
				w.send(next.to, exit.to, exit.path)
			}
		}
	}
}

func (w *walk) send(from, to *ir.Block, p *path) {
	order := func(b *ir.Block) int { return w.graph.Blocks[b.Index].Order }
	switch {
	case p == nil:
	case to == nil || w.loop != nil && !w.holds(w.loop, to):
		w.exits = append(w.exits, edge{to, p})
	case w.loop != nil && to == w.loop.Header:
		w.latch = w.join(w.latch, p)
	case order(to) > order(from):
		i, isWaiting := slices.BinarySearchFunc(w.queue, order(to), func(e edge, n int) int { return order(e.to) - n })
		if isWaiting {
			w.queue[i].path = w.join(w.queue[i].path, p)
		} else {
			w.queue = slices.Insert(w.queue, i, edge{to, p})
		}
	}
}

func (w *walk) holds(l *flow.Loop, b *ir.Block) bool { return l.Holds(w.graph.Blocks[b.Index].Loop) }

func (w *walk) runBlock(b *ir.Block, p *path) {
	w.steps += len(b.Instrs) + 1
	for _, instr := range b.Instrs {
		if p = w.execute(p, instr); p == nil {
			return
		}
	}
	switch exit := b.Exit.(type) {
	case *ir.Jump:
		w.send(b, exit.To, p)
	case *ir.Return:
		if p.result = (value{}); exit.Value != nil {
			p.result = w.eval(p, exit.Value)
		}
		w.send(b, nil, p)
	case *ir.Branch:
		cond := w.eval(p, exit.Cond)
		if w.loop != nil && b == w.loop.Header && w.holds(w.loop, exit.Then) && !w.holds(w.loop, exit.Else) && w.goesOn(p, cond) {
			w.send(b, exit.Then, p)
			return
		}
		then, otherwise := w.branch(p, cond)
		w.send(b, exit.Then, then)
		w.send(b, exit.Else, otherwise)
	}
}

// goesOn takes a loop to have the pass that its test is about, unless that test is decided or rests on data.
func (w *walk) goesOn(p *path, test value) bool {
	switch {
	case test.exact == nil:
		return w.iteration.depthOf(w.loop) >= 0
	case sym.Truth(test.exact).IsConst():
		return false
	}
	p.assume(sym.Truth(test.exact))
	p.chosenBy |= test.source & (byTeam | byThread)
	return true
}

func (w *walk) pass(l *flow.Loop, p *path) (latch *path, exits []edge) {
	inner := walk{execution: w.execution, code: w.code, graph: w.graph, loop: l, iteration: w.iteration}
	inner.run(l.Header, p)
	return inner.latch, inner.exits
}

// runLoop follows the first passes of a loop, and returns the ways out of it.
func (w *walk) runLoop(l *flow.Loop, entry *path) (exits []edge) {
	if depth := w.iteration.depthOf(l); depth >= 0 {
		w.runIteration(l, depth, entry)
		return nil
	}
	p, before := entry.fork(), len(w.log.all)
	for n := 0; p != nil && n < w.passes(n, len(w.log.all) > before); n++ {
		var ways []edge
		p, ways = w.pass(l, p)
		exits = append(exits, ways...)
	}
	if p == nil {
		return exits
	}
	return append(exits, w.skipRest(l, entry, p, exits)...)
}

// passes returns how many passes of a loop are followed, of which some have been. Two are enough to show what one
// pass hands to the next, which matters only if they touch shared storage.
func (w *walk) passes(done int, sharesStorage bool) int {
	if done > 0 && !sharesStorage || w.steps > maxSteps/8 {
		return 1
	}
	return 2
}

// skipRest returns the ways out of the later passes of a loop, in which what it changes is unknown.
func (w *walk) skipRest(l *flow.Loop, entry, p *path, taken []edge) (exits []edge) {
	body := w.blocksOf(l)
	w.forgetChanges(p, entry, p)
	w.forget(p, body)
	if p.phase != entry.phase || w.mayWait(body) {
		p.phase = w.nextPhase(phaseStep{after: entry.phase, loop: l.Header})
		w.newTurn(p)
	}
	for _, b := range body {
		b.Edges(func(to **ir.Block) {
			if !w.holds(l, *to) && len(exits) == 0 && !w.graph.Blocks[(*to).Index].Doomed {
				exits = append(exits, edge{*to, p})
			}
		})
	}
	// With no way out taken so far, the loop ends whatever its tests were.
	if len(taken) == 0 {
		p.arms = entry.arms
	}
	return exits
}

func (w *walk) blocksOf(l *flow.Loop) []*ir.Block {
	return slices.DeleteFunc(slices.Clone(w.code.Blocks), func(b *ir.Block) bool { return !w.holds(l, b) })
}

// mayWait reports whether a later pass through some blocks may meet a barrier that the first ones have not.
func (w *walk) mayWait(body []*ir.Block) bool {
	return w.seats.isFree(event.Threads) && w.hasDirective(&ir.Graph{Blocks: body}, endsInBarrier)
}

// forgetChanges makes unknown, on a path, the blocks that differ between two others.
func (x *execution) forgetChanges(p, before, after *path) {
	changed := after.contents
	before.contents.Diff(changed, func(id uint32, _, now *contents) { p.contents = p.contents.Set(id, now.withoutValues()) })
}
