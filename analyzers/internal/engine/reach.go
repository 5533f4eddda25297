package engine

import (
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file follows the addresses that device code uses to the storage behind them.

// globalAddress returns where code finds a global that no construct has rebound, or that one has.
func (x *machine) globalAddress(s *state, o *object) value {
	address := x.rebind(o.address(), false)
	if x.kernel == nil || address != o.address() {
		return address
	}
	if o.global != nil && o.global.Linkage == ir.DeclareLocal {
		return x.deviceLocal(o).address()
	}
	// A device function's globals are there by declare target, written or implied.
	if address = x.translate(s, address, x.kernel.device); address == o.address() && !o.typ.IsReadOnly() && !o.isLink() {
		x.obscure(s, o)
	}
	return address
}

// deviceLocal returns the devices' own instance of a global, of whose values nothing is known.
func (x *machine) deviceLocal(o *object) *object {
	return x.namedObject(objectName{o.global.ID, deviceLocalName}, func(own *object) { own.Name, own.memory = o.Name, model.DeviceMemory })
}

func (o *object) isLink() bool { return o.global != nil && o.global.Linkage == ir.DeclareLink }

// mayBeAttached reports whether the pointers in o may have been translated out of sight.
func (x *machine) mayBeAttached(s *state, o *object) bool {
	c := x.content(s, o)
	switch {
	case c == nil || x.unified:
		return false
	case c.loose:
		return true
	case o.host != nil:
		return !x.isKnown(s, o.host)
	}
	return !c.onDevice && o.memory != model.DeviceMemory
}

// reachFromDevice handles a kernel's access through a host address.
func (x *machine) reachFromDevice(s *state, a *access, c *content) {
	o := a.object
	if x.isReachable(o, c) || o.global != nil && o.typ.IsReadOnly() {
		return
	}
	m, p := x.find(s, o, x.kernel.device, interval{a.offset, a.offset})
	if p == present {
		a.object = m.twin
	} else {
		a.unplaced = true
	}
	if !x.isKnown(s, o) || c.loose || p == unclear {
		// The first row of a table speaks for the others.
		x.kernel.known = x.kernel.known && (p == present && !m.unsure || o.isLaterRow())
		return
	}
	if x.quiet || a.possible || s.path.restsOnLostValue(nil) {
		return
	}
	x.noteUnmapped(s, o, a, x.unmappedReason(s, a, p == present), s.path == x.region.start)
}

func (x *machine) noteUnmapped(s *state, o *object, a *access, reason event.UnmappedReason, certain bool) {
	if x.journal.isNew(unmappedAccess, a.span, x.kernel.directive.Span, "") {
		x.journal.log.Unmapped = append(x.journal.log.Unmapped, event.UnmappedAccess{
			Fault: x.accessFault(s, o, a, certain), Kernel: x.kernel.directive, Reason: reason,
		})
	}
}

func (b *branch) restsOnLostValue(since *branch) bool {
	for ; b.length() > since.length(); b = b.parent {
		if b.cond.Is(sym.Havoc) && !b.cond.Is(sym.Varying) {
			return true
		}
	}
	return false
}

func (x *machine) unmappedReason(s *state, a *access, isPresent bool) event.UnmappedReason {
	pointer := ir.PointerOf(a.addr)
	if pointer == nil {
		return event.NotPresent
	}
	holder, _ := x.resolve(s, x.probe(func() value { return x.eval(s, pointer.Addr) }))
	var entries []*mapping
	if holder != nil && holder.host != nil {
		entries = x.entriesOf(s, holder)
	}
	switch {
	case isPresent && len(entries) == 1 && entries[0].site.Name == "this[:1]" && entries[0].site.Item == nil:
		return event.ImplicitMember
	case len(entries) == 1 && entries[0].pointerOnly:
		return event.PointerOnly
	case isPresent:
		return event.NotAttached
	}
	return event.NotPresent
}
