package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// section is a list item, or a variable with no clause, as storage.
type section struct {
	interval
	object *object
	site   event.Site
	// start is the offset at which the item's subscripts start, and element the size they count in.
	// base is that too, or for a member the offset of its struct.
	start, base value
	element     int64
	// gaps says that the item leaves out some of the interval.
	gaps bool
	// member says that it is a part of a struct, and pointer that it is a pointer variable.
	member, pointer bool
	// holder is the address of the pointer through which it is reached, or nil.
	holder       value
	holderMember bool

	to, from, always, mustExist, remove, implicit bool
	// opaque says that it holds pointers whose targets are mapped with it in a way not followed.
	opaque bool
	// carried says that a closure refers to it, so that the pointers in it are translated too.
	carried bool
}

func (sec *section) isEmpty() bool { return sec.lo == sec.hi }

func (sec *section) setType(t ir.MapType) {
	sec.to, sec.from, sec.remove = t == ir.MapTo || t == ir.MapToFrom, t == ir.MapFrom || t == ir.MapToFrom, t == ir.MapDelete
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

// sections evaluates the items of a directive's map, to and from clauses.
func (x *machine) sections(s *state, d *ir.Directive) (list []section) {
	for _, clause := range d.Clauses {
		if clause.Kind != ir.Map && clause.Kind != ir.To && clause.Kind != ir.From {
			continue
		}
		x.bindIterators(s, clause)
		for _, item := range clause.Items {
			sec, ok := x.section(s, x.site(d, clause, item))
			if !ok {
				x.journal.effect(sec.site, event.Undetermined)
				continue
			}
			sec.setType(mapType(d, clause))
			sec.always, sec.mustExist = clause.Always, clause.Present
			if x.expansion == nil && (sec.to || sec.from || !d.Has(ir.TargetExitData)) {
				x.checkBounds(s, &sec)
			}
			if x.obscureAliases(s, sec.object); clause.Self || len(clause.Iterators) > 0 && sec.is(sym.Havoc) {
				x.obscure(s, sec.object)
			}
			list = append(list, x.expand(s, sec, item.Type, clause.Mapper)...)
		}
	}
	return list
}

func (x *machine) bindIterators(s *state, clause *ir.Clause) {
	for _, it := range clause.Iterators {
		k := x.NewAtom(sym.Counter, sym.Passing|sym.Havoc)
		k.Lo, k.Hi = x.eval(s, it.Begin), x.eval(s, it.End).Plus(-1)
		x.setVariable(s, flow.Variable{Local: it.Local}, k.Value)
	}
}

// section evaluates an item. It fails if the item lies nowhere.
func (x *machine) section(s *state, site event.Site) (sec section, ok bool) {
	item := site.Item
	sec = section{site: site, element: item.Type.Size, pointer: len(item.Dims) == 0 && item.Type.IsPointer()}
	if sec.object, sec.base = x.resolve(s, x.eval(s, item.Base)); sec.object == nil || sec.object.constant {
		return sec, false
	}
	sec.lo, sec.start = sec.base, sec.base
	size := x.sizeOf(item.Type)
	dims := item.Dims
	if i := slices.IndexFunc(dims, func(dim ir.Dim) bool { return dim.Indirect }); i >= 0 {
		dims, sec.opaque = dims[:i], true
	}
	if len(dims) > 0 {
		size = x.eval(s, dims[len(dims)-1].Step)
	} else if c := x.content(s, sec.object); size == nil && c != nil {
		size = c.size
	}
	empty := false
	for _, dim := range slices.Backward(dims) {
		step, length, stride := x.eval(s, dim.Step), s.facts.Simplify(x.eval(s, dim.Length)), x.eval(s, dim.Stride)
		length.MarkSize()
		empty = empty || length == x.Zero
		sec.gaps = sec.gaps || length != x.One && (size != step || stride != x.One)
		sec.lo = sec.lo.Add(x.eval(s, dim.Lower).Mul(step))
		size = size.Add(length.Plus(-1).Mul(stride).Mul(step))
	}
	if sec.lo = s.facts.Simplify(sec.lo); empty {
		size = x.Zero
	}
	sec.interval = sized(sec.lo, size)
	x.noteOffset(sec.lo)
	x.noteOffset(sec.hi)
	x.findHolder(s, &sec)
	x.noteOffset(sec.holder)
	return sec, true
}

func (x *machine) findHolder(s *state, sec *section) {
	for e := sec.site.Item.Base; e != nil; {
		switch part := e.(type) {
		case *ir.Member:
			e, sec.member, sec.base = part.Base, true, sec.base.Plus(-part.Offset)
		case *ir.Index:
			e = part.Base
		case *ir.Load:
			if !part.Type.Reference {
				sec.holder = x.probe(func() value { return x.eval(s, part.Addr) })
				_, sec.holderMember = part.Addr.(*ir.Member)
			}
			return
		default:
			return
		}
	}
}

// checkBounds logs a section that leaves its object, and trims it so that nothing else follows.
func (x *machine) checkBounds(s *state, sec *section) {
	whole, known := x.bounds(s, sec)
	if !known || sec.hi == nil || sec.isEmpty() {
		return
	}
	early := s.facts.Exceeds(whole.lo, sec.lo)
	if !early && (whole.hi == nil || !s.facts.Exceeds(sec.hi, whole.hi, multiple(sec.hi, whole.hi))) {
		return
	}
	if !x.quiet && x.journal.isNew(overrun, sec.site.Span(), ir.Span{}, "") {
		element := x.Int(max(1, sec.element))
		found := event.Overrun{
			Fault: x.fault(s, sec.object, sec.site.Span(), ir.Spell(sec.site.Item.Base), true), Site: sec.site, Mistake: event.BeforeStart,
			Section: x.elements(s, sec.shifted(whole.lo.Times(-1)), element), Object: x.elements(s, whole.shifted(whole.lo.Times(-1)), element),
		}
		if !early {
			found.Mistake, found.Length = x.diagnose(s, sec, whole.hi)
		}
		x.journal.log.Overruns = append(x.journal.log.Overruns, found)
	}
	sec.interval = s.clip(sec.interval, whole)
}

// multiple returns how many times a length holds another, as a matrix's does a row's, or nil.
func multiple(length, unit value) value {
	if times, exact := length.Exact(unit); exact && !unit.IsConst() {
		return times
	}
	return nil
}

// bounds returns what a section must stay in: the member array that it names, or else its object.
func (x *machine) bounds(s *state, sec *section) (whole interval, known bool) {
	c := x.content(s, sec.object)
	if c == nil || sec.object.host != nil {
		return whole, false
	}
	// An array of one element may be the old way to write a flexible member.
	if member, ok := sec.site.Item.Base.(*ir.Member); ok && member.Type != nil && member.Type.Kind == ir.Array && member.Type.Size > member.Type.Elem.Size && member.Type.Elem.Size > 0 {
		return sized(sec.start, x.sizeOf(member.Type)), true
	}
	return sized(x.Zero, c.size), !sec.object.isForeign()
}

// diagnose guesses why a section is too long, and what length was meant.
func (x *machine) diagnose(s *state, sec *section, size value) (event.Mistake, string) {
	dims := sec.site.Item.Dims
	if len(dims) != 1 || dims[0].Subscript {
		return event.TooLong, ""
	}
	step, length := x.eval(s, dims[0].Step), x.eval(s, dims[0].Length)
	fitting := ""
	if n, ok := size.Sub(sec.lo).Exact(step); ok {
		// Only constants and this function's variables are sure to be in scope.
		if named := x.byVariable(s, n); n.IsConst() || named != n {
			fitting, _ = named.Format(func(a *sym.Atom) string { return a.Name })
		}
	}
	switch {
	case x.eval(s, dims[0].Stride) != x.One:
		return event.StrideIgnored, ""
	case sec.lo != sec.start && s.facts.AtMost(sec.start.Add(length.Mul(step)), size):
		return event.EndAsLength, fitting
	case sec.hi.Sub(size) == step:
		return event.OneTooMany, fitting
	case sec.lo.Add(length) == size:
		return event.BytesAsLength, fitting
	}
	return event.TooLong, fitting
}
