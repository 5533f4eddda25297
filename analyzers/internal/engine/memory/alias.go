package memory

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// aliasesPerStep is how many aliases take as long to go through as an instruction does to run.
const aliasesPerStep = 32

// aliasSet is the objects of known origin that one of unknown origin may be. It never changes.
type aliasSet struct{ objects []*Object }

// Aliases lists the objects that one of unknown origin may in truth be on this path. That it may be
// another of unknown origin goes without saying.
func (s *State) Aliases(o *Object) (list []*Object) {
	if o.Class != event.UnknownOrigin {
		return nil
	}
	if set := s.aliases.Get(o.Atom.ID); set != nil {
		list = set.objects
	}
	for _, arm := range o.arms {
		list = s.withKnown(list, arm)
	}
	return list
}

// MayBe notes that an object of unknown origin may be what any of some pointers lead to.
func (s *State) MayBe(o *Object, pointers ...sym.Value) {
	for _, pointer := range pointers {
		s.addAliases(o.Atom.ID, s.knownTargets(pointer))
	}
}

func (s *State) knownTargets(pointer sym.Value) []*Object {
	if base := pointer.Base(); base != nil {
		return s.withKnown(nil, s.heap.At(base))
	}
	return nil
}

// withKnown adds to a list o's aliases, and o itself if its origin is known.
func (s *State) withKnown(list []*Object, o *Object) []*Object {
	list = union(list, s.Aliases(o))
	if !o.HasUnknownOrigin() && !slices.Contains(list, o) {
		list = slices.Clip(append(list, o))
	}
	return list
}

func (s *State) addAliases(id uint32, more []*Object) {
	var known []*Object
	if set := s.aliases.Get(id); set != nil {
		known = set.objects
	}
	s.heap.clock.Steps += (len(known) + len(more)) / aliasesPerStep
	if all := union(known, more); len(all) > len(known) {
		s.aliases = s.aliases.Set(id, &aliasSet{all})
	}
}

// InheritAliases adds those of another path, whose values this one takes over.
func (s *State) InheritAliases(other *State) {
	s.aliases.Diff(other.aliases, func(id uint32, mine, theirs *aliasSet) {
		if mine == nil {
			s.aliases = s.aliases.Set(id, theirs)
		} else if theirs != nil {
			s.addAliases(id, theirs.objects)
		}
	})
}

// armsOf lists the objects between which a choice of pointers chooses, through nested choices too.
func (h *Heap) armsOf(choice *sym.Atom) (arms []*Object) {
	for _, base := range [...]*sym.Atom{choice.X.Base(), choice.Y.Base()} {
		if base == nil {
			continue
		}
		if o := h.At(base); base.Kind == sym.Choice {
			arms = union(arms, o.arms)
		} else {
			arms = union(arms, []*Object{o})
		}
	}
	return arms
}

func union(list, more []*Object) []*Object {
	if len(list) == 0 {
		return slices.Clip(more)
	}
	if len(more) == 0 || len(more) == len(list) && &more[0] == &list[0] {
		return slices.Clip(list)
	}
	return slices.Clip(appendMissing(slices.Clip(list), more))
}

func appendMissing(list, more []*Object) []*Object {
	for _, o := range list {
		o.listed = true
	}
	for _, o := range more {
		if !o.listed {
			list = append(list, o)
		}
	}
	for _, o := range list {
		o.listed = false
	}
	return list
}
