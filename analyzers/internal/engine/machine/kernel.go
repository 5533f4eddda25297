package machine

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Kernel is code that is running on a device.
type Kernel struct {
	Directive *ir.Directive
	Device    sym.Value
	// PrivateScalars lists the scalars of which it has its own copy though the program did not ask for one.
	PrivateScalars []PrivateScalar
	// LoadedFrom holds the object from which each expression last loaded a pointer.
	LoadedFrom map[ir.Expr]*memory.Object
	// Undeclared lists the globals that its callees use, and that nothing puts on the device.
	Undeclared []UndeclaredGlobal
	// Unportable holds the objects whose host address it gets from some compilers only, and why.
	Unportable map[*memory.Object]event.UnmappedReason
	// Inferring is set if some compilers work out by themselves what the code of that activation needs on the
	// device. They copy it there, unless RequiresPresence is set.
	Inferring        *point.Frame
	RequiresPresence bool
	// Named holds the structs that it maps implicitly, while its clauses name what some members point to.
	Named map[*memory.Object]NamedMembers
}

// UndeclaredGlobal is a global that a kernel's callees use, and that nothing puts on the device. WasKnown
// says that nothing out of sight had changed it.
type UndeclaredGlobal struct {
	Object   *memory.Object
	WasKnown bool
}

// UsesUndeclared reports whether o is among the Undeclared of k, which may be nil.
func (k *Kernel) UsesUndeclared(o *memory.Object) bool {
	return k != nil && slices.ContainsFunc(k.Undeclared, func(g UndeclaredGlobal) bool { return g.Object == o })
}

// NamedMembers spans the members of a struct whose targets a kernel's clauses name. Site is that of the first.
type NamedMembers struct {
	constraint.Interval
	Site event.Site
}

// PrivateScalar is a kernel's Copy of the variable of some size at an address.
type PrivateScalar struct {
	Copy          *memory.Object
	Address, Size sym.Value
	Site          event.Site
}

// KernelDirective returns the directive of the kernel that is running, or nil.
func (s *Scope) KernelDirective() *ir.Directive {
	if s.Kernel == nil {
		return nil
	}
	return s.Kernel.Directive
}
