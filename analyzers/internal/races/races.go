// Package races finds the data races inside the kernels of OpenMP and OpenACC.
//
// It runs each kernel by itself, for a sample of its teams, threads and iterations: the first few and the
// last. Their numbers are constants, and all that comes from the host is a symbol. So in
//
//	for (i = 1; i < n; i++) u[i * m] = u[(i - 1) * m];
//
// iteration 1 writes u[m], and iteration 2 reads it. Two accesses meet only if their addresses are the same
// polynomial, which makes the conflict hold for every input that gives the loop those iterations. A
// subscript that depends on data has no polynomial, and is evidence of nothing.
//
// The kernel's callers play no part, so two pointers are never taken to lead to the same storage.
package races

import (
	"context"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Find returns the races of the kernels in some functions, and those in which a kernel was too long to finish.
func Find(ctx context.Context, program *ir.Program, described *flow.Program, hosts []*ir.Function) (found []event.KernelRace, cutoffs []event.Cutoff) {
	p := newProgram(program, described)
	for _, f := range hosts {
		var host *hostFunction
		eachKernel(f.Body, nil, func(d *ir.Directive, regions []*ir.Directive) {
			if ctx.Err() != nil || p.transformsLoops(d) {
				return
			}
			if host == nil {
				host = p.newHostFunction(f)
			}
			races, bound, isCut := (&kernel{p, host, d, regions}).check()
			if found = append(found, races...); isCut {
				cutoffs = append(cutoffs, event.Cutoff{Function: f.Callee.Name, Span: f.Span, Bound: bound})
			}
		})
	}
	return found, cutoffs
}

// eachKernel visits the kernels of a graph, each with the directives around it.
func eachKernel(g *ir.Graph, around []*ir.Directive, visit func(*ir.Directive, []*ir.Directive)) {
	for _, b := range g.Blocks {
		for _, instr := range b.Instrs {
			switch d, ok := instr.(*ir.Directive); {
			case !ok || d.Body == nil:
			case d.Has(ir.Target):
				visit(d, around)
			default:
				eachKernel(d.Body, append(around[:len(around):len(around)], d), visit)
			}
		}
	}
}

// kernel is a target or a compute construct, in a function and inside some regions of that.
type kernel struct {
	*program
	host      *hostFunction
	directive *ir.Directive
	regions   []*ir.Directive
}

// check runs the kernel, and once more if its accesses point to iterations or threads that are worth adding.
// A defect of the analysis costs that kernel.
func (k *kernel) check() (found []event.KernelRace, bound event.Bound, isCut bool) {
	defer func() {
		if recover() != nil {
			found, bound, isCut = nil, event.InternalError, true
		}
	}()
	x := k.run(nil)
	if more := x.log.partners(); len(more) > 0 && !x.isSpent() {
		if again := k.run(more); !again.isSpent() {
			x = again
		}
	}
	return x.races(), event.RaceBound, x.isSpent()
}

// execution is one run of a kernel.
type execution struct {
	*kernel
	scope
	numbers
	storage
	log log
	// extra holds the iterations and the threads that directives have beyond the usual sample.
	extra  partners
	steps  int
	turns  int
	phases map[phaseStep]phase
}

// maxSteps bounds the instructions of one execution.
const maxSteps = 400_000

func (x *execution) isSpent() bool { return x.steps > maxSteps }

func (k *kernel) run(extra partners) *execution {
	x := &execution{kernel: k, numbers: newNumbers(sym.NewSpace()), storage: newStorage(), log: newLog(), extra: extra, phases: map[phaseStep]phase{}}
	x.frame = newFrame(k.host.Function, nil, nil)
	x.execute(&path{}, k.directive)
	return x
}

// scope is what encloses the instruction that is being run.
type scope struct {
	frame *frame
	seats seats
	// constructs lists the directives, from the outermost, that have started parallel work.
	constructs []*ir.Directive
	copies     *privateCopy
	// atomic is the outermost level whose members an atomic construct keeps apart, or WholeKernel outside one.
	atomic level
	// isSerial says that it lies in a parallel region inside another, which gets one thread.
	isSerial bool
}

func (x *execution) restore(saved scope) { x.scope = saved }
