package openacc

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/directive"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// compute is a parallel, serial or kernels construct. It implements directive.Rules.
type compute struct {
	construct
	region *region
	device sym.Value
	// unchanged holds the names of the aggregates that the region only reads.
	unchanged map[string]bool
	// scratch lists the scalars that compilers may or may not copy back.
	scratch []directive.Variable
}

// kernel is a compute construct whose variables have been captured.
type kernel struct {
	*compute
	launch *directive.Kernel
}

func (c construct) capture(s *machine.State, o *directive.Offload) kernel {
	k := &compute{construct: c, region: c.program.regionOf(c.Frame.Function, c.Directive), device: o.Transfer.Device, unchanged: map[string]bool{}}
	for clause, item := range c.Items(ir.Firstprivate) {
		if sec, ok := c.Section(s, clause, item); ok && len(item.Dims) > 0 && sec.Hi != nil {
			c.Accesses.Use(s, directive.BufferOf(sec), false)
		}
	}
	return kernel{k, o.Capture(s, k)}
}

// Run runs the kernel, with its maps and unmaps.
func (k kernel) Run(s *machine.State) *machine.State {
	s = k.launch.Run(s)
	for _, v := range k.scratch {
		o, offset := s.Resolve(v.Address)
		s.HavocNumbers(o, constraint.Sized(offset, v.Size), sym.Havoc)
	}
	return s
}

func (k *compute) Passing(s *machine.State, v *directive.Captured) directive.Passing {
	variable := flow.RootOf(v.Addr)
	switch use := k.region.uses[variable]; {
	case use&devicePointer != 0:
		return directive.AsDevicePointer
	case use&private != 0 && (!v.Type.IsScalar() || use&privateSection != 0):
		return directive.AsPrivate
	case use&inDataClause != 0:
		return directive.ByMapping
	case v.Type.IsPointer():
		return directive.ByTranslation
	case !v.Type.IsScalar():
		k.unchanged[v.Site.Name] = use&changed == 0
		return directive.ByMapping
	default:
		return k.passingOfScalar(s, v, use)
	}
}

// passingOfScalar decides how a number gets into the region if no data clause in sight names it.
func (k *compute) passingOfScalar(s *machine.State, v *directive.Captured, use usage) directive.Passing {
	isKernels := k.Directive.Has(ir.Kernels)
	// NVIDIA's compiler finds reductions by itself.
	comesBack := isKernels && use&changed != 0 || use&reduced != 0 || k.program.forNVHPC && use&changed != 0 && use&readFirst != 0
	switch {
	case use&private != 0:
		return directive.ByValue
	case comesBack && use&readFirst == 0 && k.Directive.Clause(ir.Async) != nil:
		// Some compilers make a temporary private, so the host need not wait for it.
		k.scratch = append(k.scratch, v.Variable)
		return directive.ByValue
	case comesBack, isKernels && k.device != nil && s.Devices().IsPresent(v.Address, k.device) == sym.Yes:
		return directive.ByMapping
	}
	// To copy what the region only reads comes to the same.
	return directive.ByImplicitValue
}

func (k *compute) MapImplicitly(_ *machine.State, sec device.Section, t *ir.Type) []device.Section {
	// Some compilers do not copy back what the region only reads, and with the others that changes nothing.
	sec.To, sec.From, sec.Hold = true, !t.IsReadOnly() && !k.unchanged[sec.Site.Name], true
	// Compilers put constants on the device by themselves.
	sec.MustExist = k.region.defaultsToPresent && !t.IsScalar() && !sec.Site.Captured && (sec.Object.Type == nil || !sec.Object.Type.IsReadOnly())
	return []device.Section{sec}
}

func (k *compute) Describe(running *machine.Kernel) {
	running.Inferring, running.RequiresPresence = k.Frame, k.region.defaultsToPresent
}

// RunRegion runs the body, whose other private variables have been bound.
func (k *compute) RunRegion(s *machine.State) []*machine.State {
	return k.runBody(s, func() (private []*memory.Object) {
		for clause, item := range k.Items(ir.Private, ir.Firstprivate) {
			if len(item.Dims) > 0 {
				private = append(private, k.PrivateSection(s, clause, item)...)
			}
		}
		return private
	})
}

// runLoop executes a loop or an atomic construct.
func (c construct) runLoop(s *machine.State) []*machine.State {
	return c.runBody(s, func() []*memory.Object { return c.ApplyDataSharing(s) })
}

// runBody runs the body once, for an arbitrary gang, worker and lane.
func (c construct) runBody(s *machine.State, privatise func() []*memory.Object) []*machine.State {
	defer c.Restore(c.Scope)
	defer c.Variables.Nest()()
	d := c.Directive
	if d.Has(ir.Atomic) {
		c.Exclusive = true
		c.ForgetUpdated(s)
	}
	isSequential := slices.ContainsFunc(d.Clauses, func(clause *ir.Clause) bool { return clause.Name == "seq" })
	if d.Has(ir.Loop) && c.Kernel != nil && !isSequential {
		c.SharedOut = c.Flow.Graph(d.Body)
	}
	reductions, private := c.Reductions(s), privatise()
	states := c.RunBody(s, d.Body)
	for _, s := range states {
		if c.Storage.Discard(s, private...); d.Has(ir.Atomic) {
			c.ForgetUpdated(s)
		}
		for _, b := range reductions {
			c.Data.Fill(s, b, nil)
		}
	}
	return states
}
