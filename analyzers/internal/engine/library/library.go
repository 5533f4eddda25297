// Package library turns a call of a modelled function into effects.
//
// A model, from package model, is a list of actions with operands. For example, that of
// cudaMemcpyAsync submits an operation to the stream that reads one buffer and writes the other.
// This package evaluates the operands on a path (operand.go) and performs the actions (action.go,
// queue.go). It knows no function by its name.
package library

import (
	"cmp"
	"slices"
	"sync"

	"omplint/analyzers/internal/engine/exec"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Program is what the entries of one program share.
type Program struct {
	// defines holds the macros that the build defines.
	defines map[string]bool
	// externals returns the globals that libraries may define, by their names.
	externals func() map[string]*ir.Global
	// started holds the APIs that any path has used, and startedBefore those that had been when a
	// static object's constructor returned. They decide what is logged, never what a path does.
	started       []*model.API
	startedBefore map[*memory.Object][]*model.API
}

// NewProgram returns the state of a program's libraries before any has been called.
func NewProgram(program *ir.Program) *Program {
	p := &Program{defines: map[string]bool{}, startedBefore: map[*memory.Object][]*model.API{}}
	p.externals = sync.OnceValue(func() map[string]*ir.Global {
		named := map[string]*ir.Global{}
		for _, g := range program.Globals {
			if !g.Internal {
				named[g.Name] = g
			}
		}
		return named
	})
	for _, unit := range program.Units {
		for _, name := range unit.Build.Defines {
			p.defines[name] = true
		}
	}
	return p
}

// Library executes the modelled calls of one entry. It implements exec.Library.
type Library struct {
	*exec.Interpreter
	shared *Program
	// kept describes the objects in which libraries have stored callables.
	kept map[*memory.Object]*kept
	axes map[axisKey]machine.Axis
}

// Library returns the meaning of the program's modelled calls for an interpreter.
func (p *Program) Library(x *exec.Interpreter) *Library {
	return &Library{x, p, map[*memory.Object]*kept{}, map[axisKey]machine.Axis{}}
}

// Constructed implements exec.Library.
func (x *Library) Constructed(static *memory.Object) {
	x.shared.startedBefore[static] = x.shared.started
}

// Call implements exec.Library.
func (x *Library) Call(s *machine.State, call *machine.Call, f *model.Function) []*machine.State {
	defer func(outer bool, modelled *machine.Call) { x.InModel, x.Modelled = outer, modelled }(x.InModel, x.Modelled)
	x.InModel, x.Modelled = true, call
	x.noteUse(call, f.API)
	x.Steps += len(f.Effects) / 4
	c := &modelCall{operands: operands{Library: x, call: call, api: f.API, layer: f.Layer}, began: s.Branch}
	var first ir.Expr
	if len(call.Args) > 0 {
		first = call.Args[0].Expr
	}
	if described, ok := Describe(call.Callee, first, call.Span, f); ok && !x.RunsInDeviceMemory() {
		if at := x.OutsideLaunchers(call.Span); described.Kind == event.KernelLaunch && at.Inner.IsValid() {
			described.Span, described.Name, described.Function = at.Span, at.Name, at.Frame.Function.Callee.Name
		}
		c.transfers = true
		defer x.BeginVisit(described)()
	}
	checkLeaks := x.DeferLeaks()
	ends := x.Paths.JoinAll(c.run(s, f.Effects))
	checkLeaks(ends)
	return ends
}

// noteUse notes that an API is called, which starts its runtime or finds it gone.
func (x *Library) noteUse(call *machine.Call, api *model.API) {
	switch p := x.shared; {
	case !api.EndsAtExit || x.Quiet:
	case x.Exit == nil:
		if !slices.Contains(p.started, api) {
			p.started = plist.With(p.started, api)
		}
	case x.Exit.Phase == event.ELFDestructor || x.Exit.Object != nil && !slices.Contains(p.startedBefore[x.Exit.Object], api):
		x.NoteLateOffload(call.Callee.Name, call.Span, api.Title)
	}
}

// Describe returns the kernel or the transfer that a call at a span is, if its model queues a kernel or
// work on a buffer that may be the host's, or copies to or from a device. first is its first argument, or nil.
func Describe(callee *ir.Callee, first ir.Expr, at ir.Span, f *model.Function) (event.Offload, bool) {
	if slices.ContainsFunc(f.Effects, isKernel) {
		callee = cmp.Or(ir.KernelAt(first), callee)
		return event.Offload{Kind: event.KernelLaunch, Span: at, Name: callee.Name}, true
	}
	return event.Offload{Kind: event.LibraryCopy, Span: at, Name: callee.Name}, slices.ContainsFunc(f.Effects, func(e model.Effect) bool {
		switch action := e.Action.(type) {
		case model.Submit:
			return len(action.Reads)+len(action.Writes) > 0 && action.Space != model.DeviceSpace
		case model.Copy:
			return action.ToDevice != nil || action.FromDevice != nil
		case model.Fit:
			return true
		}
		return false
	})
}
