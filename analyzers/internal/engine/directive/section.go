package directive

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// SetMapType makes a section copy, or delete, as a map type says.
func SetMapType(sec *device.Section, t ir.MapType) {
	sec.To, sec.From, sec.Delete = t.HasTo(), t.HasFrom(), t == ir.MapDelete
}

func mapType(d *ir.Directive, clause *ir.Clause) ir.MapType {
	switch {
	case clause.Kind == ir.To:
		return ir.MapTo
	case clause.Kind == ir.From:
		return ir.MapFrom
	case clause.MapType != ir.MapOmitted:
		return clause.MapType
	case d.Has(ir.TargetEnterData):
		return ir.MapTo
	case d.Has(ir.TargetExitData):
		return ir.MapFrom
	}
	return ir.MapToFrom
}

// MappedSection evaluates an item of a map, to or from clause, with what the clause asks for.
func (c Construct) MappedSection(s *machine.State, clause *ir.Clause, item *ir.Item) (device.Section, bool) {
	sec, ok := c.Section(s, clause, item)
	SetMapType(&sec, mapType(c.Directive, clause))
	if !ok {
		if sec.Object == nil {
			c.MissPointer(machine.Origin{Span: item.Span, Addr: item.Base})
		}
		c.NoteLookUp(sec.Site, event.Undetermined)
		if clause.Always || !clause.Present && !clause.NoCreate {
			c.Journal.Request(sec.Site, journal.Request{To: sec.To, From: sec.From, Always: clause.Always})
		}
		return sec, false
	}
	sec.Always, sec.MustExist, sec.Hold = clause.Always, clause.Present, clause.Hold
	if !c.InMapper && (sec.To || sec.From || !c.Directive.Has(ir.TargetExitData)) {
		c.CheckBounds(s, &sec)
	}
	s.InvalidateAliases(sec.Object)
	return sec, true
}

// Section evaluates a list item. It fails if the item lies in no object, or in a constant one.
func (c Construct) Section(s *machine.State, clause *ir.Clause, item *ir.Item) (sec device.Section, ok bool) {
	sec = device.Section{Site: c.Site(clause, item), Element: item.Type.Size, Pointer: item.IsBarePointer()}
	if sec.Object, sec.Base = s.Resolve(c.Eval(s, item.Base)); sec.Object == nil || sec.Object.Constant != nil {
		return sec, false
	}
	sec.Lo, sec.Start, sec.ArraySize = sec.Base, sec.Base, c.SizeOf(memberArray(item))
	c.LayOut(s, &sec, item.Dims)
	c.findHolder(s, &sec, item.Base)
	c.NoteOffset(sec.Holder)
	return sec, true
}

// LayOut finds the bytes of a section from its start and some of its item's dimensions. It stops at one
// that follows pointers, and returns what is left.
func (c Construct) LayOut(s *machine.State, sec *device.Section, dims []ir.Dim) (rest []ir.Dim) {
	item := sec.Site.Item
	size := c.SizeOf(item.Type)
	if i := slices.IndexFunc(dims[min(1, len(dims)):], func(dim ir.Dim) bool { return dim.Indirect }); i >= 0 {
		dims, rest, sec.MapsPointees = dims[:i+1], dims[i+1:], c.Unsupported("a section of sections")
	}
	if len(dims) > 0 {
		size = c.Eval(s, dims[len(dims)-1].Step)
	} else if content := s.Content(sec.Object); size == nil && content != nil {
		size = content.Size
	}
	empty := false
	var run, period, runs sym.Value // of the innermost dimension that leaves gaps
	for _, dim := range slices.Backward(dims) {
		shape := device.Shape{Step: c.Eval(s, dim.Step), Length: c.Eval(s, dim.Length), Stride: c.Eval(s, dim.Stride)}
		if len(item.Dims) == 1 && !dim.Subscript {
			sec.Shape = new(shape)
		}
		length := s.Facts.Simplify(shape.Length)
		s.NoteLength(length)
		empty = empty || length == c.Zero
		if !sec.Gaps && length != c.One && (size != shape.Step || shape.Stride != c.One) {
			sec.Gaps, run, period, runs = true, size, shape.Stride.Mul(shape.Step), length
		}
		sec.Lo = sec.Lo.Add(c.Eval(s, dim.Lower).Mul(shape.Step))
		size = size.Add(length.Plus(-1).Mul(shape.Stride).Mul(shape.Step))
	}
	if empty {
		size = c.Zero
	}
	sec.Interval = constraint.Sized(s.Facts.Simplify(sec.Lo), size)
	if sec.Gaps && !empty && !sec.Is(sym.Passing) && s.Facts.Below(run, period) && s.Facts.Below(c.One, runs) {
		first, gaps := sec.Lo.Add(run), runs.Plus(-1)
		sec.LeftOut = &constraint.ByteSet{
			Interval: constraint.Interval{Lo: first, Hi: sec.Lo.Add(gaps.Mul(period))}, Sparse: true, Lattice: sym.Runs(first, period.Sub(run), period, gaps),
		}
	}
	c.NoteOffset(sec.Lo)
	c.NoteOffset(sec.Hi)
	return rest
}

// BufferOf returns the bytes of a list item's section, whose end is known.
func BufferOf(sec device.Section) machine.Buffer {
	return machine.Buffer{Address: sec.Object.Address().Add(sec.Lo), Size: sec.Hi.Sub(sec.Lo), Origin: machine.Origin{Span: sec.Site.Item.Span, Addr: sec.Site.Item.Base}}
}

// memberArray returns the type of the member array that an item names, or nil. An array of one
// element may be the old way to write a flexible member, and does not count.
func memberArray(item *ir.Item) *ir.Type {
	if member, ok := item.Base.(*ir.Member); ok {
		if t := member.Type; t != nil && t.Kind == ir.Array && t.Size > t.Elem.Size && t.Elem.Size > 0 {
			return t
		}
	}
	return nil
}

// findHolder goes from an item's base out to its struct, and to the pointer through which it is reached.
func (c Construct) findHolder(s *machine.State, sec *device.Section, e ir.Expr) {
	switch part := e.(type) {
	case *ir.Member:
		sec.Member, sec.Base = true, sec.Base.Plus(-part.Offset)
		c.findHolder(s, sec, part.Base)
	case *ir.Index:
		c.findHolder(s, sec, part.Base)
	case *ir.Load:
		// A member that is a reference is attached as a pointer is.
		if _, member := part.Addr.(*ir.Member); member || !part.Type.Reference {
			sec.Holder, sec.HolderMember = c.Probe(s, part.Addr), member
		}
	}
}
