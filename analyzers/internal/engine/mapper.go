package engine

import (
	"slices"

	"omplint/internal/ir"
)

type mapperKey struct {
	record ir.ID
	name   string
}

// expansion collects what a mapper makes of a section.
type expansion struct {
	of       *section
	sections []section
}

// expand applies the mapper of a section's type, if it has one.
func (x *machine) expand(s *state, sec section, t *ir.Type, name string) []section {
	for t.Kind == ir.Array && t.Elem != nil {
		t = t.Elem
	}
	if t.Record == nil {
		return []section{sec}
	}
	mapper := x.mappers[mapperKey{t.Record.ID, name}]
	if c := x.content(s, sec.object); c != nil && mapper == nil && x.missesMapper {
		for _, pointee := range x.pointees(s, c, sec.interval) {
			x.escape(s, pointee.address())
		}
	}
	isOwn := mapper != nil && x.frame.function != mapper.Expand
	if !isOwn && !x.hasMappedMember(t) {
		return []section{sec}
	}
	if sec.hi != sec.lo.Plus(t.Size) || x.frame.depth >= x.limits.Depth {
		sec.opaque = true
		return []section{sec}
	}
	if !isOwn {
		return x.expandMembers(s, sec, t)
	}
	defer x.restore(x.scope)
	x.expansion = &expansion{of: &sec}
	x.enter(s.fork(), mapper.Expand, &invocation{args: []argument{{value: sec.object.address().Add(sec.lo)}}})
	return x.expansion.sections
}

// expandMembers applies the default mappers of a struct's members.
func (x *machine) expandMembers(s *state, whole section, t *ir.Type) []section {
	list := []section{whole}
	for _, field := range t.Record.Fields {
		if x.hasDefaultMapper(field.Type) {
			part := whole
			part.interval, part.holder = sized(whole.lo.Plus(field.Offset), x.sizeOf(field.Type)), nil
			list = append(list, x.expand(s, part, field.Type, "")...)
		}
	}
	return list
}

func (x *machine) hasMappedMember(t *ir.Type) bool {
	return len(x.mappers) > 0 && slices.ContainsFunc(t.Record.Fields, func(f ir.Field) bool { return x.hasDefaultMapper(f.Type) })
}

// hasDefaultMapper reports whether a type, or any that it is made of, has one.
func (x *machine) hasDefaultMapper(t *ir.Type) bool {
	if t.Kind == ir.Array && t.Elem != nil {
		return x.hasDefaultMapper(t.Elem)
	}
	return t.Kind == ir.Struct && t.Record != nil && (x.mappers[mapperKey{record: t.Record.ID}] != nil || x.hasMappedMember(t))
}

// collect is the directive in a mapper.
func (x *machine) collect(s *state, d *ir.Directive) {
	outer := x.expansion.of
	for _, sec := range x.sections(s, d) {
		if sec.site.Function = outer.site.Function; outer.to || outer.from {
			x.checkBounds(s, &sec)
		}
		sec.site, sec.to, sec.from = outer.site, sec.to && outer.to, sec.from && outer.from
		sec.always, sec.mustExist, sec.remove, sec.implicit = sec.always || outer.always, outer.mustExist, outer.remove, outer.implicit
		x.expansion.sections = append(x.expansion.sections, sec)
	}
}
