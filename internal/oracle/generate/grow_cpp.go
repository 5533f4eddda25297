package generate

import (
	"math/rand/v2"
	"slices"
)

// addCPPFeatures gives a correct C++ program some of a container, callbacks and a long start-up. It stays correct.
func addCPPFeatures(p *Program, random *rand.Rand) *Program {
	edits := []edit{(*editor).addContainer}
	if slices.Contains(p.arrays, member) || random.IntN(6) == 0 { // there is one mesh, not one for each element
		edits = nil
	}
	for range pick(random, 0, 0, 1, 1, 2, 3) {
		edits = append(edits, (*editor).addCallback)
	}
	if random.IntN(4) == 0 {
		edits = append(edits, (*editor).addStartUp)
	}
	for _, change := range edits {
		p, _ = attempt(p, random, change, (*Program).isCorrect)
	}
	return p
}

func (e *editor) addContainer() {
	d := &e.design
	d.container = pick(e.random, optional, registry, emplacedVector, pushedVector, resizedVector, pointerVector,
		nestedVector, namedBlocks, list, deque)
	d.bundled = d.container == list || d.container != registry && e.chance(2)
	d.count = pick(e.random, 0, 0, 0, 2, 3, 4, 7, 8, 10)
	e.main = e.distribute(e.main)
}

// distribute puts all the work of a block into visits. No element touches another, so any grouping is right.
func (e *editor) distribute(block []*stmt) []*stmt {
	var result []*stmt
	var open *stmt
	for _, s := range block {
		switch {
		case (s.kind == repeat || s.kind == branch) && !e.chance(4):
			s.body, s.orElse = e.distribute(s.body), e.distribute(s.orElse)
			result, open = append(result, s), nil
		case s.kind == call && s.dst == s.src && e.callsOf(s.helper) == 1 && e.chance(2):
			e.helpers[s.helper] = e.distribute(e.helpers[s.helper])
			result, open = append(result, s), nil
		case open != nil && e.chance(2):
			open.body = append(open.body, s)
		default:
			open = &stmt{kind: visit, style: pick(e.random, byIndex, byIndex, byRange, byRange, byIterator, byForEach), body: []*stmt{s}}
			result = append(result, open)
		}
	}
	return result
}

func (e *editor) callsOf(helper int) int {
	return len(slices.DeleteFunc(e.places(&e.main), func(at place) bool { return at.stmt().kind != call || at.stmt().helper != helper }))
}

func (e *editor) addCallback() {
	if at, ok := e.somewhere(func(s *stmt) bool { return s.kind == repeat }); ok && e.chance(5) {
		at.stmt().style = byForEach
		return
	}
	caller := pick(e.random, timingWrapper, timingWrapper, invoke, callOnce, functionTable, lambdaTable, joinedThread)
	e.wrap(func(body []*stmt) []*stmt {
		s := &stmt{kind: callback, caller: caller, body: body}
		if s.isLambda() && hasRegion(body) {
			s.body = e.newHelper(body)
		}
		return []*stmt{s}
	})
}

func (e *editor) addStartUp() {
	for range 1 + e.random.IntN(3) {
		e.insert(&stmt{kind: chore, salt: e.salt(), functions: 3 + e.random.IntN(4)})
	}
	e.main = slices.Insert(e.main, 0, &stmt{kind: chore, salt: e.salt(), functions: 20 + e.random.IntN(12)})
}

// missElements is the mistake of a loop over the container that starts late or stops early.
func (e *editor) missElements() {
	if at, ok := e.somewhere(func(s *stmt) bool { return s.kind == visit }); ok && e.design.container.holdsMany() {
		at.stmt().span = pick(e.random, allButFirst, allButLast)
	}
}

// spoilLifetime is a mistake in the directives of an owner or an allocator.
func (e *editor) spoilLifetime() {
	if life := &e.design.lifetime; life.enters {
		*life = pick(e.random, lifetime{enters: true}, lifetime{exit: life.exit}, lifetime{enters: true, exit: life.exit, short: true})
	}
}
