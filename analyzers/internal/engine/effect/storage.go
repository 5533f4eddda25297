package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Storage begins and ends objects.
type Storage struct{ *Set }

// Death is how and where storage dies.
type Death struct {
	How  event.Death
	At   ir.Span
	Name string
	// Automatic says that the end of a scope brought it about.
	Automatic bool
}

// Allocate begins an object that belongs to the current instruction. The size may be nil.
func (x Storage) Allocate(s *machine.State, storage event.Storage, size sym.Value) *memory.Object {
	o := x.Heap.Adopt(x.Symbol(point.Object+point.Role(storage.Class), 0), storage)
	o.Repeated, o.BornOn = x.IsInSweep(), s.Branch
	x.Begin(s, o, size)
	return o
}

// Begin starts the life of an object, with no values.
func (x Storage) Begin(s *machine.State, o *memory.Object, size sym.Value) {
	if size != nil {
		s.NoteLength(size)
	}
	if !x.IsOnDevice() {
		x.Ledger.NoteBirth(o)
	}
	s.Set(o, &memory.Content{Size: size, Annotation: device.Declared(x.RunsInDeviceMemory())})
}

// BeginScalar starts the life of a scalar variable that has a value.
func (x Storage) BeginScalar(s *machine.State, o *memory.Object, v sym.Value) {
	size := memory.ScalarSize(o.Type)
	cells := []memory.Cell{memory.ScalarCell(x.Zero, size, x.NameFloat(v), o.Type.IsPointer())}
	s.Set(o, &memory.Content{Size: x.Int(size), Cells: cells, Annotation: device.Declared(x.RunsInDeviceMemory())})
}

// Free ends the block that a pointer leads to.
func (x Storage) Free(s *machine.State, pointer sym.Value, how event.Death, from machine.Origin) {
	o, offset := s.Resolve(pointer)
	if o == nil || o.IsCopy() || o.Constant != nil || o.IsAutomatic() || o.Class == event.Static {
		return
	}
	if x.Accesses.CheckFreed(s, o, from, event.FreedUse{Again: true}) {
		return
	}
	s.InvalidateAliases(o)
	if offset != x.Zero && o.HasUnknownOrigin() {
		return
	}
	if offset.Is(sym.Sibling) {
		s.Invalidate(o, x.LossAt(event.UnknownElement, from.Span))
		return
	}
	d := Death{How: how, At: from.Span, Name: ir.Spell(from.Addr)}
	if x.Destroying != nil && how == event.Freed {
		d.Automatic = true
		call, isCall := x.Instr.(*ir.Call)
		if o.Class == event.Contained || o.HasUnknownOrigin() && isCall && call.Callee != nil && call.Callee.IsDestructor() {
			d.At, d.Name = x.Destroying.At, x.Destroying.Variable.Name
		}
	}
	if o.API != nil && !s.HasEnded(o) {
		o.Freed, o.FreedOn = new(x.OutsideWrappers(from.Span, from.Addr).Call(x.LibraryCall().Name)), s.Branch
		// Each launch of a graph frees what it has recorded the end of.
		o.Adopted = o.Adopted || x.Operation != nil && x.Operation.IsOnlyRecorded
		x.references.freesBlocks = x.references.freesBlocks || o.Tracked
	}
	x.End(s, o, d)
}

// End ends the life of an object, and logs what still needs it.
func (x Storage) End(s *machine.State, o *memory.Object, d Death) {
	c := s.Content(o)
	if c == nil {
		return
	}
	u := device.UsageOf(c)
	if x.Summary != nil && x.Kernel == nil && (len(u.Stale) > 0 || s.Pending().Touches(o)) {
		// The accesses that are kept so far came before this.
		earlier := plist.Filter(x.Summary.Accesses, func(a machine.Access) bool { return a.Object == o })
		x.Accesses.Settle(s, &machine.Summary{Start: x.Summary.Start, Accesses: earlier})
	}
	// A summary that is given up has left out its directives.
	if isTrial := x.Quiet || x.Summary != nil && x.Summary.Abandoned; !isTrial && !x.checkPendingDeath(s, o, d) {
		x.checkMappedDeath(s, o, c, d)
	}
	x.Accesses.NoteEnd(s, o)
	s.Devices().EndCopies(u)
	o.GivenUp = o.GivenUp || !o.Repeated && x.InAllocator()
	if x.Discard(s, o); o.Seeded {
		s.Set(o, &memory.Content{Ended: true})
	}
}

// Discard removes objects, with no checks but on the pointers in them.
func (x Storage) Discard(s *machine.State, objects ...*memory.Object) {
	for _, o := range objects {
		if !s.HasOwn(o) {
			continue
		}
		cells := s.Content(o).Cells
		s.Set(o, nil)
		for _, held := range cells {
			if held.Pointer && held.Kind == memory.Scalar {
				x.references.dropPointer(s, held.Value)
			}
		}
	}
}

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
		needed := (u.Device == nil || u.Existence) && work.MayHappen(u)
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

func mayExist(s *machine.State, c *memory.Content) bool {
	return c.Exists == nil || s.Feasible(c.Exists)
}

// whileItExists returns the path as far as an object was allocated and not freed.
func whileItExists(s *machine.State, c *memory.Content) *machine.State {
	if c.Exists == nil {
		return s
	}
	return s.Given(c.Exists, nil)
}
