package machine

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Fault describes what goes wrong with o at a place, where the code calls it by a name, or by its own.
func (m *Machine) Fault(s *State, o *memory.Object, at ir.Span, name string, certain bool) event.Fault {
	f := event.Fault{Storage: o.Storage, At: at, Function: m.FunctionName(), Name: cmp.Or(name, o.Name), Certain: certain}
	if f.Basis = m.Seeds.Basis(o); f.Basis != nil {
		f.Certain, f.Storage.Name = false, cmp.Or(f.Basis.Class, f.Storage.Name, o.Atom.Name)
	}
	if m.Launched != nil {
		f.Launch = &m.Launched.Call
	}
	if o.Born.IsValid() {
		f.Trace = []event.Step{trace.Birth(o.Storage)}
	}
	if c := s.Content(o); c != nil {
		f.Trace = append(f.Trace, device.UsageOf(c).Trail.Steps(o.Born, m.Frame)...)
		if mappings := device.UsageOf(c).Mappings; len(mappings) > 0 {
			f.Container = mappings[0].Site.Caller
		}
		f.Certain = f.Certain && (c.Exists == nil || s.Facts.Decide(c.Exists) == sym.Yes)
	}
	f.Doubtful = s.Plausibility(o) != sym.Yes
	f.Trace = trace.WithDeciding(f.Trace, s.Branch, o.Host().Atom)
	return f
}

// PendingFault is a Fault whose trace ends with the start of an operation that has a use of o.
func (m *Machine) PendingFault(s *State, o *memory.Object, op *pending.Operation, u pending.Use, at ir.Span, name string) event.Fault {
	f := m.Fault(s, o, at, name, !op.InEmptyLoop)
	f.Trace = trace.WithQueueing(f.Trace, trace.Step(event.Queued, op.Span, u.Name))
	if op.MissedBy.IsValid() {
		f.Trace = append(f.Trace, trace.Step(event.WaitedForOther, op.MissedBy, u.Name))
	}
	f.Trace = trace.WithBranches(f.Trace, s.Branch, op.Start.Branch)
	return f
}

// Describe returns an operation as an event speaks of it, for one of its uses.
func (m *Machine) Describe(op *pending.Operation, u pending.Use) event.Operation {
	described := op.Describe(u)
	described.InOtherTask = op.Task != nil && op.Task.Parent != m.Task
	return described
}

// NoteLateOffload logs a directive, or a call of the API with a title, if the program is exiting.
func (m *Machine) NoteLateOffload(name string, at ir.Span, api string) {
	if m.Exit != nil && !m.Quiet && m.Journal.IsNew(journal.Key{Kind: journal.LateOffload, At: at}) {
		m.Journal.Log.LateOffloads = append(m.Journal.Log.LateOffloads, event.LateOffload{
			Fault: event.Fault{At: at, Function: m.FunctionName(), Name: name, Certain: true},
			Phase: m.Exit.Phase, Root: m.Exit.Root, API: api,
		})
	}
}

// IsToBlame reports whether a site may be the place to mend what goes wrong with its storage. An
// allocator's is not: it maps every block alike, for as long as that lives.
func (m *Machine) IsToBlame(site event.Site) bool {
	return m.Census == nil || !m.Census.IsAllocators(site.Directive)
}

// InAllocator reports whether the code runs for an allocator that unmaps the blocks which it takes back.
func (m *Machine) InAllocator() bool {
	for in := m.Frame; in != nil; in = in.Caller {
		if _, deallocates := model.IsAllocatorMethod(in.Function.Callee); !deallocates {
			break
		} else if m.Flow.Traits(in.Function)&flow.Lasts != 0 {
			return true
		}
	}
	return false
}

// PlaceOutsideWrappers moves a fault out to the call of the wrapper's method in which it happens.
func (m *Machine) PlaceOutsideWrappers(f *event.Fault, in *point.Frame) {
	for ; in != nil; in = in.Caller {
		if in.Function.Callee.System {
			continue // its code stands at the call already
		}
		if f.Function = in.Function.Callee.Name; in.Caller == nil || !m.worksOnArguments(in.Function) {
			return
		}
		f.At, f.Name = in.Call, ""
	}
}

// OutsideWrapper returns the activation that calls, directly or not, the wrapper's method in which
// some text lies, with the call and the wrapper's name. It returns what it is given for other text.
func (m *Machine) OutsideWrapper(in *point.Frame, at ir.Span, name string) (*point.Frame, ir.Span, string) {
	for in.Caller != nil && in.Receiver != nil && m.IsWrappersMethod(in.Function) {
		in, at, name = in.Caller, in.Call, cmp.Or(ir.Spell(in.Receiver), name)
	}
	return in, at, name
}

// IsWrappersMethod reports whether f is a method of a class whose instances the census tells apart.
func (m *Machine) IsWrappersMethod(f *ir.Function) bool {
	if m.Census == nil || !f.Callee.Method {
		return false
	}
	class := flow.RecordAt(f.Callee.Params[0])
	return class != nil && class.Invoke == nil && len(class.Fields) > 0 && m.Census.Places().IsWrapper(class)
}

// worksOnArguments reports whether a function's callers choose its storage: it is a wrapper's
// method, or is given no record at all.
func (m *Machine) worksOnArguments(f *ir.Function) bool {
	return !slices.ContainsFunc(f.Callee.Params, func(t *ir.Type) bool {
		record := flow.RecordAt(t)
		return record != nil && m.Census.Places().NamesParts(record)
	}) && len(f.Params) > 0
}
