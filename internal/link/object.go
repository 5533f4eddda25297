package link

import (
	"slices"

	"omplint/internal/ir"
)

// An object is a unit as a linker sees it.
type object struct {
	unit *ir.Unit
	main *ir.Function
	// defines says where each external name is defined. Units that agree on the place share an
	// inline function or a template.
	defines  []definition
	needs    []ir.ID
	offloads bool
}

type definition struct {
	id    ir.ID
	place ir.Span
}

func newObject(unit *ir.Unit) *object {
	o := &object{unit: unit}
	o.offloads = slices.ContainsFunc(unit.Pragmas, func(p ir.Pragma) bool { return p.Offload && p.State == ir.Active })

	seen := map[ir.ID]bool{}
	for _, f := range unit.Functions {
		seen[f.Callee.ID] = true
		if f.Role == ir.Main {
			o.main = f
		} else if !f.Internal && f.Role != ir.StaticInit && f.Role != ir.StaticFini {
			o.defines = append(o.defines, definition{f.Callee.ID, f.Span})
		}
	}
	for _, v := range unit.Globals {
		switch {
		case v.Internal:
		case v.Defined:
			o.defines = append(o.defines, definition{v.ID, v.Span})
		default:
			o.needs = append(o.needs, v.ID)
		}
	}
	callees(unit, func(c *ir.Callee) {
		if c != nil && !c.System && !seen[c.ID] {
			seen[c.ID] = true
			o.needs = append(o.needs, c.ID)
		}
	})
	return o
}

// callees visits each function that the unit may call.
func callees(unit *ir.Unit, visit func(*ir.Callee)) {
	for _, f := range unit.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			if call, ok := instr.(*ir.Call); ok {
				visit(call.Callee)
			}
		})
		f.Body.Exprs(func(e ir.Expr) {
			if addr, ok := e.(*ir.FuncAddr); ok {
				visit(addr.Callee)
			}
		})
	}
	for _, class := range unit.Classes {
		for _, overrider := range class.Overriders {
			visit(overrider.Final)
		}
	}
	for _, variant := range unit.Variants {
		visit(variant.Callee)
	}
}

// An index finds the objects without a main that define or need a name.
type index struct {
	objects           []*object
	definers, clients map[ir.ID][]*object
}

func newIndex(units []*ir.Unit) *index {
	x := &index{definers: map[ir.ID][]*object{}, clients: map[ir.ID][]*object{}}
	for _, unit := range units {
		o := newObject(unit)
		x.objects = append(x.objects, o)
		if o.main != nil {
			continue
		}
		for _, d := range o.defines {
			x.definers[d.id] = append(x.definers[d.id], o)
		}
		for _, id := range o.needs {
			x.clients[id] = append(x.clients[id], o)
		}
	}
	return x
}

func (o *object) placeOf(id ir.ID) ir.Span {
	return o.defines[slices.IndexFunc(o.defines, func(d definition) bool { return d.id == id })].place
}
