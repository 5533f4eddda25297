package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Data reads and writes values as the program does, so that each access is checked.
type Data struct{ *Set }

// Load reads a scalar of type t, which is nil for a pointer.
func (x Data) Load(s *machine.State, address sym.Value, t *ir.Type, from machine.Origin) sym.Value {
	o, offset := s.Resolve(address)
	pointer, size := t == nil || t.IsPointer(), memory.ScalarSize(t)
	if o == nil {
		x.missInKernel(from)
		x.Accesses.MissObject(address, false)
		return x.Lost(t)
	}
	if o.IsRegister() {
		return s.Read(o, offset, size, pointer)
	}
	if o.Kind == memory.GroupShared {
		return x.loadShared(t, from)
	}
	if pointer && x.Kernel != nil {
		x.Kernel.LoadedFrom[from.Addr] = o
	}
	from.Volatile = t != nil && t.Volatile
	o = x.Accesses.Touch(s, machine.Access{Origin: from, Object: o, Offset: offset, Size: x.Int(size)})
	if t.IsFloat() && (!offset.IsConst() || s.Content(o) != nil && s.Content(o).ComputedFloats) {
		return x.ComputedFloat(offset.Flags)
	}
	v := x.read(s, o, offset, size, pointer)
	if !pointer {
		return v
	}
	if !o.IsAutomatic() || o.Class == event.Parameter && o.Local == nil || s.HasUnknownBytes(o, offset) {
		v = x.Seeds.Loaded(s.Memory(), o, offset, v, t)
	}
	if offset.Is(sym.Varying) && o.IsCopy() {
		v = x.firstRow(s, o, offset, v)
	}
	if x.Kernel == nil {
		return v
	}
	if why := s.Devices().Usage(o).PointersDiffer; why != nil && x.standsForBothCopies(s, o) {
		s.Escape(v, why)
	}
	if s.Devices().MayBeAttached(o) {
		return s.Devices().Translate(v, x.Kernel.Device)
	}
	return v
}

// loadShared returns what any work-item of the group may have stored.
func (x Data) loadShared(t *ir.Type, from machine.Origin) sym.Value {
	if t.IsFloat() {
		return x.ComputedFloat(sym.Varying)
	}
	v := x.Unknown(t)
	x.Heap.Explain(v, x.LossAt(event.UnknownElement, from.Span))
	return v
}

func (x Data) missInKernel(from machine.Origin) {
	if x.IsOnDevice() {
		x.MissPointer(from)
	}
}

// firstRow returns the first row of a device's table in place of v, an arbitrary row, if no row is
// attached. Otherwise it returns v.
func (x Data) firstRow(s *machine.State, table *memory.Object, offset, v sym.Value) sym.Value {
	c, tables := s.Content(table), s.Devices()
	if c == nil || v.Base() == nil || !x.Heap.At(v.Base()).HasUnknownOrigin() || tables.MayBeAttached(table) ||
		slices.ContainsFunc(c.Cells, func(held memory.Cell) bool {
			return held.Pointer && (held.Kind != memory.Scalar || tables.IsAttached(held))
		}) {
		return v
	}
	first := offset.InFirstPass()
	row := s.ReadPointer(table, first)
	if !first.IsConst() || row.Base() == nil || x.Heap.At(row.Base()).HasUnknownOrigin() {
		return v
	}
	own := x.Heap.At(row.Base()).Host()
	why := x.LossAt(event.LaterRow, own.Born)
	why.Storage = table.Name
	for _, other := range s.Aliases(x.Heap.At(v.Base())) {
		if other.Host() != own {
			s.Invalidate(other, why)
		}
	}
	if x.Kernel != nil && !x.Platform.Unified {
		x.Miss(why)
	}
	return row
}

// Store writes a scalar of type t, which is nil for a pointer.
func (x Data) Store(s *machine.State, address, v sym.Value, t *ir.Type, from machine.Origin) {
	o, offset := s.Resolve(address)
	if o == nil {
		x.missInKernel(from)
		x.Accesses.MissObject(address, true)
		s.Escape(v, x.LossAt(event.UnknownPointer, from.Span))
		return
	}
	size := memory.ScalarSize(t)
	if !o.IsRegister() {
		// A kernel that stores a device address attaches a pointer by hand. The host keeps its own.
		byHand := x.Kernel != nil && o.IsCopy() && v.Base() != nil ||
			x.Kernel == nil && t.IsPointer() && x.replacesDeviceAddress(s, o, constraint.Bytes(offset, memory.PointerSize), v)
		from.Possible, from.Volatile = from.Possible || byHand, t != nil && t.Volatile
		from.Unchanged = !v.IsConst() && x.Operation == nil && s.Pending().Touches(o) && s.Read(o, offset, size, t.IsPointer()) == v
		o = x.Accesses.Touch(s, machine.Access{Origin: from, Object: o, Offset: offset, Size: x.Int(size), Write: true})
		if a := v.Atom(); a != nil && from.Addr != nil && a.Kind != sym.Float && !x.IsComputedFloat(v) {
			x.Heap.NameAfter(a, from.Addr)
		}
		if (t.IsPointer() || !t.IsFloat() && offset.IsConst()) && x.standsForBothCopies(s, o) {
			x.storeInUnknownCopy(s, o, offset, size, v, t.IsPointer())
			return
		}
	}
	v = x.fit(v, t)
	if t.IsFloat() && !offset.IsConst() {
		s.ComputeFloats(o)
		return
	}
	pointer := t == nil || t.IsPointer()
	if pointer && !offset.IsConst() {
		x.beforeElement(s, o, offset, true)
	}
	if x.storeInSibling(s, o, offset, size, v, pointer) {
		return
	}
	if o.InLibrary {
		s.Escape(v, s.WhyUnknown(o))
	}
	x.Put(s, o, offset, size, v, pointer)
	s.HavocAliases(o, t.MayHoldPointers())
}

// Put sets a scalar, which is no access by the program.
func (x Data) Put(s *machine.State, o *memory.Object, offset sym.Value, size int64, v sym.Value, pointer bool) {
	for _, old := range s.Write(o, memory.ScalarCell(offset, size, x.NameFloat(v), pointer)) {
		// On a path that no run takes, any two places can be shown to be the same.
		if old.Interval == constraint.Bytes(offset, size) {
			x.references.dropPointer(s, old.Value)
		}
	}
}

// fit wraps a constant round as its type does. A sum that must wrap round, as in a hash, is unknown.
func (x Data) fit(v sym.Value, t *ir.Type) sym.Value {
	if t == nil || t.Kind != ir.Int || t.Size <= 0 || t.Size >= memory.PointerSize {
		return v
	}
	const wide = 1 << 31
	spare := 64 - 8*t.Size
	switch {
	case v.IsConst() && t.Unsigned:
		return x.Int(int64(uint64(v.Const) << spare >> spare))
	case v.IsConst():
		return x.Int(v.Const << spare >> spare)
	case max(v.Const, -v.Const) >= wide || slices.ContainsFunc(v.Terms, func(term sym.Term) bool { return max(term.Coef, -term.Coef) >= wide }):
		return x.Symbol(point.Number, v.Flags).Value
	}
	return v
}

// Clear writes zeros to a buffer. lost is as for Fill, in case its length is unknown.
func (x Data) Clear(s *machine.State, b machine.Buffer, lost *event.Loss) {
	b.Fill = x.Zero
	o, at := x.Accesses.Use(s, b, true)
	switch {
	case o == nil:
	case x.standsForBothCopies(s, o) && len(s.Pointees(o, at)) > 0:
		x.divergePointers(s, o, at)
	case b.Size != nil && b.Rows == nil:
		s.Write(o, memory.Cell{Interval: at, Kind: memory.Zeros})
	default:
		x.Havoc(s, o, at, 0, lost)
	}
}

// Fill writes unknown values to a buffer. Its pointers stay, unless lost says why they are lost.
func (x Data) Fill(s *machine.State, b machine.Buffer, lost *event.Loss) {
	if o, at := x.Accesses.Use(s, b, true); o != nil {
		x.Havoc(s, o, at, 0, lost)
	}
}

// Havoc changes the values as Fill does, but checks no access. The new values also get the flags.
func (x Data) Havoc(s *machine.State, o *memory.Object, at constraint.Interval, flags sym.Flags, lost *event.Loss) {
	// A stretch of unknown length may not really cover the scalars in it.
	isLater := func(held memory.Cell) bool { return held.Kind == memory.Scalar && held.Lo != at.Lo }
	if c := s.Content(o); c != nil && at.Hi == nil && slices.ContainsFunc(c.Cells, isLater) {
		flags |= sym.Havoc
	}
	s.Havoc(o, at, flags|x.Varying(), lost)
}

// Copy reads one buffer and writes its values to another of the same size.
func (x Data) Copy(s *machine.State, to, from machine.Buffer) {
	from.CopiedTo, _ = s.Resolve(to.Address)
	source, read := x.Accesses.Use(s, from, false)
	if source == nil || to.Size == nil {
		x.Fill(s, to, x.Loss(event.UnknownPointer))
		return
	}
	// To copy one pointer, which may lead to a device, is to attach it by hand.
	to.Possible = to.Possible || read.Hi == read.Lo.Plus(memory.PointerSize) && len(s.Pointees(source, read)) > 0
	target, written := x.Accesses.Use(s, to, true)
	if target == nil {
		s.EscapeFrom(source, read, x.Loss(event.UnknownPointer))
		return
	}
	if x.standsForBothCopies(s, target) && (len(s.Pointees(source, read)) > 0 || len(s.Pointees(target, written)) > 0) {
		s.EscapeFrom(source, read, x.Loss(event.AttachedByHand))
		x.divergePointers(s, target, written)
		return
	}
	if _, isSibling := s.Sibling(target, written.Lo); isSibling || target.InLibrary {
		s.EscapeFrom(source, read, x.Loss(event.UnknownElement))
	}
	s.CopyValues(target, written, source, read.Lo.Sub(written.Lo), nil)
	s.HavocAliases(target, true)
	if s.HasElements(source) {
		x.NoteElements(read.Lo)
	}
	if s.HasElements(target) {
		x.NoteElements(written.Lo)
	}
	if tables := s.Devices(); x.Kernel != nil && tables.MayBeAttached(source) {
		tables.Update(target, func(u *device.Usage) { u.MaybeAttached = x.Loss(event.UnknownAttachment) })
	}
}
