// Package footprint measures the private storage of kernels, through the functions they call.
// It goes by declarations alone, so it also covers kernels that no path reaches.
package footprint

import (
	"cmp"
	"maps"
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

func bySize(vs event.PrivateSet) event.PrivateSet {
	return slices.SortedStableFunc(slices.Values(vs), func(a, b event.Private) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), a.Span.Compare(b.Span))
	})
}

func through(call *ir.Call, v event.Private) event.Private {
	v.Calls = append([]*ir.Call{call}, v.Calls...)
	return v
}

// Measure returns the program's kernels in order of place, once for each instantiation.
func Measure(program *ir.Program) []event.Footprint {
	m := &measurer{program: program, summaries: map[entry]*summary{}}
	var kernels []event.Footprint
	for _, id := range slices.Sorted(maps.Keys(program.Functions)) {
		f := program.Functions[id]
		f.Body.Instrs(func(instr ir.Instr) {
			d, ok := instr.(*ir.Directive)
			if !ok || !d.Has(ir.Target) || d.Body == nil || runsOnAncestor(d) {
				return
			}
			s := m.summarise(&ir.Graph{Blocks: []*ir.Block{{Instrs: []ir.Instr{d}, Exit: &ir.Return{}}}}, nil, false)
			kernel := event.Footprint{Directive: d, Function: f.Callee.Name, Thread: bySize(s.thread)}
			for _, v := range s.team {
				kernel.Team = append(kernel.Team, v.Private)
			}
			kernel.Team = bySize(kernel.Team)
			kernels = append(kernels, kernel)
		})
	}
	slices.SortStableFunc(kernels, func(a, b event.Footprint) int { return a.Directive.Span.Compare(b.Directive.Span) })
	return kernels
}

func runsOnAncestor(d *ir.Directive) bool {
	device := d.Clause(ir.Device)
	return device != nil && device.Ancestor
}

type measurer struct {
	program   *ir.Program
	summaries map[entry]*summary
}

// An entry is a function as a team's initial thread, or as the threads of a parallel region, run it.
type entry struct {
	function *ir.Function
	parallel bool
}

type summary struct {
	team   []teamVariable
	thread event.PrivateSet
	// sharedParams indexes the parameters whose pointees reach the threads of a parallel region.
	sharedParams []int
}

// A teamVariable counts once, however many calls lead to it: compilers reserve it statically.
type teamVariable struct {
	event.Private
	owner cell
}

// callee returns the summary of what a call runs. It is empty for a recursive call, and for a
// callee that is not in sight or not fixed.
func (m *measurer) callee(call *ir.Call, parallel bool) *summary {
	if call.Callee == nil || call.Virtual || m.program.Functions[call.Callee.ID] == nil {
		return &summary{}
	}
	e := entry{m.program.Functions[call.Callee.ID], parallel}
	if m.summaries[e] == nil {
		m.summaries[e] = &summary{}
		m.summaries[e] = m.summarise(e.function.Body, e.function.Params, parallel)
	}
	return m.summaries[e]
}

func (m *measurer) summarise(body *ir.Graph, params []*ir.Local, parallel bool) *summary {
	s := newSharing(m, params)
	s.graph(body, scope{parallel: parallel})
	result := &summary{team: s.team, thread: s.peak(body, parallel)}
	for i, param := range params {
		if s.sharers[cell{local: param, pointee: true}].IsValid() {
			result.sharedParams = append(result.sharedParams, i)
		}
	}
	return result
}
