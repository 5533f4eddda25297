package memory

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

// EachReachable visits what v points to, and all that the pointers in that lead to in turn.
func (s *State) EachReachable(v sym.Value, visit func(*Object)) {
	s.Reaches(func(o *Object) bool {
		s.heap.clock.Steps++
		visit(o)
		return false
	}, v)
}

// SearchReachable is EachReachable for the engine's own questions. It counts no steps, so that to ask
// never changes where the budget runs out.
func (s *State) SearchReachable(v sym.Value, visit func(*Object)) {
	steps := s.heap.clock.Steps
	s.EachReachable(v, visit)
	s.heap.clock.Steps = steps
}

// Reaches reports whether some pointers lead to a wanted object. It tries the nearest first, and counts no steps.
func (s *State) Reaches(isWanted func(*Object) bool, pointers ...sym.Value) bool {
	q := reachQueue{state: s}
	if last := len(s.heap.spareMarks) - 1; last >= 0 {
		q.queued, s.heap.spareMarks = s.heap.spareMarks[last], s.heap.spareMarks[:last]
	}
	defer q.release()
	for _, pointer := range pointers {
		q.addTargets(pointer)
	}
	for i := 0; i < len(q.objects); i++ {
		o := q.objects[i]
		if s.Content(o) == nil || o.Constant != nil {
			continue
		}
		s.eachPointer(o, constraint.Interval{}, q.addTargets)
		q.add(s.heap.held[o]...)
		if isWanted(o) {
			return true
		}
	}
	return false
}

// reachQueue holds each object once, in the order in which a search meets them.
type reachQueue struct {
	state   *State
	objects []*Object
	// queued is indexed by the IDs of the objects' atoms.
	queued []bool
	// lists holds the lists of aliases that were added. Many pointers may share one long list.
	lists map[aliasList]bool
}

type aliasList struct {
	first  **Object
	length int
}

func (q *reachQueue) add(objects ...*Object) {
	for _, o := range objects {
		id := int(o.Atom.ID)
		if id >= len(q.queued) {
			q.queued = append(q.queued, make([]bool, id+1-len(q.queued))...)
		}
		if !q.queued[id] {
			q.queued[id], q.objects = true, append(q.objects, o)
		}
	}
}

func (q *reachQueue) release() {
	for _, o := range q.objects {
		q.queued[o.Atom.ID] = false
	}
	q.state.heap.spareMarks = append(q.state.heap.spareMarks, q.queued)
}

func (q *reachQueue) addTargets(pointer sym.Value) {
	if pointer == nil || pointer.Base() == nil {
		return
	}
	o := q.state.heap.At(pointer.Base())
	if aliases := q.state.Aliases(o); len(aliases) > 0 && !q.lists[aliasList{&aliases[0], len(aliases)}] {
		if q.lists == nil {
			q.lists = map[aliasList]bool{}
		}
		q.lists[aliasList{&aliases[0], len(aliases)}] = true
		q.add(aliases...)
	}
	q.add(o)
}
