package engine

import (
	"cmp"
	"maps"
	"slices"

	"omplint/analyzers/internal/engine/directive"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/library"
	"omplint/analyzers/internal/engine/plist"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// listUnchecked adds to the coverage the kernels and transfers that no path ran.
func (r *run) listUnchecked() {
	r.listUnlisted(r.Flow.Functions, func(f *ir.Function, at []position) event.Loss {
		return event.Loss{Reason: event.NotReached, At: cmp.Or(r.lastPlaceBefore(at), f.Span), Function: f.Callee.Name}
	})
}

// listOutOfFocus does so for those outside the edited files.
func (r *run) listOutOfFocus(focus *Focus) {
	edited := map[*ir.Function]bool{}
	for _, f := range focus.Edited {
		edited[f] = true
	}
	others := slices.DeleteFunc(slices.Clone(r.Flow.Functions), func(f *ir.Function) bool { return edited[f] })
	r.listUnlisted(others, func(*ir.Function, []position) event.Loss { return event.Loss{Reason: event.FarFromEdit} })
}

func (r *run) listUnlisted(functions []*ir.Function, why func(*ir.Function, []position) event.Loss) {
	for _, f := range functions {
		if r.borrowed[f.Callee.ID] {
			continue
		}
		r.eachOffload(f, func(o event.Offload, at []position) {
			if !r.Journal.Coverage.IsListed(o.Span) {
				o.Gap = why(f, at)
				r.Journal.Coverage.Miss(o)
			}
		})
	}
}

// listSkipped blames each offload behind calls that were not followed on the nearest of them.
func (r *run) listSkipped() {
	blamed := maps.Clone(r.progress.Skipped)
	queue := slices.DeleteFunc(slices.Clone(r.Flow.Functions), func(f *ir.Function) bool { return blamed[f] == nil })
	for ; len(queue) > 0; queue = queue[1:] {
		f, why := queue[0], blamed[queue[0]]
		// What ran for unknown callers stands for the call that was not followed.
		if r.entered[f] && why.Reason != event.Abandoned || r.Flow.Traits(f)&flow.Offloads == 0 {
			continue
		}
		r.eachOffload(f, func(o event.Offload, _ []position) {
			if o.Gap = *why; !r.borrowed[f.Callee.ID] || r.Journal.Coverage.IsListed(o.Span) {
				r.Journal.Coverage.Miss(o)
			}
		})
		r.Flow.EachCallee(f, func(callee *ir.Function) {
			if blamed[callee] == nil {
				blamed[callee], queue = why, append(queue, callee)
			}
		})
	}
}

// position is an instruction in a graph.
type position struct {
	graph *ir.Graph
	block *ir.Block
	index int
}

// eachOffload visits a function's kernels and transfers, each with its position and, before that,
// those of the directives around it.
func (r *run) eachOffload(f *ir.Function, visit func(event.Offload, []position)) {
	var search func(*ir.Graph, []position)
	search = func(g *ir.Graph, outer []position) {
		for _, b := range g.Blocks {
			for i, instr := range b.Instrs {
				o, ok := r.describe(instr)
				// What is a copy on the host is a plain access in a kernel.
				isAccess := o.Kind == event.LibraryCopy && f.Callee.Space != ir.HostFunction
				if ok && !isAccess && (o.Kind != event.KernelLaunch || !r.Flow.IsLauncher(f)) {
					o.Function = f.Callee.Name
					visit(o, plist.With(outer, position{g, b, i}))
				}
				if d, ok := instr.(*ir.Directive); ok && d.Body != nil {
					search(d.Body, plist.With(outer, position{g, b, i}))
				}
			}
		}
	}
	search(f.Body, nil)
}

func (r *run) describe(instr ir.Instr) (event.Offload, bool) {
	switch instr := instr.(type) {
	case *ir.Directive:
		return directive.Describe(instr)
	case *ir.Call:
		if instr.Callee != nil && r.Flow.Model(instr.Callee) != nil {
			var first ir.Expr
			if len(instr.Args) > 0 {
				first = instr.Args[0].Value
			}
			return library.Describe(instr.Callee, first, instr.Span, r.Flow.Model(instr.Callee))
		}
		if instr.Callee != nil && r.Flow.IsLauncher(r.Program.Functions[instr.Callee.ID]) {
			return event.Offload{Kind: event.KernelLaunch, Span: instr.Span, Name: instr.Callee.Name}, true
		}
	}
	return event.Offload{}, false
}

// lastPlaceBefore returns the test or the call that no path got past on its way to a position. It is
// invalid if the function never ran.
func (r *run) lastPlaceBefore(at []position) ir.Span {
	for _, p := range slices.Backward(at) {
		g := r.Flow.Graph(p.graph)
		for b := p.block; b != nil; b = g.Dominator(b) {
			if !r.progress.HasRun(g, b) {
				continue
			}
			instrs := b.Instrs
			if b == p.block {
				instrs = instrs[:p.index]
			} else if test, ok := b.Exit.(*ir.Branch); ok {
				return test.Span
			}
			for _, instr := range slices.Backward(instrs) {
				if call, ok := instr.(*ir.Call); ok {
					return call.Span
				}
			}
		}
	}
	return ir.Span{}
}
