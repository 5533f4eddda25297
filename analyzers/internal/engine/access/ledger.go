package access

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
)

// This file tells the ledger of reads and writes.

// addToLedger notes an access to an object, and to all that the object may be.
func (x *Checker) addToLedger(s *machine.State, a *machine.Access) {
	o, use := a.Object, ledger.Reads
	if a.Write {
		use = ledger.Writes
	}
	// What may write a buffer may read it too, unless a model says otherwise.
	if a.Write && a.Possible {
		use |= ledger.Reads
	}
	if x.IsOnDevice() && !device.IsOnDevice(o) {
		use |= ledger.OnAnySide
	}
	if a.Volatile || x.Operation != nil && x.Operation.IsOnlyRecorded {
		x.Ledger.Lose(o)
	}
	x.Ledger.Note(o, use)
	if o.HasUnknownOrigin() && x.Ledger.Watches() {
		for _, alias := range s.Aliases(o) {
			x.Ledger.Note(alias, use|ledger.OnAnySide)
		}
	}
}

// MissObject notes an access through a pointer that leads to no object.
func (x *Checker) MissObject(address sym.Value, write bool) {
	switch {
	case address == nil || address.IsConst():
	case write:
		x.Ledger.Note(nil, ledger.Reads|ledger.Writes)
	default:
		x.Ledger.Note(nil, ledger.Reads)
	}
}

// addOverwriteToLedger notes a kernel's write that is sure to cover all of a device's copy or block.
func (x *Checker) addOverwriteToLedger(s *machine.State, a *machine.Access, f *constraint.Footprint) {
	all := f.Sets[0]
	if !x.Ledger.Watches() || x.Kernel == nil || !a.Object.IsCopy() || a.Possible || !f.IsCertain() || f.Exact == nil || all.Sparse || all.Hi == nil ||
		a.Offset.HasUnit() || all.Is(sym.Havoc|sym.Passing) || a.Size == nil || a.Size.Is(sym.Varying) {
		return
	}
	// A loop that does not move the write may have no pass.
	for l := a.Loop; l != nil && l.Counter != nil; l = l.Outer {
		if !a.Offset.Has(l.Counter) && !l.Trips.IsConst() {
			return
		}
	}
	for _, m := range s.Devices().Entries(a.Object) {
		if s.Covers(all.Interval, m.Interval) {
			x.Ledger.NoteOverwrite(a.Object, m.Interval, s.Branch)
		}
	}
}

// UseAll notes some uses of all that some pointers lead to, by code that is not followed.
func (x *Checker) UseAll(s *machine.State, pointers []sym.Value, use ledger.Use) {
	for _, pointer := range pointers {
		s.SearchReachable(pointer, func(o *memory.Object) { x.Ledger.Note(o, use|ledger.OnAnySide) })
	}
}

// MayUseAll is UseAll, but skips the search on the host while the ledger has no copy to judge.
func (x *Checker) MayUseAll(s *machine.State, pointers []sym.Value, use ledger.Use) {
	if x.Ledger.Watches() || x.IsOnDevice() {
		x.UseAll(s, pointers, use)
	}
}

// MayKeepAll notes that code which is not followed may use all that some pointers lead to, at any later time.
func (x *Checker) MayKeepAll(s *machine.State, pointers []sym.Value) {
	if x.Ledger.Watches() || x.IsOnDevice() {
		for _, pointer := range pointers {
			s.SearchReachable(pointer, x.Ledger.Lose)
		}
	}
}
