// Package point says where the execution stands: at which instruction, under which calls, and in
// which pass of each loop.
//
// Symbols are named after the point at which they are made. So two paths that call malloc at the
// same point get the same block, which is what lets the paths be joined again.
package point

import (
	"omplint/internal/ir"
)

// Point is a place in one execution of the program.
type Point struct {
	Frame   *Frame // nil before the first function is entered
	Context Context
	// Instr, or else the exit of Block, is being executed.
	Instr ir.Instr
	Block *ir.Block
	// serial counts the symbols and contexts that it has asked for.
	serial int
}

// Context names a chain of calls and loop passes.
type Context uint32

// AtInstr moves to the start of an instruction.
func (p *Point) AtInstr(instr ir.Instr) { p.Instr, p.Block, p.serial = instr, nil, 0 }

// AtExit moves to the exit of a block.
func (p *Point) AtExit(b *ir.Block) { p.Instr, p.Block, p.serial = nil, b, 0 }

// FunctionName returns the name of the function that is running, or "".
func (p *Point) FunctionName() string {
	if p.Frame == nil {
		return ""
	}
	return p.Frame.Function.Callee.Name
}

// Span returns the text that is being executed. It is invalid where there is none, as for a jump.
func (p *Point) Span() ir.Span {
	switch instr := p.Instr.(type) {
	case *ir.End:
		return instr.Span
	case *ir.Store:
		return instr.Span
	case *ir.Copy:
		return instr.Span
	case *ir.Fill:
		return instr.Span
	case *ir.Call:
		return instr.Span
	case *ir.New:
		return instr.Span
	case *ir.Delete:
		return instr.Span
	case *ir.Directive:
		return instr.NameSpan
	}
	if p.Block != nil {
		switch exit := p.Block.Exit.(type) {
		case *ir.Return:
			return exit.Span
		case *ir.Branch:
			return exit.Span
		}
	}
	return ir.Span{}
}
