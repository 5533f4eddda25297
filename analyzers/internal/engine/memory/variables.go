package memory

import (
	"maps"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Variables is the storage of the variables of one activation of a function.
type Variables struct {
	heap   *Heap
	locals []*Object
	// Rebound holds the variables that a construct has given other storage, such as a private copy.
	Rebound map[Binding]sym.Value
}

// Binding names a variable by its own address. A struct and its first member differ in Member.
type Binding struct {
	Address sym.Value
	Member  bool
}

type activation struct {
	function *ir.Function
	running  int
}

// Activate returns the variables of a new activation of f, of which so many others are running.
func (h *Heap) Activate(f *ir.Function, running int) *Variables {
	key := activation{f, running}
	locals := h.locals[key]
	if locals == nil {
		locals = make([]*Object, len(f.Locals))
		h.locals[key] = locals
	}
	return &Variables{heap: h, locals: locals}
}

// Local returns the object of a variable.
func (v *Variables) Local(local *ir.Local) *Object {
	o := v.locals[local.Index]
	if o == nil {
		storage := event.Storage{Name: local.Name, Class: event.Variable, Born: local.Span}
		if local.Name == "" {
			storage.Class = event.Temporary
		}
		o = v.heap.NewObject(storage)
		o.Local, o.Type, v.locals[local.Index] = local, local.Type, o
	}
	return o
}

// Objects returns the variables' objects by ir.Local.Index. That of one which was never used is nil.
func (v *Variables) Objects() []*Object { return v.locals }

// Current returns the address that a variable has now.
func (v *Variables) Current(own Binding) sym.Value {
	if len(v.Rebound) > 0 {
		if other := v.Rebound[own]; other != nil {
			return other
		}
	}
	return own.Address
}

// Nest lets a construct rebind variables until the returned function is called.
func (v *Variables) Nest() (end func()) {
	outer := v.Rebound
	v.Rebound = map[Binding]sym.Value{}
	maps.Copy(v.Rebound, outer)
	return func() { v.Rebound = outer }
}
