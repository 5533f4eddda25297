package effect

import (
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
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
	// An abandoned summary has skipped its directives, so its mappings prove nothing.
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
