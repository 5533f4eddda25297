package races

import (
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// hostFunction is the function around some kernels. It knows the variables that keep their first value, so
// that "int teams = 1" and "half = n / 2" mean in a kernel what they say.
type hostFunction struct {
	*ir.Function
	// changes counts the places that may change each local, and values holds what a store puts there.
	changes  map[*ir.Local]int
	values   map[*ir.Local]ir.Expr
	declared map[*ir.Directive]map[*ir.Local]bool
}

func (p *program) newHostFunction(f *ir.Function) *hostFunction {
	h := &hostFunction{f, map[*ir.Local]int{}, map[*ir.Local]ir.Expr{}, map[*ir.Directive]map[*ir.Local]bool{}}
	for _, param := range f.Params {
		h.changes[param]++
	}
	f.Body.Exprs(func(e ir.Expr) {
		if load, ok := e.(*ir.Load); ok {
			h.changes[flow.VariableAt(load.Addr).Local]--
		} else {
			h.changes[flow.VariableAt(e).Local]++
		}
	})
	f.Body.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Store:
			h.values[flow.VariableAt(instr.Addr).Local] = instr.Value
		case *ir.Directive:
			for _, clause := range instr.Clauses {
				for _, item := range clause.Items {
					h.changes[flow.VariableAt(item.Base).Local]--
				}
			}
		}
	})
	for i, param := range f.Params {
		if h.changes[param] == 1 && param.Type.Kind == ir.Int {
			h.values[param] = p.onlyArgument(f, i)
		}
	}
	return h
}

// onlyArgument returns the constant that all calls of a function give for a parameter, or nil. A program with no
// main may get others.
func (p *program) onlyArgument(f *ir.Function, index int) (only ir.Expr) {
	isOnly := p.Main != nil || f.Internal
	for _, caller := range p.flow.Callers(f) {
		calls := 0
		caller.Body.Instrs(func(instr ir.Instr) {
			if call, ok := instr.(*ir.Call); ok && p.bodyOf(call) == f && index < len(call.Args) {
				given, isConstant := call.Args[index].Value.(*ir.Const)
				earlier, _ := only.(*ir.Const)
				isOnly, only = isOnly && isConstant && (earlier == nil || *earlier == *given), call.Args[index].Value
				calls++
			}
		})
		isOnly = isOnly && calls > 0
	}
	if !isOnly {
		return nil
	}
	return only
}

// declaredIn returns the locals that a directive's body declares.
func (h *hostFunction) declaredIn(d *ir.Directive) map[*ir.Local]bool {
	if h.declared[d] == nil {
		h.declared[d] = map[*ir.Local]bool{}
		d.Body.Instrs(func(instr ir.Instr) {
			if begin, ok := instr.(*ir.Begin); ok {
				h.declared[d][begin.Local] = true
			}
		})
	}
	return h.declared[d]
}

// definition returns the expression that a local always equals, or nil.
func (h *hostFunction) definition(local *ir.Local) ir.Expr {
	value, isFixed := h.values[local], local != nil && h.changes[local] == 1 && !local.Register
	ir.Inspect(value, func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Load:
			operand := flow.VariableAt(e.Addr).Local
			isFixed = isFixed && operand != nil && h.changes[operand] == 1 && !operand.Register && operand.Index < local.Index
		case *ir.Unknown:
			isFixed = false
		}
	})
	if !isFixed {
		return nil
	}
	return value
}

// hostValue returns the value with which a variable of the host enters the kernel, if its definition tells.
func (x *execution) hostValue(p *path, v flow.Variable) (value, bool) {
	definition := x.host.definition(v.Local)
	if definition == nil || x.host.declaredIn(x.directive)[v.Local] {
		return value{}, false
	}
	defer x.restore(x.scope)
	x.scope = scope{frame: x.frame.outermost()}
	found := x.eval(&path{assumed: p.assumed}, definition)
	return found, found.source == 0
}

// capture returns the storage of a variable from outside the kernel.
func (x *execution) capture(v flow.Variable) *block {
	name := ir.Spell(v.Address())
	b := block{variable: &v, fromHost: true, owner: x.owners[name[strings.LastIndexByte(name, ':')+1:]]}
	if g := v.Global; g != nil {
		if linked := x.Globals[g.ID]; linked != nil {
			g = linked
		}
		switch g.Allocator {
		case "omp_thread_mem_alloc":
			b.owner = event.Threads
		case "omp_pteam_mem_alloc", "omp_cgroup_mem_alloc":
			b.owner = event.Teams
		}
		if g.Linkage != ir.HostOnly || x.frame.caller != nil {
			return x.newBlock(b)
		}
	}
	b.isImplicit = v.Type().IsScalar() && !v.Type().Reference && !x.isMapped(v)
	if b.isImplicit && x.directive.Has(ir.Gangs) {
		b.owner = max(b.owner, event.Teams)
	}
	return x.newBlock(b)
}

// isMapped reports whether a clause makes the kernel use the device's one copy of a scalar.
func (k *kernel) isMapped(v flow.Variable) bool {
	if k.directive.Model == ir.OpenACC {
		return slices.ContainsFunc(append(slices.Clip(k.regions), k.directive), func(d *ir.Directive) bool { return names(d, v, ir.Map) })
	}
	return names(k.directive, v, ir.Map, ir.Shared, ir.HasDeviceAddr) || slices.ContainsFunc(k.directive.Clauses, func(c *ir.Clause) bool {
		return c.Kind == ir.Defaultmap && (c.Behavior == ir.BehaveMap || c.Behavior == ir.BehavePresent) &&
			(c.Category == ir.AllVariables || c.Category == ir.Scalars && v.Type().IsNumber())
	})
}

// names reports whether a clause of some kinds lists a variable itself.
func names(d *ir.Directive, v flow.Variable, kinds ...ir.ClauseKind) bool {
	return slices.ContainsFunc(d.Clauses, func(c *ir.Clause) bool {
		return slices.Contains(kinds, c.Kind) && slices.ContainsFunc(c.Items, func(item *ir.Item) bool { return isSame(flow.VariableAt(item.Base), v) })
	})
}

func isSame(v, w flow.Variable) bool {
	return v.Local != nil && v.Local == w.Local || v.Global != nil && w.Global != nil && v.Global.ID == w.Global.ID
}
