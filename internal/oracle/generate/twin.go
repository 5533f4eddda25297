package generate

import "slices"

// twin is the program in OpenACC. It is nil if that would not behave as the program does.
func (p *Program) twin() (*Program, Difference) {
	original := p.forecast()
	if original.difference != "" {
		return nil, original.difference
	}
	t := p.clone()
	t.isTwin = true
	t.main = translateBlock(t.main)
	for i, helper := range t.helpers {
		t.helpers[i] = translateBlock(helper)
	}
	if f := t.forecast(); !f.fit || (f.fault == "") != (original.fault == "") {
		return nil, alwaysWithNoMatch
	}
	return t, ""
}

func translateBlock(block []*stmt) []*stmt {
	var translated []*stmt
	for _, s := range block {
		s.body, s.orElse = translateBlock(s.body), translateBlock(s.orElse)
		before, after := s.updateForAlways(to), s.updateForAlways(from)
		if s.kind == exit {
			before, after = after, nil
		}
		for i := range s.items {
			s.items[i].always = false
		}
		translated = slices.Concat(translated, before, s.splitByFinalize(), after)
	}
	return translated
}

// updateForAlways gives the update, if any, that copies in one direction what the statement copies always.
func (s *stmt) updateForAlways(direction mapType) []*stmt {
	u := &stmt{kind: update, ifPresent: true, when: s.when, spelling: s.spelling}
	for _, it := range s.items {
		if it.always && !it.bare && (it.kind == direction || it.kind == tofrom) {
			u.items = append(u.items, item{variable: it.variable, extent: it.extent, kind: direction})
		}
	}
	if len(u.items) == 0 {
		return nil
	}
	return []*stmt{u}
}

// splitByFinalize separates the deleted items from the others, since finalize holds for a whole directive.
// The mesh leaves after its members.
func (s *stmt) splitByFinalize() []*stmt {
	deleting, rest := *s, *s
	deleting.items = slices.DeleteFunc(slices.Clone(s.items), func(it item) bool { return it.kind != remove })
	rest.items = slices.DeleteFunc(slices.Clone(s.items), func(it item) bool { return it.kind == remove })
	switch {
	case len(deleting.items) == 0 || len(rest.items) == 0:
		return []*stmt{s}
	case deleting.item(mesh) != nil:
		return []*stmt{&rest, &deleting}
	}
	return []*stmt{&deleting, &rest}
}
