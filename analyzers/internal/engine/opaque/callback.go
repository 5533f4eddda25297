package opaque

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/internal/ir"
)

// Callbacks returns the program's functions that a call out of sight may run: the closures that it is
// given, the functions that its arguments lead to and, if its target is not known, any that fits.
func (x *Calls) Callbacks(s *machine.State, call *machine.Call) (found []*ir.Function) {
	add := func(callee *ir.Callee) {
		if callee != nil && x.Program.Functions[callee.ID] != nil {
			found = append(found, x.Program.Functions[callee.ID])
		}
	}
	for _, arg := range call.Args {
		if record := flow.RecordAt(arg.Type); record != nil {
			add(record.Invoke)
			for _, operator := range record.Operators {
				add(operator.Callee)
			}
		}
	}
	for _, arg := range call.Args {
		if o, _ := s.Resolve(arg.Value); o != nil {
			add(o.Function())
		}
	}
	addressed := x.Flow.AddressedOffloaders()
	if len(addressed) == 0 {
		return found
	}
	if call.Callee == nil {
		found = append(found, plist.Filter(addressed, func(f *ir.Function) bool { return len(f.Params) == len(call.Args) })...)
	}
	addAll := func(targets []*memory.Object) {
		for _, o := range targets {
			add(o.Function())
		}
	}
	for _, arg := range call.Args {
		addAll(s.Targets(arg.Value, nil))
		s.SearchReachable(arg.Value, func(o *memory.Object) { addAll(s.Pointees(o, constraint.Interval{})) })
	}
	return found
}
