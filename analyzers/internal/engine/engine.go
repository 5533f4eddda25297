// Package engine executes a program abstractly and logs what it sees.
//
// A state holds, for one path or several that were joined, each object's values (cell.go), its
// entries in the device tables (table.go), where a copy of it is out of date (stain.go), and the
// operations that are pending (operation.go). Kernels and loops that offload nothing are run once
// for an arbitrary pass (summary.go); other loops are followed pass by pass (passes.go). Whatever
// cannot be followed makes the objects involved vague, and nothing is reported of a vague object
// unless it holds whatever happened out of sight.
package engine

import (
	"context"
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Limits bounds the execution. A zero field takes its default.
type Limits struct {
	// Steps is the number of instructions that one entry point may execute, beyond a share for each
	// instruction of the program.
	Steps int
	// Depth is the number of nested calls that are followed.
	Depth int
	// Strict lets a defect of the engine panic, for tests, instead of cutting the function off.
	Strict bool
}

const (
	defaultSteps        = 220_000
	defaultDepth        = 48
	stepsPerInstruction = 1
)

// Run executes the program from each of its entry points. It stops early if ctx is cancelled.
func Run(ctx context.Context, program *ir.Program, models *model.Set, limits Limits) *event.Log {
	x := newMachine(ctx, program, models, limits)
	x.runProgram()
	for _, f := range x.otherEntries() {
		if x.isDue(f) {
			x.runEntry(f)
		}
	}
	// What an entry cut off is due even if it came earlier in the list.
	for again := true; again; {
		again = false
		for _, f := range x.flow.Functions {
			if x.cutOff[f] && x.isWorthEntering(f) {
				x.runEntry(f)
				again = true
			}
		}
	}
	for _, f := range x.flow.Functions {
		if x.borrowed[f.Callee.ID] {
			continue
		}
		f.Body.Instrs(func(instr ir.Instr) {
			if d, ok := instr.(*ir.Directive); ok && d.Has(ir.Target) && !x.journal.hasKernel(d) {
				x.journal.kernel(d, false)
			}
		})
	}
	return &x.journal.log
}

func newMachine(ctx context.Context, program *ir.Program, models *model.Set, limits Limits) *machine {
	x := &machine{
		Space: sym.NewSpace(), ctx: ctx, limits: limits, program: program, flow: flow.New(program, models), journal: newJournal(),
		defines: map[string]bool{}, mappers: map[mapperKey]*ir.Mapper{}, variants: map[ir.ID][]*ir.Variant{},
		objects: map[uint32]*object{}, named: map[objectName]*object{}, twins: map[twinKey]*object{},
		unknowns: map[unknownKey]value{}, answers: map[question]answer{}, counters: map[counterKey]*sym.Atom{},
		handles: map[value]*handle{}, depobjs: map[value]dependence{}, stepwise: map[*flow.Loop]bool{},
		reached: map[*ir.Function]bool{}, cutOff: map[*ir.Function]bool{}, entered: map[*ir.Function]bool{}, borrowed: map[ir.ID]bool{},
		locals: map[*ir.Function][]*object{}, histories: map[*ir.Function]*history{}, startedBefore: map[*object][]*model.API{},
	}
	if x.limits.Steps == 0 {
		x.limits.Steps = defaultSteps
	}
	if x.limits.Depth == 0 {
		x.limits.Depth = defaultDepth
	}
	for _, f := range x.flow.Functions {
		f.Body.Instrs(func(ir.Instr) { x.limits.Steps += stepsPerInstruction })
	}
	for _, unit := range program.Borrowed {
		for _, f := range unit.Functions {
			x.borrowed[f.Callee.ID] = true
		}
	}
	for _, unit := range program.Units {
		x.unified = x.unified || unit.Build.UnifiedMemory
		x.missesMapper = x.missesMapper || unit.MissesMapper
		for _, name := range unit.Build.Defines {
			x.defines[name] = true
		}
		for _, mapper := range unit.Mappers {
			x.mappers[mapperKey{mapper.Record, mapper.Name}] = mapper
		}
		for _, variant := range unit.Variants {
			x.variants[variant.Base] = append(x.variants[variant.Base], variant)
		}
	}
	x.someFloat, x.someVaryingFloat = x.NewAtom(sym.Symbol, 0).Value, x.NewAtom(sym.Symbol, sym.Varying).Value
	// A finding is about a device with its own memory, so there is one.
	count := x.NewAtom(sym.Symbol, 0)
	count.Lo, count.Name, x.deviceCount = x.One, "omp_get_num_devices()", count.Value
	return x
}

func (x *machine) withRole(role ir.Role) []*ir.Function {
	return filter(x.flow.Functions, func(f *ir.Function) bool { return f.Role == role })
}

// otherEntries lists the functions that offload, callers before their callees, and those that run
// at exit last.
func (x *machine) otherEntries() (entries []*ir.Function) {
	seen := map[*ir.Function]bool{}
	var visit func(*ir.Function)
	visit = func(f *ir.Function) {
		if !seen[f] && x.isWorthEntering(f) && f.Role != ir.StaticFini && f.Role != ir.ELFDestructor {
			seen[f] = true
			for _, caller := range x.flow.Callers(f) {
				visit(caller)
			}
			entries = append(entries, f)
		}
	}
	for _, f := range x.flow.Functions {
		visit(f)
	}
	return slices.Concat(entries, x.withRole(ir.StaticFini), x.withRole(ir.ELFDestructor))
}

// isWorthEntering reports whether f may show a fault when run for an unknown caller. Beside a
// main, what main does not reach is mostly dead, and is looked at only near its offloading.
func (x *machine) isWorthEntering(f *ir.Function) bool {
	const near = 1
	return !x.borrowed[f.Callee.ID] && x.flow.Traits(f)&(flow.Offloads|flow.Allocates) != 0 &&
		(x.program.Main == nil || x.flow.OffloadsWithin(f, near))
}

func (x *machine) isDue(f *ir.Function) bool { return !x.reached[f] || x.cutOff[f] }
