package effect

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Launch is a kernel that is about to run on a device.
type Launch struct {
	Directive *ir.Directive
	Device    sym.Value
	// Sections is what has been mapped for it.
	Sections []device.Section
	// Bind gives it its variables, and returns the storage that it made for them.
	Bind func(*machine.State) []*memory.Object
	// Body runs its code for an arbitrary thread, and returns the one outcome, or nil if there is none.
	Body func(*machine.State) *machine.State
}

// Launch runs a kernel, and returns the state after all its threads.
func (x *Set) Launch(s *machine.State, l Launch) *machine.State {
	defer x.Leave(x.Scope)
	kernel := &machine.Kernel{
		Directive: l.Directive, Device: l.Device, LoadedFrom: map[ir.Expr]*memory.Object{},
		Unportable: map[*memory.Object]event.UnmappedReason{},
	}
	summary := &machine.Summary{Start: s.Branch}
	x.Kernel, x.Summary, x.Team, x.Loop, x.Exclusive = kernel, summary, nil, nil, false
	private := l.Bind(s)
	entry := s.Fork()
	s = cmp.Or(l.Body(s.Fork()), s)
	s.Rewind(entry.Path)
	x.Summary = nil
	s.AfterAllPasses(entry, nil)
	for i := range l.Sections {
		x.leaveFlagUnwritten(s, &l.Sections[i], summary)
		x.addOnlyMemberToLedger(s, &l.Sections[i], summary.Accesses)
	}
	x.Accesses.Settle(s, summary)
	for _, scalar := range kernel.PrivateScalars {
		x.losePrivateWrite(s, scalar, summary)
	}
	for _, global := range kernel.Undeclared {
		x.Accesses.SettleUndeclared(s, global, summary)
	}
	x.Storage.Discard(s, private...)
	return s
}

// losePrivateWrite marks as stale a scalar that a kernel changed only in its own copy.
func (x *Set) losePrivateWrite(s *machine.State, scalar machine.PrivateScalar, summary *machine.Summary) {
	var write *machine.Access
	readBack := false
	for i := range summary.Accesses {
		if a := &summary.Accesses[i]; a.Object == scalar.Copy && !a.Possible {
			if readBack = !a.Write; a.Write {
				write = a
			}
		}
	}
	o, offset := s.Resolve(scalar.Address)
	if write == nil || o == nil || write.Loop != nil && slices.Contains(write.Loop.Counters, flow.VariableAt(write.Addr)) {
		return
	}
	footprint := x.Accesses.Footprint(s, write, summary.Start)
	s.Devices().WrotePrivateCopy(o, device.StaleRange{
		ByteSet: constraint.Dense(constraint.Sized(offset, scalar.Size)), When: footprint.When, Maybe: footprint.Maybe, ReadBack: readBack,
		Write: write.Span, Kernel: x.Kernel.Directive, Site: scalar.Site,
	})
}

// leaveFlagUnwritten is for a scalar that is only copied back, and that the kernel sets to a constant
// in one place, for some data only: it stays unwritten for other data. Any other write that depends
// on data is taken to happen, since a search that stores what it found may always succeed.
func (x *Set) leaveFlagUnwritten(s *machine.State, sec *device.Section, summary *machine.Summary) {
	if !sec.From || sec.To || sec.Hi != sec.Lo.Plus(sec.Element) {
		return
	}
	m, p := s.Devices().Find(sec.Object, x.Kernel.Device, sec.Interval)
	if p != device.Present || m.Count() != 1 {
		return
	}
	uses := plist.Filter(summary.Accesses, func(a machine.Access) bool { return a.Object == m.Copy })
	if len(uses) != 1 || !uses[0].StoresConstant || uses[0].Frame != x.Frame || !restsOnData(uses[0].Branch, summary.Start) {
		return
	}
	s.Devices().Change(m, func(m *device.Mapping) {
		m.Stale = plist.Changed(m.Stale, func(r *device.StaleRange) { r.Maybe = true })
	})
	summary.Accesses = plist.Filter(summary.Accesses, func(a machine.Access) bool { return a.Object != m.Copy })
}

// restsOnData reports whether a path took a branch that neither a counter nor a thread's number decides.
func restsOnData(newest, since *constraint.Branch) bool {
	isData := func(a *sym.Atom) bool {
		return a.Kind == sym.Symbol && (a.Lo == nil || a.Bool) && a.Flags&(sym.Varying|sym.Havoc|sym.Derived) == sym.Varying
	}
	for b := range newest.Since(since) {
		if b.Span.IsValid() && b.Cond.Mentions(isData) {
			return true
		}
	}
	return false
}

// ForMany runs code that the host may run for many arguments at once, and returns the state after all.
func (x *Set) ForMany(s *machine.State, body func(*machine.State) *machine.State) *machine.State {
	summary := &machine.Summary{Start: s.Branch}
	x.Summary = summary
	end := body(s.Fork())
	if x.Summary = nil; end == nil {
		return s
	}
	end.Rewind(s.Path)
	end.AfterAllPasses(s, nil)
	x.Accesses.Settle(end, summary)
	return end
}
