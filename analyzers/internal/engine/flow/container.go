package flow

import (
	"slices"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// Allocator is the methods of a class of the user's from which a standard container gets its blocks.
// Either is nil if it is not in sight.
type Allocator struct{ Allocate, Deallocate *ir.Function }

func (p *Program) noteAllocator(f *ir.Function) {
	allocates, deallocates := model.IsAllocatorMethod(f.Callee)
	if !allocates && !deallocates {
		return
	}
	if class := RecordAt(f.Callee.Params[0]); class != nil {
		found := p.allocators[class.ID]
		if allocates {
			found.Allocate = f
		} else {
			found.Deallocate = f
		}
		p.allocators[class.ID] = found
	}
}

// AllocatorOf returns the allocator of a container, which may be nil.
func (p *Program) AllocatorOf(container *ir.Record) Allocator {
	if container == nil || len(container.TemplateArgs) < 2 || container.TemplateArgs[1].Record == nil {
		return Allocator{}
	}
	return p.allocators[container.TemplateArgs[1].Record.ID]
}

// eachLibraryCallee visits the user's functions that a library may run for a call: the callables
// that it is given, and the constructors, destructors and allocators of what its containers hold.
func (p *Program) eachLibraryCallee(call *ir.Call, visit func(*ir.Callee)) {
	visit(call.Builds)
	m := p.Model(call.Callee)
	releases := m == nil && call.Callee.IsDestructor() || m != nil && slices.ContainsFunc(m.Effects, func(e model.Effect) bool {
		switch e.Action.(type) {
		case model.Free, model.Destroy, model.Allocate:
			return true
		}
		return false
	})
	for _, arg := range call.Args {
		record := RecordAt(arg.Type)
		if record == nil {
			continue
		}
		visit(record.Invoke)
		for _, operator := range record.Operators {
			visit(operator.Callee)
		}
		if releases {
			p.eachOwner(record, visit)
		}
	}
}

// eachOwner visits the functions by which a library's class gets and gives up what it holds.
func (p *Program) eachOwner(record *ir.Record, visit func(*ir.Callee)) {
	for _, f := range [...]*ir.Function{p.AllocatorOf(record).Allocate, p.AllocatorOf(record).Deallocate} {
		if f != nil {
			visit(f.Callee)
		}
	}
	for _, t := range record.TemplateArgs {
		switch {
		case t.Record == nil || t.Record.Destructor == nil:
		case t.Record.Destructor.System:
			p.eachOwner(t.Record, visit)
		default:
			visit(t.Record.Destructor)
			for _, overrider := range p.overriders[t.Record.Destructor.ID] {
				visit(overrider)
			}
		}
	}
}
