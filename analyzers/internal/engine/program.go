package engine

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/seed"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// runProgram runs the static constructors and, unless main is nil, the rest of the program's life.
func (r *run) runProgram(main *ir.Function) {
	constructors := slices.Concat(r.withRole(ir.ELFConstructor), r.withRole(ir.StaticInit))
	if main == nil && len(constructors) == 0 {
		return
	}
	representative := main
	if main == nil {
		representative = constructors[0]
	}
	r.execute(representative, machine.Entry{Budget: r.steps}, func(x entry, s *machine.State) {
		if main != nil {
			x.Seeds = seed.New(r.Census, r.Platform, main, false)
		}
		for _, f := range constructors {
			s = cmp.Or(x.Paths.JoinInto(x.call([]*machine.State{s}, f, machine.Call{})), s)
		}
		loadImage(s)
		r.afterImage = r.Now()
		if main == nil {
			x.handBack(s)
			return
		}
		args := x.unknownArguments(main, &event.Loss{Reason: event.UnknownPointer, At: main.Span})
		if len(args) > 0 {
			args[0].Value.Atom().Lo = x.One
		}
		for _, s := range x.call([]*machine.State{s}, main, machine.Call{Args: args}) {
			r.runExit(x, s)
		}
	})
}

// loadImage gives the devices the initial values of their globals, and keeps those of constants
// for the entries that start from an unknown state.
func loadImage(s *machine.State) {
	s.EachObject(func(o *memory.Object, _ *memory.Content) {
		if o.Global == nil {
			return
		}
		if s.Devices().LoadImage(o); o.Type.IsReadOnly() {
			s.KeepConstant(o)
		}
	})
}

// exitPhases holds the phase in which a function of each role runs.
var exitPhases = map[ir.Role]event.Phase{ir.StaticFini: event.StaticDestructor, ir.ELFDestructor: event.ELFDestructor}

func (r *run) destructors() []*ir.Function {
	return slices.Concat(r.withRole(ir.StaticFini), r.withRole(ir.ELFDestructor))
}

// runExit runs what follows the return from main.
func (r *run) runExit(x entry, s *machine.State) {
	defer x.Restore(x.Scope)
	states := []*machine.State{s}
	call := func(f *ir.Function, args []machine.Argument, phase event.Phase) {
		x.Exit = &machine.Exit{Phase: phase, Root: f.Span}
		states = x.call(states, f, machine.Call{Args: args})
	}
	for _, handler := range slices.Backward(s.AtExit) {
		call(r.Program.Functions[handler.Callee.ID], handler.Args, event.AtExitHandler)
	}
	for _, f := range r.destructors() {
		call(f, nil, exitPhases[f.Role])
	}
	for _, s := range states {
		x.NoteProgramEnd(s, lastReturn(r.Program.Main))
	}
}
