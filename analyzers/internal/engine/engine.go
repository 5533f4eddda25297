// Package engine executes a program abstractly and logs what it sees.
//
// It puts the layers below it together, chooses the entries from which to run, and says at the end
// which kernels and transfers were not reached. docs/architecture.md shows the layers.
package engine

import (
	"cmp"
	"context"
	"slices"

	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/engine/directive"
	"omplint/analyzers/internal/engine/exec"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/library"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/openacc"
	"omplint/analyzers/internal/engine/openmp"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Limits bounds the execution. A zero field takes its default.
type Limits struct {
	// Steps is the number of instructions that one entry point may execute, beyond one for each
	// instruction of the program.
	Steps int
	// Depth is the number of nested calls that are followed.
	Depth int
	// AllSteps, if not 0, abandons the run once all entries together have taken more.
	AllSteps int
	// Focus is nil if the whole program is to be run.
	Focus *Focus
}

const (
	defaultSteps = 2_000_000
	defaultDepth = 48
)

// run is the execution of one program.
type run struct {
	*machine.Machine
	progress  *exec.Progress
	openmp    *openmp.Program
	openacc   *openacc.Program
	libraries *library.Program

	// steps is the budget of each entry, and spent what those but main have taken.
	steps, spent int
	// entered holds the functions that have been run for unknown callers.
	entered map[*ir.Function]bool
	// instances counts the entries that each definition has led to.
	instances map[ir.Span]int
	// borrowed holds the functions that another program runs for unknown callers.
	borrowed map[ir.ID]bool
	// afterImage is the first atom ID after the static constructors. Later values belong to one entry, while
	// earlier ones may be in the constants that all entries share.
	afterImage uint32
	// again says that the entries now being run have been counted in the coverage already.
	again bool
}

// Describe finds what each function of a program may call and do.
func Describe(program *ir.Program, models *model.Set) *flow.Program {
	return flow.New(program, models, traits)
}

// Run executes the program from each of its entry points, which its census, if not nil, seeds. It
// stops early if ctx is cancelled.
func Run(ctx context.Context, program *ir.Program, described *flow.Program, census *classes.Census, limits Limits) *event.Log {
	r := newRun(ctx, program, described, limits)
	if r.Census = census; census != nil {
		r.Platform.KeepsMapped = census.KeepsMapped
	}
	if limits.Focus != nil {
		r.runAround(limits.Focus)
		r.listOutOfFocus(limits.Focus)
		r.listSkipped()
	} else {
		r.runProgram(program.Main)
		r.runOtherEntries()
		r.listSkipped()
		r.runUncheckedAgain()
	}
	r.listUnchecked()
	// A copy is needless only if it is so for every caller, and a focus leaves some out.
	if r.Journal.Log.Offloads = r.Journal.Coverage.Offloads(); limits.Focus == nil {
		r.Journal.Log.NeedlessTransfers = r.needlessTransfers()
	}
	r.Journal.Log.CheckedFromMain = r.Journal.Coverage.CheckedFromMain()
	return &r.Journal.Log
}

func newRun(ctx context.Context, program *ir.Program, described *flow.Program, limits Limits) *run {
	shared := directive.NewProgram()
	r := &run{
		Machine: machine.New(program, described),
		openmp:  openmp.NewProgram(program, shared), openacc: openacc.NewProgram(program, shared), libraries: library.NewProgram(program),
		steps: cmp.Or(limits.Steps, defaultSteps), entered: map[*ir.Function]bool{}, instances: map[ir.Span]int{}, borrowed: program.BorrowedFunctions(),
	}
	r.progress = exec.NewProgress(exec.Limits{
		Depth: cmp.Or(limits.Depth, defaultDepth), Cancelled: func() bool {
			return ctx.Err() != nil || limits.AllSteps > 0 && r.Journal.Log.Steps+r.Steps > limits.AllSteps
		},
	})
	r.afterImage = r.Now()
	for _, f := range r.Flow.Functions {
		f.Body.Instrs(func(ir.Instr) { r.steps++ })
	}
	return r
}

// entry is the execution from one entry point.
type entry struct{ *exec.Interpreter }

// execute runs an entry, which f stands for. A defect of the engine costs that entry, and is logged.
func (r *run) execute(f *ir.Function, kind machine.Entry, body func(entry, *machine.State)) {
	r.Heap.Shed(r.afterImage)
	start := r.Begin(kind)
	x := exec.New(r.Machine, r.progress)
	x.Directives, x.Library = directives{r.openmp.Directives(x), r.openacc}, r.libraries.Library(x)
	defer func() {
		r.Journal.Log.Steps += r.Steps
		if recover() != nil {
			r.Journal.Cutoff(f, event.InternalError)
			r.progress.Skipped[f] = &event.Loss{Reason: event.Abandoned, At: f.Span, Function: f.Callee.Name}
		}
	}()
	body(entry{x}, start)
	x.Close()
	if !r.Ledger.Close(r.Steps <= kind.Budget) {
		r.Journal.Cutoff(f, event.LedgerBound)
	}
}

// needlessTransfers must run after the coverage is complete, since a transfer that was not always followed
// may be needed.
func (r *run) needlessTransfers() []event.NeedlessTransfer {
	isChecked := map[ir.Span]bool{}
	for _, o := range r.Journal.Log.Offloads {
		isChecked[o.Span] = o.Checked()
	}
	return r.Verdicts.Needless(func(span ir.Span) bool { return isChecked[span] })
}

// handBack notes that whatever runs after an entry may read all that a path leaves behind.
func (x entry) handBack(s *machine.State) {
	if x.Ledger.Watches() {
		s.EachObject(func(o *memory.Object, _ *memory.Content) { x.Ledger.Note(o, ledger.Reads|ledger.OnAnySide) })
	}
}

// call runs a function from each of some states, and returns the paths on which it returns.
func (x entry) call(states []*machine.State, f *ir.Function, call machine.Call) (ends []*machine.State) {
	call.Callee, call.Span = f.Callee, f.Span
	for _, s := range states {
		x.AtExit(f.Body.Blocks[0])
		ends = append(ends, x.Enter(s.Fork(), f, &call)...)
	}
	return x.Paths.JoinAll(machine.Returned(ends))
}

// unknownArguments makes up the arguments of a function. why says where its pointers come from.
func (x entry) unknownArguments(f *ir.Function, why *event.Loss) []machine.Argument {
	args := make([]machine.Argument, len(f.Params))
	for i, param := range f.Params {
		a := x.NewAtom(sym.Symbol, 0)
		a.Name, a.Address = param.Name, param.Type.IsPointer()
		x.Heap.Explain(a.Value, why)
		x.Seeds.Argument(a.Value, param.Type)
		args[i] = machine.Argument{Value: a.Value, Type: param.Type}
	}
	return args
}

func (r *run) withRole(role ir.Role) []*ir.Function {
	return plist.Filter(r.Flow.Functions, func(f *ir.Function) bool { return f.Role == role })
}

func lastReturn(f *ir.Function) ir.Span {
	for _, b := range slices.Backward(f.Body.Blocks) {
		if exit, ok := b.Exit.(*ir.Return); ok && exit.Last {
			return exit.Span
		}
	}
	return f.Span
}
