package flow

import (
	"slices"

	"omplint/internal/ir"
)

// This file says, from the text alone, through which variables some code may reach storage. Numbers are left out.

// Named is the variables that some code mentions, with the globals of its callees. Written is those through which it may write.
type Named struct{ Read, Written []Variable }

// StorageNamedFrom lists the variables of the code from a block on.
func (p *Program) StorageNamedFrom(g *Graph, start *ir.Block) []Variable {
	if p.namedFrom[start] == nil {
		p.namedFrom[start] = p.named(g.reach(start, make([]bool, len(g.Blocks)), nil))
	}
	return p.namedFrom[start].Read
}

// StorageNamedUnder lists the variables of the code that is reached only by way of a block, or of the loop that it
// begins. There are none for the block in which the two ways of a test meet.
func (p *Program) StorageNamedUnder(g *Graph, start *ir.Block) *Named {
	if p.namedUnder[start] != nil {
		return p.namedUnder[start]
	}
	var code []*ir.Block
	if own := g.Blocks[start.Index]; own.Loop != nil && own.Loop.Header == start {
		code = own.Loop.blocks
	} else if !slices.ContainsFunc(own.preds, isJump) {
		code = slices.DeleteFunc(g.reach(start, make([]bool, len(g.Blocks)), nil), func(b *ir.Block) bool { return !g.dominates(start, b) })
	}
	p.namedUnder[start] = p.named(code)
	return p.namedUnder[start]
}

func isJump(b *ir.Block) bool {
	_, jumps := b.Exit.(*ir.Jump)
	return jumps
}

func (p *Program) named(code []*ir.Block) *Named {
	n := &Named{}
	add := func(list *[]Variable, v Variable) {
		if v.IsValid() && !v.Type().IsNumber() && !slices.Contains(*list, v) {
			*list = append(*list, v)
		}
	}
	mayWriteThrough := func(e ir.Expr) { ir.Inspect(e, func(e ir.Expr) { add(&n.Written, VariableAt(e)) }) }
	graph := &ir.Graph{Blocks: code}
	graph.Exprs(func(e ir.Expr) { add(&n.Read, VariableAt(e)) })
	graph.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Store:
			if add(&n.Written, RootOf(instr.Addr)); instr.Type.IsPointer() {
				mayWriteThrough(instr.Value)
			}
		case *ir.Copy:
			if add(&n.Written, RootOf(instr.Dst)); instr.Type.MayHoldPointers() {
				mayWriteThrough(instr.Src)
			}
		case *ir.Fill:
			add(&n.Written, RootOf(instr.Dst))
		case *ir.Call:
			mayWriteThrough(instr.Dest)
			for _, arg := range instr.Args {
				if !arg.Type.IsNumber() {
					mayWriteThrough(arg.Value)
				}
			}
		}
		p.eachCallee(instr, func(callee *ir.Function) {
			for _, global := range p.Globals(callee) {
				add(&n.Read, Variable{Global: global})
				add(&n.Written, Variable{Global: global})
			}
		})
	})
	return n
}
