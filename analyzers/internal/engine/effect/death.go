package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/point"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file checks storage that dies while it is mapped, or while a pending operation needs it.

// checkPendingDeath logs the operations that still need o, and reports whether there were any.
func (x Storage) checkPendingDeath(s *machine.State, o *memory.Object, d Death) (found bool) {
	describe := func(s *machine.State, op *pending.Operation, u pending.Use) event.PendingDeath {
		found := event.PendingDeath{Fault: x.PendingFault(s, o, op, u, d.At, d.Name), Operation: x.Describe(op, u), How: d.How, Automatic: d.Automatic}
		// A block with a device's number is another runtime's to free.
		found.Certain = found.Certain && (o.Space == nil || !s.Pending().OthersMayWaitFor(op, u))
		return found
	}
	work := s.Pending()
	work.Operations = pending.ReplaceUses(work.Operations, o, func(op *pending.Operation, u pending.Use) *pending.Use {
		// A kernel that has its data on the device does not need the host's copy.
		needed := (u.Device == nil || u.LifetimeOnly) && work.MayHappen(u)
		if needed && x.mayOvertake(s, op) && s.Feasible(op.When) && !x.Frame.IsUncaught() {
			found = true
			if s := s.Given(op.When, op.Through); x.IsNewFault(s, o, journal.Key{Kind: journal.PendingDeath, At: d.At, Other: op.Span, Name: o.Name}) {
				x.Journal.Log.PendingDeaths = append(x.Journal.Log.PendingDeaths, describe(s, op, gravest(op, u)))
			}
		}
		return nil
	})
	// A graph that allocates a block does so again in each launch.
	comesBack := slices.ContainsFunc(work.Recorded, func(op *pending.Operation) bool { return op.Allocates(o) })
	work.Recorded = pending.ReplaceUses(work.Recorded, o, func(op *pending.Operation, u pending.Use) *pending.Use {
		if comesBack {
			return nil
		}
		u.Died = new(describe(s, op, u))
		return &u
	})
	return found
}

// mayOvertake reports whether the code that is running can be shown not to wait for an operation.
func (x Storage) mayOvertake(s *machine.State, op *pending.Operation) bool {
	own := x.Operation
	return own == nil || !own.Follows(op) && (own.RunsCode || own.API == nil || s.Pending().MayRace(op, own))
}

// gravest returns the use of the same object that best explains why an operation needs it.
func gravest(op *pending.Operation, u pending.Use) pending.Use {
	for _, other := range op.Uses {
		if other.Object == u.Object && other.Device == nil && other.Write && !u.Write {
			u = other
		}
	}
	return u
}

func (x Storage) checkMappedDeath(s *machine.State, o *memory.Object, c *memory.Content, d Death) {
	mappings := device.UsageOf(c).Mappings
	if len(mappings) == 0 || x.Frame.IsFailing() || !mayExist(s, c) || o.Seeded && !x.Seeds.Owns(s.Memory(), o) {
		return
	}
	x.references.noteKept(s, o, c, d.At, event.KeptToEnd)
	if d.Automatic && x.Frame.MainReturn() != nil || x.Exit != nil {
		// Nothing will be allocated at this address again.
		return
	}
	for _, m := range mappings {
		if m.Permanent || m.Count() == 0 || m.Seeded && !o.Seeded {
			continue
		}
		site := m.Site
		if len(m.References) > 0 {
			site = m.References[0].Site
		}
		inner := d.At
		d, in := x.outsideAllocators(d, site)
		if m.Seeded && !x.IsToBlame(site) && !deallocates(in) {
			// The container has another allocator, so the block is not the one that it was taken for.
			continue
		}
		if x.IsNewFault(s, o, journal.Key{Kind: journal.MappedDeath, At: d.At, Other: site.Span()}) {
			found := event.MappedDeath{Fault: x.Fault(s, o, d.At, d.Name, true), Site: site, How: d.How}
			if d.At != inner {
				found.Inner, found.InnerFunction = inner, found.Function
			}
			if found.Function = site.Function; in != nil {
				found.Function = in.Function.Callee.Name
			}
			if m.Seeded {
				x.PlaceOutsideWrappers(&found.Fault, x.Frame)
				x.references.unreleased = append(x.references.unreleased, seededDeath{found, o})
			} else {
				x.Journal.Log.MappedDeaths = append(x.Journal.Log.MappedDeaths, found)
			}
		}
	}
}

// outsideAllocators moves a death out of the allocators that do not answer for a site's mapping. All
// storage goes through them, and they know nothing of it.
func (x Storage) outsideAllocators(d Death, site event.Site) (Death, *point.Frame) {
	in := x.Frame
	for ; in != nil && in.Caller != nil; in = in.Caller {
		if !deallocates(in) || model.AllocateBeside(in.Function.Callee.Name) == site.Function {
			break
		}
		if d.At = in.Call; in.Caller.Calling != nil && len(in.Caller.Calling.Args) > 1 {
			d.Name = ir.Spell(in.Caller.Calling.Args[1].Value)
		}
	}
	return d, in
}

// deallocates reports whether an activation is an allocator's. It is nil where an entry's parameters end.
func deallocates(in *point.Frame) (does bool) {
	if in != nil {
		_, does = model.IsAllocatorMethod(in.Function.Callee)
	}
	return does
}
