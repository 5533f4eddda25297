package engine

import (
	"maps"
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A function is no longer followed once it has been costly both in all and on average. By then it
// has been seen in several states, and would crowd out the rest. It is then taken to do at most
// what it was seen to do.
const (
	costlyHostCode = 5_000
	costlyKernels  = 8_000
	costlyPerCall  = 250
	// Steps count so many times over once half of an entry's budget is gone.
	thrift = 8

	// So many calls are followed first, or more while none has reached a device.
	leastCalls, leastIdleCalls = 2, 3
)

// history is what a function's calls have cost and done.
type history struct {
	calls, steps int
	// reshapes says that one changed a pointer or a device table, or freed what was there.
	reshapes bool
	// changed holds, for each object that was an argument, the numbers that a call changed.
	changed map[*object][]interval
}

// visits counts a function's calls from one entry, and those that launched a kernel.
type visits struct{ all, launching int }

// follows decides whether to execute a function's body.
func (x *machine) follows(f *ir.Function) bool {
	for caller := x.frame; caller != nil; caller = caller.caller {
		if caller.function == f {
			return false
		}
	}
	tooDeep, tooLate := x.frame.depth >= x.limits.Depth, x.entry.steps > x.entry.budget
	if x.flow.Traits(f)&flow.Offloads == 0 {
		return !tooDeep && (!tooLate || len(f.Body.Blocks) == 1) && !x.isCostly(f)
	}
	if !tooDeep && !tooLate {
		return !x.isCostly(f)
	}
	if !x.entered[f] {
		x.cutOff[f] = true
	}
	bound := event.StepBound
	if tooDeep {
		bound = event.DepthBound
	}
	x.journal.cutoff(x.frame.function, bound)
	return false
}

func (x *machine) isCostly(f *ir.Function) bool {
	r, seen := x.histories[f], x.entry.visits[f]
	if r == nil || r.steps <= r.calls*costlyPerCall {
		return false
	}
	steps := r.steps
	if x.entry.steps > x.entry.budget/2 {
		steps *= thrift
	}
	enough := x.entry.open && (seen.all > 0 || x.program.Main != nil)
	if x.flow.Traits(f)&flow.Offloads == 0 {
		return steps > costlyHostCode && (enough || seen.all >= leastCalls)
	}
	return steps > costlyKernels && (enough || seen.launching >= leastCalls || seen.all >= leastIdleCalls || r.reshapes && seen.all >= leastCalls)
}

// observe executes a call and adds it to the function's history.
func (x *machine) observe(s *state, f *ir.Function, inv *invocation) []*state {
	before, steps, launches := *s, x.entry.steps, x.entry.launches
	ends := x.enter(s, f, inv)
	r, seen := x.histories[f], x.entry.visits[f]
	if r == nil {
		r = &history{}
		x.histories[f] = r
	}
	r.calls, r.steps, seen.all = r.calls+1, r.steps+x.entry.steps-steps, seen.all+1
	if x.entry.launches > launches {
		seen.launching++
	}
	x.entry.visits[f] = seen
	if x.entry.steps-steps > costlyPerCall && !r.reshapes {
		for _, end := range ends {
			x.noteChanges(r, inv, &before, end)
		}
	}
	return ends
}

func (x *machine) noteChanges(r *history, inv *invocation, before, after *state) {
	if r.changed == nil {
		r.changed = map[*object][]interval{}
	}
	for _, arg := range inv.args {
		if o, _ := x.resolve(before, arg.value); o != nil && r.changed[o] == nil {
			r.changed[o] = []interval{}
		}
	}
	r.reshapes = r.reshapes || after.result != nil && after.result.Base() != nil
	x.eachChange(before, after, func(o *object, a, b *content) {
		if a == nil || o.host != nil {
			return
		}
		r.reshapes = r.reshapes || b == nil || !a.vague && !o.isForeign() && !slices.EqualFunc(a.mappings, b.mappings, (*mapping).sameEntry)
		for i := 0; b != nil && i < len(b.cells); i++ {
			if c := b.cells[i]; !slices.Contains(a.cells, c) {
				r.reshapes = r.reshapes || c.pointer && c.kind == scalarCell && x.readCells(before, o, a.cells, c.interval, true) != c.value
				if known, isArgument := r.changed[o]; isArgument && !slices.Contains(known, c.interval) {
					r.changed[o] = append(known, c.interval)
				}
			}
		}
	})
}

// skip stands in for a call of any one of some functions that are in sight but are not followed.
func (x *machine) skip(s *state, inv *invocation, result *ir.Type, callees ...*ir.Callee) *state {
	var traits flow.Traits
	var functions []*ir.Function
	for _, callee := range callees {
		if f := x.program.Functions[callee.ID]; f != nil {
			traits, functions = traits|x.flow.Traits(f), append(functions, f)
		}
	}
	if traits&flow.Waits != 0 {
		s.async.pending, s.async.recorded = nil, nil
	}
	if len(functions) == 0 || len(callees) > 1 && x.program.Main == nil {
		return x.callUnseen(s, inv, result)
	}
	reshapes, seen := traits&(flow.Lasts|flow.StoresPointers) != 0, &history{}
	if r := x.histories[functions[0]]; len(callees) == 1 && r != nil && r.changed != nil && !r.reshapes {
		reshapes, seen = false, r
	}
	all := *inv
	all.args = slices.Concat(inv.args, x.changeableGlobals(s, functions))
	for i, arg := range all.args {
		x.scribbleDeep(s, arg)
		if reshapes && x.kernel == nil {
			x.escape(s, arg.value)
		} else if traits&flow.Offloads != 0 {
			x.eachReachable(s, arg.value, func(o *object) { x.wipeAll(s, o.hostSide()) })
		}
		if o, _ := x.resolve(s, arg.value); o != nil && o.typ != nil && o.typ.Kind == ir.Struct && seen.changed[o] != nil {
			for _, at := range seen.changed[o] {
				x.forget(s, o, s.hull(at, sym.Varying|sym.Passing), false, sym.Havoc)
			}
			x.wipeAll(s, o)
			all.args[i].value = x.Zero
		}
	}
	x.scribble(s, &all, reshapes && x.kernel == nil)
	return x.unknownResult(s, inv, result, false)
}

func (x *machine) changeableGlobals(s *state, functions []*ir.Function) (args []argument) {
	for _, f := range functions {
		for _, g := range x.flow.Globals(f) {
			if !g.Type.IsReadOnly() {
				args = append(args, argument{value: x.globalAddress(s, x.globalObject(g)), typ: &ir.Type{Kind: ir.Pointer, Elem: g.Type}})
			}
		}
	}
	return args
}

// noteDataRegion gives the functions that have not reached a device yet a new chance, the first
// time that a directive puts data there.
func (x *machine) noteDataRegion(d *ir.Directive) {
	if (d.Has(ir.TargetData) || d.Has(ir.TargetEnterData)) && !x.entry.dataRegions[d] {
		x.entry.dataRegions[d] = true
		maps.DeleteFunc(x.entry.visits, func(f *ir.Function, seen visits) bool {
			return seen.launching == 0 && x.flow.Traits(f)&flow.Offloads != 0 && !x.histories[f].reshapes
		})
	}
}
