package exec

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Limits bounds the execution.
type Limits struct {
	// Depth is the number of nested calls that are followed.
	Depth int
	// Cancelled reports whether the execution is no longer wanted.
	Cancelled func() bool
}

// Progress is what the entries of one program have executed and left out. It decides which
// functions are still to be run, and explains what was not.
type Progress struct {
	Limits
	// Reached holds the functions that the host has run.
	Reached map[*ir.Function]bool
	// CutOff holds the functions that offload and that were not followed for want of steps or depth.
	CutOff map[*ir.Function]bool
	// Skipped says why a call of a function that offloads was first not followed.
	Skipped map[*ir.Function]*event.Loss

	// costs holds the most steps that a call of each function has been seen to take.
	costs map[*ir.Function]int
	// ran marks the blocks that have run, by their index.
	ran map[*flow.Graph][]bool
}

// NewProgress returns the progress of a program of which nothing has run.
func NewProgress(limits Limits) *Progress {
	return &Progress{
		Limits: limits, Reached: map[*ir.Function]bool{}, CutOff: map[*ir.Function]bool{}, Skipped: map[*ir.Function]*event.Loss{},
		ran: map[*flow.Graph][]bool{}, costs: map[*ir.Function]int{},
	}
}

// HasRun reports whether any path has begun a block of a graph.
func (p *Progress) HasRun(g *flow.Graph, b *ir.Block) bool {
	return p.ran[g] != nil && p.ran[g][b.Index]
}

func (p *Progress) noteBlock(g *flow.Graph, b *ir.Block) {
	ran := p.ran[g]
	if ran == nil {
		ran = make([]bool, len(g.Blocks))
		p.ran[g] = ran
	}
	ran[b.Index] = true
}
