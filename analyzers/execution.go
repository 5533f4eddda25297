// Package analyzers holds the analyses that the rules share. They yield facts, never wording.
package analyzers

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/engine"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
	"omplint/internal/pass"
)

// Options is what the analyses need beside the program.
type Options struct {
	Models *model.Set
	// MaxSteps and MaxDepth bound the execution of one entry point; 0 takes the default.
	MaxSteps, MaxDepth int
	// AllSteps, if not 0, abandons an execution that takes more steps in all. Its log is then of no use.
	AllSteps int
	// Edit is nil if the whole program is to be run.
	Edit *Edit
}

// Given yields the Options, which the caller supplies.
var Given = pass.Input[Options]("options", "the library models and the bounds of the analysis")

// Execution yields the *event.Log of the program's abstract execution.
var Execution = &analysis.Analyzer{
	Name:       "execution",
	Doc:        "follow storage, device tables and pending operations along the program's paths",
	Requires:   []*analysis.Analyzer{pass.Current, Given, described, census, focused},
	ResultType: reflect.TypeFor[*event.Log](),
	Run: func(p *analysis.Pass) (any, error) {
		driver, options := pass.Of(p), p.ResultOf[Given].(Options)
		functions := p.ResultOf[described].(*flow.Program)
		if functions == nil {
			return &event.Log{}, nil
		}
		limits := engine.Limits{Steps: options.MaxSteps, Depth: options.MaxDepth, AllSteps: options.AllSteps, Focus: p.ResultOf[focused].(*engine.Focus)}
		return engine.Run(driver.Context, driver.Program, functions, p.ResultOf[census].(*classes.Census), limits), nil
	},
}

// offloads reports whether the program has anything of which the execution could find a fault.
func offloads(program *ir.Program, models *model.Set) bool {
	found := false
	asked := map[ir.ID]bool{}
	for _, f := range program.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			switch instr := instr.(type) {
			case *ir.Directive:
				found = found || offloadsOrDefers(instr)
			case *ir.Call:
				if !found && instr.Callee != nil && !asked[instr.Callee.ID] {
					asked[instr.Callee.ID] = true
					found = usesDeviceOrQueue(models.LookupIn(program, instr.Callee))
				}
			}
		})
		if found {
			return true
		}
	}
	return false
}

func offloadsOrDefers(d *ir.Directive) bool {
	for _, c := range d.Constructs {
		switch c {
		case ir.Target, ir.TargetData, ir.TargetEnterData, ir.TargetExitData, ir.TargetUpdate, ir.Task, ir.Taskloop, ir.Dispatch:
			return true
		}
	}
	return false
}

func usesDeviceOrQueue(f *model.Function) bool {
	if f == nil {
		return false
	}
	if f.API != nil && f.API.EndsAtExit {
		return true
	}
	for _, effect := range f.Effects {
		switch action := effect.Action.(type) {
		case model.Submit, model.Launch, model.Associate:
			return true
		case model.Allocate:
			if action.Memory == model.DeviceMemory {
				return true
			}
		case model.Access:
			if action.Space == model.DeviceSpace || action.Device != nil {
				return true
			}
		case model.Copy:
			if action.ToDevice != nil || action.FromDevice != nil {
				return true
			}
		case model.Free:
			if action.Device != nil {
				return true
			}
		}
	}
	return false
}
