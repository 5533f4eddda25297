package lower

import (
	"omplint/frontend/internal/clang"
	"omplint/internal/ir"
)

// graph is the control-flow graph being built: a function's, or that of a directive's body.
type graph struct {
	blocks []*ir.Block
	// current takes the next instruction. It is nil after a jump.
	current *ir.Block
	// cleanups is the innermost thing to undo on the way out.
	cleanups *cleanup
	// fork is set within a branch of the current full expression.
	fork *fork

	breakTo, continueTo *label
	labels              map[string]*label
	cases               map[*clang.Node]*label
	jumps               []pendingJump
	nested              bool // a directive's body
}

func newGraph() *graph {
	entry := &ir.Block{}
	return &graph{blocks: []*ir.Block{entry}, current: entry}
}

// block returns the current block, or after a jump a new one that nothing leads to.
func (g *graph) block() *ir.Block {
	if g.current == nil {
		g.start(&ir.Block{})
	}
	return g.current
}

func (g *graph) emit(instr ir.Instr) {
	block := g.block()
	block.Instrs = append(block.Instrs, instr)
}

func (g *graph) exit(exit ir.Exit) {
	g.block().Exit = exit
	g.current = nil
}

func (g *graph) jump(to *ir.Block) {
	if g.current != nil {
		g.exit(&ir.Jump{To: to})
	}
}

// start makes block the next in order, and falls into it.
func (g *graph) start(block *ir.Block) {
	g.jump(block)
	g.blocks = append(g.blocks, block)
	g.current = block
}

func (g *graph) branch(cond ir.Expr, then, otherwise *ir.Block, span ir.Span) {
	switch c, isConst := cond.(*ir.Const); {
	case !isConst:
		g.exit(&ir.Branch{Cond: cond, Then: then, Else: otherwise, Span: span})
	case c.Value != 0:
		g.jump(then)
	default:
		g.jump(otherwise)
	}
}

// when runs body if cond holds.
func (g *graph) when(cond ir.Expr, span ir.Span, body func()) {
	then, after := &ir.Block{}, &ir.Block{}
	g.branch(cond, then, after, span)
	g.start(then)
	body()
	g.start(after)
}

// inBlock runs emit with block as the current one.
func (g *graph) inBlock(block *ir.Block, emit func()) {
	current := g.current
	g.current = block
	emit()
	g.current = current
}
