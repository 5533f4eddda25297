package flow

import (
	"slices"
	"strings"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// systemCode is what is known of the bodies of system functions.
type systemCode struct {
	summaries map[*ir.Callee]*systemSummary
	copies    map[systemSite]*ir.Function
	// modelled holds the classes of which a method with a model is called.
	modelled map[ir.ID]bool
}

// systemSummary is what a system function does, itself or through others.
type systemSummary struct {
	followed, frees bool
	traits          Traits
	// calls holds the user's functions that it calls.
	calls []*ir.Callee
}

type systemSite struct {
	callee        *ir.Callee
	span          ir.Span
	caller, names string
}

func newSystemCode() systemCode {
	return systemCode{summaries: map[*ir.Callee]*systemSummary{}, copies: map[systemSite]*ir.Function{}}
}

// FollowsSystem reports whether the body of a system function is executed. Its model comes first,
// and so do those of its class, which lay an object out in their own way. A function that starts
// work on a device is not followed either: the library answers for that work.
func (p *Program) FollowsSystem(callee *ir.Callee) bool { return p.summarize(callee).followed }

// SystemMayFree reports whether a system function that is followed may free a block.
func (p *Program) SystemMayFree(callee *ir.Callee) bool { return p.summarize(callee).frees }

// SystemBodyAt returns a system function's body as if the caller had written it at the call: with the
// call's span, the caller's name, and the names of the arguments for its pointers.
func (p *Program) SystemBodyAt(callee *ir.Callee, caller string, span ir.Span, names []string) *ir.Function {
	site := systemSite{callee, span, caller, strings.Join(names, " ")}
	f := p.system.copies[site]
	if f == nil {
		f = callee.Body.CopyAt(span)
		renamed := *callee
		renamed.Name, f.Callee = caller, &renamed
		for i, param := range f.Params[:min(len(f.Params), len(names))] {
			if param.Type.IsPointer() {
				param.Name = names[i]
			}
		}
		p.system.copies[site] = f
	}
	return f
}

var notFollowed = &systemSummary{}

func (p *Program) summarize(root *ir.Callee) *systemSummary {
	if root == nil || root.Body == nil {
		return notFollowed
	}
	if known := p.system.summaries[root]; known != nil {
		return known
	}
	summary := &systemSummary{}
	p.system.summaries[root] = notFollowed
	if p.yieldsToModel(root) {
		return notFollowed
	}
	usesDevice := false
	for reached, i := []*ir.Callee{root}, 0; i < len(reached); i++ {
		reached[i].Body.Body.Instrs(func(instr ir.Instr) {
			call, isCall := instr.(*ir.Call)
			switch {
			case !isCall || call.Callee == nil:
				_, deletes := instr.(*ir.Delete)
				summary.frees = summary.frees || deletes
			case p.Model(call.Callee) != nil:
				usesDevice = usesDevice || slices.ContainsFunc(p.Model(call.Callee).Effects, isDeviceCopy)
				summary.frees = summary.frees || slices.ContainsFunc(p.Model(call.Callee).Effects, mayFree)
			case !call.Callee.System:
				summary.calls, summary.frees = append(summary.calls, call.Callee), true
			case call.Callee.Body != nil:
				if !p.yieldsToModel(call.Callee) && !slices.Contains(reached, call.Callee) {
					reached = append(reached, call.Callee)
				}
				return
			}
			summary.traits |= p.ownTraits(instr)
		})
	}
	if summary.followed = !usesDevice && summary.traits&(Offloads|Allocates) == 0; summary.followed {
		p.system.summaries[root] = summary
	}
	return p.system.summaries[root]
}

func (p *Program) yieldsToModel(callee *ir.Callee) bool {
	if p.system.modelled == nil {
		p.findModelledClasses()
	}
	return p.Model(callee) != nil || p.system.modelled[classOf(callee)]
}

func (p *Program) findModelledClasses() {
	p.system.modelled = map[ir.ID]bool{}
	for _, unit := range p.program.Units {
		for _, f := range slices.Concat(unit.Functions, unit.SystemFunctions) {
			f.Body.Instrs(func(instr ir.Instr) {
				if call, ok := instr.(*ir.Call); ok && call.Callee != nil && classOf(call.Callee) != "" && p.Model(call.Callee) != nil {
					p.system.modelled[classOf(call.Callee)] = true
				}
			})
		}
	}
}

// classOf returns the ID of a method's class, or "".
func classOf(callee *ir.Callee) ir.ID {
	if callee.Method && RecordAt(callee.Params[0]) != nil {
		return RecordAt(callee.Params[0]).ID
	}
	return ""
}

func isDeviceCopy(e model.Effect) bool {
	action, copies := e.Action.(model.Copy)
	return copies && (action.ToDevice != nil || action.FromDevice != nil)
}

func mayFree(e model.Effect) bool {
	_, frees := e.Action.(model.Free)
	block, allocates := e.Action.(model.Allocate)
	return frees || allocates && block.Replaces != nil
}
