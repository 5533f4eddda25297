package generate

import "slices"

// These edits change one directive. Some results are still correct, in a less usual way; others are not.

func (e *editor) someItem() (*stmt, *item) {
	at, ok := e.somewhere(func(s *stmt) bool { return len(s.items) > 0 })
	if !ok {
		return nil, nil
	}
	s := at.stmt()
	if it := &s.items[e.random.IntN(len(s.items))]; it.variable != mesh {
		return s, it
	}
	return nil, nil
}

func (e *editor) retypeItem() {
	s, it := e.someItem()
	if it == nil {
		return
	}
	switch s.kind {
	case enter:
		it.kind = pick(e.random, to, alloc)
	case exit:
		it.kind = pick(e.random, from, release, remove)
	case update:
		it.kind = pick(e.random, to, from)
	default:
		it.kind = pick(e.random, to, from, tofrom, alloc)
	}
	it.always = s.kind != update && (it.kind.copiesIn() || it.kind.copiesOut()) && e.chance(5)
}

func (e *editor) resizeSection() {
	if _, it := e.someItem(); it != nil {
		it.bare = false
		it.extent = pick(e.random, whole(), whole(), extent{zero, half}, extent{half, end}, extent{zero, last},
			extent{one, end}, extent{one, pastEnd}, extent{zero, pastEnd})
	}
}

func (e *editor) dropItem() {
	if at, ok := e.somewhere(func(s *stmt) bool { return len(s.items) > 0 }); ok {
		at.dropItem(e.random.IntN(len(at.stmt().items)))
	}
}

// dropItem takes a data directive away with its last item.
func (at place) dropItem(i int) {
	s := at.stmt()
	if s.items = slices.Delete(s.items, i, i+1); len(s.items) == 0 && s.kind != kernel {
		at.replace(1, s.body...)
	}
}

func (e *editor) dropDirective() {
	if at, ok := e.somewhere(func(s *stmt) bool { return s.isDirective() && s.kind != kernel }); ok {
		at.replace(1, at.stmt().body...)
	}
}

// forgetDetail leaves out an always, the section of a pointer, or the map of the sum.
func (e *editor) forgetDetail() {
	at, _ := e.somewhere(func(s *stmt) bool { return s.kind == kernel })
	s := at.stmt()
	if s.op == check && !s.teams {
		s.losesSum = true
	} else if it := s.item(pick(e.random, s.operands()...)); it != nil && it.always {
		it.always = false
	} else if it != nil && e.arrays[it.variable] == heap {
		it.bare, it.extent = true, whole()
	}
}

func (e *editor) reorder() {
	at := e.nearOffload()
	if block, other := *at.block, at.index+pick(e.random, -1, 1); other >= 0 && other < len(block) {
		block[at.index], block[other] = block[other], block[at.index]
	}
}

func (e *editor) guardDirective() {
	at, _ := e.somewhere((*stmt).isDirective)
	at.stmt().when = pick(e.random, fast, verbose)
}

func (e *editor) guardAllDirectives() {
	if e.chance(2) {
		return
	}
	for _, at := range e.places(&e.main) {
		if s := at.stmt(); s.isDirective() {
			s.when = fast
		}
	}
}
