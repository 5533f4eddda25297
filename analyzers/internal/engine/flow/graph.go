// Package flow holds what can be told of a program without executing it: the order of blocks,
// loops and their counters, and what each function may do through its callees.
package flow

import (
	"slices"

	"omplint/internal/ir"
)

// Graph describes a control-flow graph.
type Graph struct {
	// Blocks is indexed by ir.Block.Index.
	Blocks []Block
	Loops  []*Loop
}

// Block describes a block.
type Block struct {
	// Order numbers the reachable blocks so that only a loop's edges lead backwards.
	Order int
	// Loop is the innermost loop that holds the block, or nil.
	Loop *Loop
	// Doomed says that the program halts after it, with nothing of interest on the way.
	Doomed bool
	// Resumes says that code of interest can be reached only past the block's Halt.
	Resumes bool
	// Spent lists the registers that no later block reads.
	Spent []*ir.Local

	preds     []*ir.Block
	dominator *ir.Block
}

// Graph describes g, a function's or a directive's body.
func (p *Program) Graph(g *ir.Graph) *Graph {
	if known := p.graphs[g]; known != nil {
		return known
	}
	described := &Graph{Blocks: make([]Block, len(g.Blocks))}
	p.graphs[g] = described
	p.findResumptions(g, described)
	order := described.number(g)
	described.findDominators(order)
	p.findLoops(described, order)
	p.findDoomed(described, order)
	described.findBreaks()
	described.findSpent(g)
	return described
}

func (g *Graph) successors(b *ir.Block) (next []*ir.Block) {
	switch exit := b.Exit.(type) {
	case *ir.Jump:
		next = append(next, exit.To)
	case *ir.Branch:
		next = append(next, exit.Else, exit.Then)
	case *ir.Halt:
		if g.Blocks[b.Index].Resumes {
			next = append(next, exit.Resume)
		}
	}
	for _, instr := range b.Instrs {
		if call, ok := instr.(*ir.Call); ok && call.Unwind != nil {
			next = append(next, call.Unwind)
		}
	}
	return next
}

// reach marks and returns, in postorder, the unmarked blocks that b leads to.
func (g *Graph) reach(b *ir.Block, marked []bool, found []*ir.Block) []*ir.Block {
	if marked[b.Index] {
		return found
	}
	marked[b.Index] = true
	for _, next := range g.successors(b) {
		found = g.reach(next, marked, found)
	}
	return append(found, b)
}

func (p *Program) findResumptions(g *ir.Graph, described *Graph) {
	live := make([]bool, len(g.Blocks))
	described.reach(g.Blocks[0], live, nil)
	for _, b := range g.Blocks {
		if halt, ok := b.Exit.(*ir.Halt); ok && halt.Resume != nil && live[b.Index] {
			behind := described.reach(halt.Resume, live, nil)
			described.Blocks[b.Index].Resumes = p.traitsOf(behind)&Offloads != 0
		}
	}
}

func (g *Graph) number(graph *ir.Graph) []*ir.Block {
	order := g.reach(graph.Blocks[0], make([]bool, len(g.Blocks)), nil)
	slices.Reverse(order)
	for i, b := range order {
		g.Blocks[b.Index].Order = i
		for _, next := range g.successors(b) {
			g.Blocks[next.Index].preds = append(g.Blocks[next.Index].preds, b)
		}
	}
	return order
}

// findDominators needs one pass, since it leaves out the edges that lead backwards.
func (g *Graph) findDominators(order []*ir.Block) {
	for _, b := range order[1:] {
		this := &g.Blocks[b.Index]
		for _, pred := range this.preds {
			if g.Blocks[pred.Index].Order >= this.Order {
				continue
			}
			for this.dominator != nil && this.dominator != pred {
				if g.Blocks[pred.Index].Order > g.Blocks[this.dominator.Index].Order {
					pred = g.Blocks[pred.Index].dominator
				} else {
					this.dominator = g.Blocks[this.dominator.Index].dominator
				}
			}
			this.dominator = pred
		}
	}
}

// Dominator returns the last block that all paths to b go through, or nil for the first block and
// for one that cannot be reached.
func (g *Graph) Dominator(b *ir.Block) *ir.Block { return g.Blocks[b.Index].dominator }

func (g *Graph) dominates(a, b *ir.Block) bool {
	for b != nil && g.Blocks[b.Index].Order > g.Blocks[a.Index].Order {
		b = g.Blocks[b.Index].dominator
	}
	return a == b
}

func (p *Program) findDoomed(g *Graph, order []*ir.Block) {
	for _, b := range slices.Backward(order) {
		next := g.successors(b)
		_, halts := b.Exit.(*ir.Halt)
		halts = halts && len(next) == 0 || slices.ContainsFunc(b.Instrs, p.neverReturns)
		leadsOn := len(next) == 0 || slices.ContainsFunc(next, func(n *ir.Block) bool { return !g.Blocks[n.Index].Doomed })
		g.Blocks[b.Index].Doomed = (halts || !leadsOn) && p.traitsOf([]*ir.Block{b})&Offloads == 0
	}
}

func (p *Program) neverReturns(instr ir.Instr) bool {
	call, ok := instr.(*ir.Call)
	if !ok || call.Callee == nil || call.Virtual {
		return false
	}
	callee := p.program.Functions[call.Callee.ID]
	return callee != nil && len(callee.Body.Blocks) <= 4 && !slices.ContainsFunc(
		(&Graph{Blocks: make([]Block, len(callee.Body.Blocks))}).reach(callee.Body.Blocks[0], make([]bool, len(callee.Body.Blocks)), nil),
		func(b *ir.Block) bool {
			switch b.Exit.(type) {
			case *ir.Return, *ir.Throw:
				return true
			}
			return false
		})
}

func (g *Graph) findSpent(graph *ir.Graph) {
	last := map[*ir.Local]*ir.Block{}
	var registers []*ir.Local
	for _, b := range graph.Blocks {
		b.Exprs(func(e ir.Expr) {
			if addr, ok := e.(*ir.LocalAddr); ok && addr.Local.Register {
				previous := last[addr.Local]
				if previous == nil {
					registers = append(registers, addr.Local)
				}
				if previous == nil || g.Blocks[previous.Index].Order < g.Blocks[b.Index].Order {
					last[addr.Local] = b
				}
			}
		})
	}
	for _, r := range registers {
		g.Blocks[last[r].Index].Spent = append(g.Blocks[last[r].Index].Spent, r)
	}
}
