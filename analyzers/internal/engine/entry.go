package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// exitPhase says why code runs after main has returned.
type exitPhase struct {
	phase event.Phase
	root  ir.Span
	// object is the static object that is being destroyed, or nil.
	object *object
}

type exitHandler struct {
	function *ir.Function
	args     []argument
}

// guarded runs one entry point. A defect of the engine costs that entry and is reported as such.
func (x *machine) guarded(f *ir.Function, run func()) {
	x.scope = scope{}
	x.entry = &entry{
		budget: x.limits.Steps, dataRegions: map[*ir.Directive]bool{}, visits: map[*ir.Function]visits{}, moments: map[momentKey]moment{},
		symbols: map[symbolKey]*sym.Atom{}, references: newLedger(),
		resultReads: map[readSite]bool{}, scratchReads: map[int]readSite{}, oldCopies: map[*object]oldCopy{},
		usefulUpdates: map[reference]bool{},
	}
	defer func() {
		if !x.limits.Strict && recover() != nil {
			x.journal.cutoff(f, event.InternalError)
		}
	}()
	run()
	x.closeLedger()
	x.reviewScratchReads()
	x.reviewIdleUpdates()
}

// runProgram runs the static constructors and, if there is a main, the rest of the program's life.
func (x *machine) runProgram() {
	constructors := slices.Concat(x.withRole(ir.ELFConstructor), x.withRole(ir.StaticInit))
	main := x.program.Main
	if main == nil && len(constructors) == 0 {
		return
	}
	representative := main
	if main == nil {
		representative = constructors[0]
	}
	x.guarded(representative, func() {
		states := []*state{{defaultDevice: x.Zero}}
		for _, f := range constructors {
			if s := x.joinInto(x.runFrom(states, f, nil)); s != nil {
				states = []*state{s}
			}
		}
		x.loadImage(states[0])
		if main == nil {
			return
		}
		args := x.unknownArguments(main)
		if len(args) > 0 && args[0].value.Atom() != nil {
			args[0].value.Atom().Lo = x.One
		}
		for _, s := range x.runFrom(states, main, args) {
			x.runExit(s)
		}
	})
}

// loadImage gives the devices the initial values of their globals, and keeps those of constants
// for the entries that start from an unknown state.
func (x *machine) loadImage(s *state) {
	x.eachObject(s.fork(), func(o *object, c *content) {
		if o.global == nil {
			return
		}
		if o.global.Linkage == ir.DeclareTarget && len(c.mappings) > 0 {
			fresh := x.permanentMapping(o, c.size)
			x.update(s, o, func(c *content) { c.usage = usage{mappings: []*mapping{fresh}} })
			x.copyCells(s, fresh.twin, fresh.interval, o, x.Zero, nil)
		}
		if o.typ.IsReadOnly() {
			o.initial[1] = &content{size: c.size, cells: c.cells, vague: true}
		}
	})
}

func (x *machine) runFrom(states []*state, f *ir.Function, args []argument) (ends []*state) {
	for _, s := range states {
		x.instr, x.block, x.serial = nil, f.Body.Blocks[0], 0
		ends = append(ends, x.enter(s.fork(), f, &invocation{callee: f.Callee, args: args, span: f.Span})...)
	}
	return x.joinAll(filter(ends, func(s *state) bool { return !s.thrown }))
}

func (x *machine) runExit(s *state) {
	defer x.restore(x.scope)
	states := []*state{s}
	run := func(f *ir.Function, args []argument, phase event.Phase) {
		x.exit = &exitPhase{phase: phase, root: f.Span}
		states = x.runFrom(states, f, args)
	}
	for _, handler := range slices.Backward(s.atExit) {
		run(handler.function, handler.args, event.AtExitHandler)
	}
	for _, f := range x.withRole(ir.StaticFini) {
		run(f, nil, event.StaticDestructor)
	}
	for _, f := range x.withRole(ir.ELFDestructor) {
		run(f, nil, event.ELFDestructor)
	}
	for _, s := range states {
		x.eachObject(s, func(o *object, c *content) {
			// An unknown pointer may have been released under another name.
			if !o.isForeign() {
				x.noteKept(s, o, c, lastReturn(x.program.Main), event.KeptToEnd)
			}
		})
	}
}

func lastReturn(f *ir.Function) ir.Span {
	for _, b := range slices.Backward(f.Body.Blocks) {
		if exit, ok := b.Exit.(*ir.Return); ok && exit.Last {
			return exit.Span
		}
	}
	return f.Span
}

// passByValue makes the copies of class parameters, which a caller would make and destroy.
func (x *machine) passByValue(s *state, f *ir.Function, args []argument) (copies []*object) {
	for i, t := range f.Callee.Params {
		if t.Kind == ir.Struct && i < len(args) {
			o := x.allocate(s, event.Storage{Name: f.Params[i].Name, Class: event.Parameter, Born: f.Params[i].Span}, x.sizeOf(t))
			x.forget(s, o, interval{}, true, 0)
			args[i].value, copies = o.address(), append(copies, o)
		}
	}
	return copies
}

func (x *machine) unknownArguments(f *ir.Function) []argument {
	args := make([]argument, len(f.Params))
	for i, param := range f.Params {
		a := x.NewAtom(sym.Symbol, 0)
		a.Name, a.Address = param.Name, param.Type.IsPointer()
		args[i] = argument{value: a.Value, typ: param.Type}
	}
	return args
}

// runEntry runs a function for a caller that is not in sight.
func (x *machine) runEntry(f *ir.Function) {
	x.entered[f] = true
	delete(x.cutOff, f)
	x.guarded(f, func() {
		switch f.Role {
		case ir.StaticFini:
			x.exit = &exitPhase{phase: event.StaticDestructor, root: f.Span}
		case ir.ELFDestructor:
			x.exit = &exitPhase{phase: event.ELFDestructor, root: f.Span}
		default:
		}
		x.entry.open, x.entry.budget = true, x.shareOfBudget()
		defer func() { x.spent += x.entry.steps }()
		device := x.NewAtom(sym.Symbol, 0)
		device.Lo, device.Hi = x.Zero, x.deviceCount.Plus(-1)
		start := &state{open: true, defaultDevice: device.Value}
		args := x.unknownArguments(f)
		copies := x.passByValue(start, f, args)
		for _, s := range x.runFrom([]*state{start}, f, args) {
			for _, o := range copies {
				x.end(s, o, death{at: lastReturn(f), automatic: true})
			}
			x.eachObject(s, func(o *object, c *content) {
				x.noteLeftToCaller(s, o, c, f)
				x.noteHandedBack(s, o, c, f)
			})
		}
	})
}

// noteLateOffload logs a directive, or a call of the API, that runs while the program exits.
func (x *machine) noteLateOffload(name string, at ir.Span, api string) {
	if x.exit != nil && !x.quiet && x.journal.isNew(lateOffload, at, ir.Span{}, "") {
		x.journal.log.LateOffloads = append(x.journal.log.LateOffloads, event.LateOffload{
			Fault: event.Fault{At: at, Function: x.functionName(), Name: name, Certain: true},
			Phase: x.exit.phase, Root: x.exit.root, API: api,
		})
	}
}

// shareOfBudget gives an entry for unknown callers a part of what all such entries have left. One
// that gets little still covers its own body, and what it cuts off is run in turn.
func (x *machine) shareOfBudget() int {
	const share, least = 6, 2000
	pool := x.limits.Steps
	if x.program.Main != nil {
		pool /= share
	}
	return max((pool-x.spent)/share, min(least, x.limits.Steps))
}
