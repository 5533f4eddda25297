package openmp

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// variable is a variable from outside that a construct uses.
type variable struct {
	addr ir.Expr
	typ  *ir.Type
	// key is what rebinds it, and address and size are those of its present storage.
	key           memory.Binding
	address, size sym.Value
}

// captures lists the addresses of the variables from outside that the body or a reduction mentions.
func (c construct) captures() []ir.Expr {
	return c.Flow.Captures(c.d.Body, c.d.ReductionOperands())
}

// storageOf returns the expression for a captured variable's storage, which for a reference is its referent's.
func storageOf(addr ir.Expr) (ir.Expr, *ir.Type) {
	t := flow.VariableAt(addr).Type()
	if t.Reference && t.Elem != nil {
		return &ir.Load{Addr: addr, Type: t}, t.Elem
	}
	return addr, t
}

// variableAt describes a variable. It fails for one that has no storage yet.
func (c construct) variableAt(s *machine.State, addr ir.Expr, t *ir.Type) (v variable, ok bool) {
	v = variable{addr: addr, typ: t}
	v.key, v.address = c.BindingOf(s, addr)
	o, _ := s.Resolve(v.address)
	if o == nil || s.Content(o) == nil {
		return v, false
	}
	v.size = cmp.Or(c.SizeOf(t), s.Content(o).Size)
	return v, true
}

// clauseOn returns the first list item of the given kinds that is the variable, or nil.
func (c construct) clauseOn(s *machine.State, v *variable, kinds ...ir.ClauseKind) (*ir.Clause, *ir.Item) {
	for clause, item := range c.items(kinds...) {
		if ir.Spell(item.Base) == ir.Spell(v.addr) && c.Probe(s, item.Base) == v.address {
			return clause, item
		}
	}
	return nil, nil
}

func (c construct) isNamedBy(s *machine.State, v *variable, kinds ...ir.ClauseKind) bool {
	clause, _ := c.clauseOn(s, v, kinds...)
	return clause != nil
}

// applyDataSharing privatises what the private and firstprivate clauses name.
func (c construct) applyDataSharing(s *machine.State) (private []*memory.Object) {
	for clause, item := range c.items(ir.Private, ir.Firstprivate) {
		if v, ok := c.variableAt(s, item.Base, item.Type); !c.isNamedBy(s, &v, ir.Lastprivate) && ok {
			private = append(private, c.privateCopy(s, &v, clause.Kind == ir.Firstprivate, machine.Origin{Span: item.Span, Addr: item.Base}))
		}
	}
	return private
}

func (c construct) privateCopy(s *machine.State, v *variable, initialised bool, from machine.Origin) *memory.Object {
	o := c.Privatise(s, v.key, ir.Spell(v.addr), v.size)
	to := machine.Origin{Span: from.Span}
	switch {
	case !initialised:
	case v.typ.IsScalar():
		c.Data.Store(s, o.Address(), c.Data.Load(s, v.address, v.typ, from), v.typ, to)
	default:
		from.Padded = true
		c.Data.Copy(s, machine.Buffer{Address: o.Address(), Size: v.size, Origin: to}, machine.Buffer{Address: v.address, Size: v.size, Origin: from})
		if record := v.typ.Innermost().Record; record != nil && record.Destructor != nil {
			// Its constructor has copied what it owns, or shares that with the original.
			s.Write(o, memory.Cell{Interval: constraint.Sized(c.Zero, v.size), Kind: memory.Zeros})
			s.Havoc(o, constraint.Interval{}, sym.Havoc, c.unsupported("a private copy of an object that owns storage"))
		}
	}
	return o
}
