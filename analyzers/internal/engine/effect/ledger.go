package effect

import (
	"strings"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file tells the ledger of transfers.

// DescribeCopy completes what the ledger needs to know of a copy of some bytes of a host's object.
func (x *Set) DescribeCopy(s *machine.State, t event.Transfer, at ir.Span, host *memory.Object, bytes constraint.Interval) ledger.Copy {
	c := ledger.Copy{Transfer: t, Fault: event.Fault{Storage: host.Storage, At: at, Function: x.FunctionName()}}
	if x.Visit != nil {
		c.Visit, c.OfKernel = x.Visit.Span, x.isOfKernel()
	}
	c.Deferred = x.Deferred
	c.IsKnown = s.IsKnown(host) && !host.Seeded && !host.Repeated && !host.InLibrary && x.Team == nil && !x.IsInSweep() && !x.IsInLibraryLoop() &&
		bytes.Hi != nil && !bytes.Is(sym.Varying)
	return c
}

func (t *Transfer) describeCopy(s *machine.State, sec *device.Section, toDevice bool, trigger event.Trigger) ledger.Copy {
	site := sec.Site
	if trigger == event.WithMapping {
		// Its map type serves all callers.
		site.Caller = nil
	}
	return t.DescribeCopy(s, event.Transfer{Site: site, ToDevice: toDevice, Trigger: trigger}, site.Span(), sec.Object, sec.Interval)
}

func (t *Transfer) pair(sec *device.Section, m *device.Mapping) ledger.Pair {
	return ledger.Pair{Host: sec.Object, Device: m.Copy, Interval: sec.Interval, Shift: t.Zero}
}

// addCopyToLedger notes a copy of a section, which withMapping says is the first or the last of its entry.
func (t *Transfer) addCopyToLedger(s *machine.State, sec *device.Section, m *device.Mapping, toDevice, withMapping bool) {
	// Storage that is not known may well be there already, if the program keeps any on a device.
	mayNotCopy := withMapping && (sec.MustExist || m.MayPreexist && t.Flow.HasDataConstructs())
	if mayNotCopy || sec.Gaps || sec.Table != nil || sec.MapsPointees != nil || sec.Pointer || sec.This || sec.Site.Captured {
		t.addUnknownCopyToLedger(s, sec)
		return
	}
	trigger := event.OnRequest
	if withMapping {
		trigger = event.WithMapping
	}
	c := t.describeCopy(s, sec, toDevice, trigger)
	c.IsKnown = c.IsKnown && !m.MayPreexist && !m.Seeded && !m.Associated
	t.Ledger.NoteCopy(t.pair(sec, m), c, s.Branch)
}

// addUnknownCopyToLedger notes that a section may be copied, with bytes or at a time that is not known.
func (t *Transfer) addUnknownCopyToLedger(s *machine.State, sec *device.Section) {
	t.Ledger.Note(sec.Object, ledger.Reads|ledger.Writes|ledger.OnAnySide)
	for _, trigger := range [...]event.Trigger{event.OnRequest, event.WithMapping} {
		t.Ledger.NoteUnknownCopy(t.describeCopy(s, sec, true, trigger))
		t.Ledger.NoteUnknownCopy(t.describeCopy(s, sec, false, trigger))
	}
}

func (t *Transfer) describeMapping(s *machine.State, sec *device.Section) ledger.Mapping {
	// To map a struct or what its members lead to at another time changes what is attached.
	hasPointers := sec.Member || sec.HolderMember || sec.This || sec.Pointer || sec.Table != nil || sec.MapsPointees != nil ||
		sec.Site.Item != nil && sec.Site.Item.Type.MayHoldPointers() || sec.Site.Item == nil && sec.Object.Type.MayHoldPointers() ||
		sec.Holder != nil && !isLocalVariable(s, sec.Holder)
	m := ledger.Mapping{Site: sec.Site, IsMovable: t.Structured && !t.Deferred && !hasPointers && !sec.Gaps && !sec.Zero && !sec.Always}
	if t.Device == s.DefaultDevice {
		m.DefaultDevice = s.DefaultDevice
	}
	return m
}

// isLocalVariable reports whether an address is that of a pointer variable which no device has.
func isLocalVariable(s *machine.State, address sym.Value) bool {
	o, _ := s.Resolve(address)
	return o != nil && o.Type.IsPointer() && (o.Global == nil || o.Global.Linkage == ir.HostOnly)
}

// A member must be so many times smaller than its struct to be worth mapping by itself.
const smallMember = 8

// addOnlyMemberToLedger notes that a kernel uses one small member of the struct that a section is, if it does.
func (x *Set) addOnlyMemberToLedger(s *machine.State, sec *device.Section, accesses []machine.Access) {
	if sec.Hi == nil || sec.Site.Item != nil && len(sec.Site.Item.Dims) > 0 || sec.Element <= memory.PointerSize {
		return
	}
	m, presence := s.Devices().Find(sec.Object, x.Kernel.Device, sec.Interval)
	if presence != device.Present {
		return
	}
	var used event.UsedMember
	for _, a := range accesses {
		if a.Object != m.Copy {
			continue
		}
		member := memberOf(a.Addr, sec.Site.Variable())
		// No clause may name a bit-field or a member of a union.
		if member == nil || member.Owner == nil || member.Owner.SharesBytes || a.Frame != x.Frame ||
			member.Type.MayHoldPointers() || member.Type.Size*smallMember > sec.Element ||
			used.Name != "" && used.Name != ir.Spell(member) {
			return
		}
		used = event.UsedMember{Name: ir.Spell(member), Bytes: member.Type.Size, Written: used.Written || a.Write}
	}
	if strings.HasPrefix(used.Name, sec.Site.Variable()+".") {
		x.Ledger.NoteOnlyMember(m.Copy, used)
	}
}

// memberOf returns the member of a struct variable in which an address lies, or nil.
func memberOf(addr ir.Expr, variable string) *ir.Member {
	switch addr := addr.(type) {
	case *ir.Index:
		return memberOf(addr.Base, variable)
	case *ir.Member:
		if _, isElement := addr.Base.(*ir.Index); !isElement && addr.Name != "" && ir.Spell(addr.Base) == variable {
			return addr
		}
		return memberOf(addr.Base, variable)
	}
	return nil
}
