// Package exec follows the paths through a function: its branches, loops and calls.
//
// Blocks run in order, so that all paths to a block have arrived, and can be joined, before it runs.
// Kernels and loops that offload nothing are summarised: they run once, for an arbitrary pass.
// Other loops are followed through their first, middle and last passes. A callee is executed in
// its caller's state, because what a map does depends on the caller's reference counts.
//
// The package does not know what a directive or a modelled call means. It hands those to Directives
// and Library, which turn them into effects and may call back to run a body.
package exec

import (
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/eval"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/opaque"
	"omplint/analyzers/internal/engine/point"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Directives gives a programming model's directives their meaning.
type Directives interface {
	// Execute returns the paths that leave a directive.
	Execute(s *machine.State, d *ir.Directive) []*machine.State
	// Redirect may change the callee and the arguments of a direct call. If any one of several
	// functions may run, it returns them.
	Redirect(s *machine.State, call *machine.Call) (candidates []*ir.Callee)
}

// Library executes the calls that have a model.
type Library interface {
	// Call returns the paths that leave a call.
	Call(s *machine.State, call *machine.Call, f *model.Function) []*machine.State
	// Constructed is told when the constructor of a static object has returned.
	Constructed(static *memory.Object)
}

// Interpreter executes one entry. Its Directives and Library must be set before it runs.
type Interpreter struct {
	eval.Evaluator
	Directives Directives
	Library    Library
	Opaque     *opaque.Calls
	Paths      Paths

	budget budget
	loops  loops
	// outcomes holds the calls of each function that may be repeated.
	outcomes map[*ir.Function][]*outcome
	products []product
	// systemSteps counts the steps in system functions, which Steps leaves out.
	systemSteps int
}

// New returns the interpreter of the entry that the machine has begun.
func New(m *machine.Machine, progress *Progress) *Interpreter {
	x := &Interpreter{Evaluator: eval.Evaluator{Set: effect.NewSet(m)}, Paths: Paths{m}, budget: newBudget(m, progress), outcomes: map[*ir.Function][]*outcome{}}
	x.Opaque, x.loops = opaque.NewCalls(x.Evaluator), newLoops(x)
	return x
}

// RunBody executes a directive's body, after which the directive can still make symbols.
func (x *Interpreter) RunBody(s *machine.State, body *ir.Graph) []*machine.State {
	context := x.Nested()
	defer x.Restore(x.Scope)
	x.Context = context
	return x.runGraph(body, s)
}

func (x *Interpreter) runGraph(g *ir.Graph, s *machine.State) []*machine.State {
	w := walk{Interpreter: x, graph: x.Flow.Graph(g), queue: []edge{{g.Blocks[0], s}}}
	w.run()
	ends := make([]*machine.State, len(w.exits))
	for i, exit := range w.exits {
		ends[i] = exit.state
	}
	return x.Paths.JoinAll(ends)
}

// runInstrs executes a block up to its exit, and hands the paths that throw to unwind.
func (x *Interpreter) runInstrs(b *ir.Block, s *machine.State, unwind func(*ir.Call, *machine.State)) []*machine.State {
	states := []*machine.State{s}
	x.Steps += len(b.Instrs) + 1
	returns, _ := b.Exit.(*ir.Return)
	tail := len(b.Instrs)
	for returns != nil && tail > 0 && endsVariable(b.Instrs[tail-1]) {
		tail--
	}
	defer func(f *point.Frame) { f.Ending = nil }(x.Frame)
	x.Frame.Running = b
	for i, instr := range b.Instrs {
		if i == tail {
			x.Frame.Ending = returns
		}
		var next []*machine.State
		for j, s := range states {
			x.AtInstr(instr)
			switch instr := instr.(type) {
			case *ir.Call:
				x.Frame.Calling = instr
				for _, after := range x.call(s, instr) {
					if after.Thrown {
						unwind(instr, after)
					} else {
						next = append(next, after)
					}
				}
			case *ir.Directive:
				next = append(next, x.Directives.Execute(s, instr)...)
			default:
				x.Execute(s, instr)
				next = states[:j+1]
			}
		}
		if len(next) > len(states) {
			next = x.Paths.JoinAll(next)
		}
		states = next
	}
	return states
}

func endsVariable(instr ir.Instr) bool {
	switch instr := instr.(type) {
	case *ir.End:
		return true
	case *ir.Call:
		return instr.Callee != nil && instr.Callee.IsDestructor()
	case *ir.Store:
		addr, ok := instr.Addr.(*ir.LocalAddr)
		return ok && addr.Local.Register
	}
	return false
}
