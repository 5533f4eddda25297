package lower

import (
	"slices"

	"omplint/internal/ir"
)

// simplify drops the blocks that nothing leads to or that only pass control on, joins those that
// follow one another, and numbers the rest. It keeps each loop's head and its one back edge.
func simplify(blocks []*ir.Block) *ir.Graph {
	blocks = reachable(blocks)
	isHead := make([]bool, len(blocks))
	for _, block := range blocks {
		block.Edges(func(to **ir.Block) { isHead[(*to).Index] = isHead[(*to).Index] || (*to).Index <= block.Index })
	}
	for _, block := range slices.Backward(blocks) {
		block.Edges(func(to **ir.Block) {
			via := *to
			if jump, ok := via.Exit.(*ir.Jump); ok && len(via.Instrs) == 0 && !isHead[via.Index] && jump.To.Index > via.Index {
				*to = jump.To
			}
		})
	}

	blocks = reachable(blocks)
	entries := make([]int, len(blocks))
	for _, block := range blocks {
		block.Edges(func(to **ir.Block) { entries[(*to).Index]++ })
	}
	joined := blocks[:1]
	for _, block := range blocks[1:] {
		last := joined[len(joined)-1]
		if jump, ok := last.Exit.(*ir.Jump); ok && jump.To == block && entries[block.Index] == 1 {
			last.Instrs, last.Exit = append(last.Instrs, block.Instrs...), block.Exit
			continue
		}
		joined = append(joined, block)
	}
	number(joined)
	return &ir.Graph{Blocks: joined}
}

// reachable returns the blocks that the first leads to, numbered.
func reachable(blocks []*ir.Block) []*ir.Block {
	number(blocks)
	seen := make([]bool, len(blocks))
	seen[0] = true
	for work := []*ir.Block{blocks[0]}; len(work) > 0; {
		block := work[len(work)-1]
		work = work[:len(work)-1]
		block.Edges(func(to **ir.Block) {
			if !seen[(*to).Index] {
				seen[(*to).Index] = true
				work = append(work, *to)
			}
		})
	}
	blocks = slices.DeleteFunc(blocks, func(block *ir.Block) bool { return !seen[block.Index] })
	number(blocks)
	return blocks
}

func number(blocks []*ir.Block) {
	for i, block := range blocks {
		block.Index = i
	}
}
