package directive

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Variable is a variable from outside that a construct uses.
type Variable struct {
	Addr ir.Expr
	Type *ir.Type
	// Address and Size are those of its present storage, and key is what rebinds it.
	Address, Size sym.Value
	key           memory.Binding
}

// Captures lists the addresses of the variables from outside that the body or a reduction mentions.
func (c Construct) Captures() []ir.Expr {
	return c.Flow.Captures(c.Directive.Body, c.Directive.ReductionOperands())
}

// StorageOf returns the address and the type of a captured variable, or for a reference those of its referent.
func StorageOf(addr ir.Expr) (ir.Expr, *ir.Type) {
	t := flow.VariableAt(addr).Type()
	if t.Reference && t.Elem != nil {
		return &ir.Load{Addr: addr, Type: t}, t.Elem
	}
	return addr, t
}

// VariableAt describes a variable. It fails for one that has no storage yet.
func (c Construct) VariableAt(s *machine.State, addr ir.Expr, t *ir.Type) (v Variable, ok bool) {
	v = Variable{Addr: addr, Type: t}
	v.key, v.Address = c.BindingOf(s, addr)
	o, _ := s.Resolve(v.Address)
	if o == nil || s.Content(o) == nil {
		return v, false
	}
	v.Size = cmp.Or(c.SizeOf(t), s.Content(o).Size)
	return v, true
}

// clauseOn returns the first list item of the given kinds that is the variable, or nil.
func (c Construct) clauseOn(s *machine.State, v *Variable, kinds ...ir.ClauseKind) (*ir.Clause, *ir.Item) {
	for clause, item := range c.Items(kinds...) {
		if ir.Spell(item.Base) == ir.Spell(v.Addr) && c.Probe(s, item.Base) == v.Address {
			return clause, item
		}
	}
	return nil, nil
}

// IsNamedBy reports whether a clause of one of some kinds has the variable as an item.
func (c Construct) IsNamedBy(s *machine.State, v *Variable, kinds ...ir.ClauseKind) bool {
	clause, _ := c.clauseOn(s, v, kinds...)
	return clause != nil
}

// ApplyDataSharing privatises what the private and firstprivate clauses name.
func (c Construct) ApplyDataSharing(s *machine.State) (private []*memory.Object) {
	for clause, item := range c.Items(ir.Private, ir.Firstprivate) {
		if len(item.Dims) > 0 {
			private = append(private, c.PrivateSection(s, clause, item)...)
		} else if v, ok := c.VariableAt(s, item.Base, item.Type); !c.IsNamedBy(s, &v, ir.Lastprivate) && ok {
			private = append(private, c.PrivateCopy(s, &v, clause.Kind == ir.Firstprivate, machine.Origin{Span: item.Span, Addr: item.Base}))
		}
	}
	return private
}

// PrivateCopy gives a variable storage of its own, with its value if it is initialised.
func (c Construct) PrivateCopy(s *machine.State, v *Variable, initialised bool, from machine.Origin) *memory.Object {
	o := c.Privatise(s, v.key, ir.Spell(v.Addr), v.Size)
	to := machine.Origin{Span: from.Span}
	switch {
	case !initialised:
	case v.Type.IsScalar():
		c.Data.Store(s, o.Address(), c.Data.Load(s, v.Address, v.Type, from), v.Type, to)
	default:
		from.Padded = true
		c.Data.Copy(s, machine.Buffer{Address: o.Address(), Size: v.Size, Origin: to}, machine.Buffer{Address: v.Address, Size: v.Size, Origin: from})
		if record := v.Type.Innermost().Record; record != nil && record.Destructor != nil {
			// Its constructor has copied what it owns, or shares that with the original.
			s.Write(o, memory.Cell{Interval: constraint.Sized(c.Zero, v.Size), Kind: memory.Zeros})
			s.Havoc(o, constraint.Interval{}, sym.Havoc, c.Unsupported("a private copy of an object that owns storage"))
		}
	}
	return o
}

// PrivateSection gives the array or the pointer of a section storage of its own, whose values are unknown.
func (c Construct) PrivateSection(s *machine.State, clause *ir.Clause, item *ir.Item) []*memory.Object {
	variable, throughPointer := item.Base, false
	if load, ok := item.Base.(*ir.Load); ok && !load.Type.Reference {
		variable, throughPointer = load.Addr, true
	}
	key, _ := c.BindingOf(s, variable)
	array := c.Privatise(s, key, ir.Spell(variable), nil)
	s.Havoc(array, constraint.Interval{}, sym.Havoc, c.Unsupported("a section in a "+clause.Name+" clause"))
	if !throughPointer {
		return []*memory.Object{array}
	}
	pointer := c.Privatise(s, key, ir.Spell(variable), c.Int(memory.PointerSize))
	c.Data.Put(s, pointer, c.Zero, memory.PointerSize, array.Address(), true)
	return []*memory.Object{array, pointer}
}
