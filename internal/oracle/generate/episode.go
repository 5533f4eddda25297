package generate

import (
	"math/rand/v2"
	"slices"
)

// Most places do not suit an episode, so it gets more tries than other edits.
const roundsPerEpisode = 8

// addRelatedTests gives a correct program statements that are right only because their conditions are related.
func addRelatedTests(p *Program, random *rand.Rand) *Program {
	// The kind is chosen once, or those that fit more places would prevail.
	r := relation(random.IntN(int(p.language.lastRelation()) + 1))
	change := func(e *editor) { e.addEpisode(r) }
	if r == unrelated { // stages are the one kind that needs no input
		change = (*editor).wrapInStages
	}
	for range roundsPerEpisode {
		if related, ok := attempt(p, random, change, (*Program).isCorrect); ok {
			return related
		}
	}
	return p
}

func (e *editor) wrapInStages() {
	style := pick(e.random, byIndex, byState)
	e.wrap(func(body []*stmt) []*stmt {
		if len(body) < 2 {
			return body
		}
		return []*stmt{{kind: stages, style: style, body: body}}
	})
}

// An episode writes the statements that move and use one array under related conditions.
type episode struct {
	*editor
	array    variable
	spelling int // of the test before
}

func (e *editor) addEpisode(r relation) {
	e.relation = r
	ep := &episode{editor: e, array: variable(e.random.IntN(len(e.arrays))), spelling: e.random.IntN(maxSpellings)}
	plots := []func() []*stmt{ep.fetchToRead, ep.fetchToRead, ep.publishToRead, ep.fetchWhatWasWritten}
	switch r {
	case clampedBounds:
	case atomicFlag:
		plots = append(plots, ep.mapToUse, ep.fetchIfRaised, ep.fetchIfRaised, ep.fetchIfRaised)
	default:
		plots = append(plots, ep.mapToUse)
	}
	// New helpers come first, since they would move the place if it is in a helper.
	block := pick(e.random, plots...)()
	e.insert(block...)
}

func (e *episode) fetchToRead() []*stmt {
	return e.resident(from, e.loopOver(kernel, fill), e.under(broad, e.move(update, from)), e.under(narrow, e.loopOver(hostLoop, check)))
}

func (e *episode) publishToRead() []*stmt {
	return e.resident(to, e.loopOver(hostLoop, fill), e.under(broad, e.move(update, to)), e.under(narrow, e.loopOver(kernel, check)))
}

func (e *episode) fetchWhatWasWritten() []*stmt {
	return e.resident(from, e.under(narrow, e.loopOver(kernel, fill)), e.under(broad, e.move(update, from)), e.loopOver(hostLoop, check))
}

func (e *episode) fetchIfRaised() []*stmt {
	write := &stmt{kind: branch, when: pick(e.random, fast, verbose), body: []*stmt{e.loopOver(kernel, fill), {kind: raise}}}
	return e.resident(from, write, e.under(pick(e.random, broad, claimed, claimed), e.move(update, from)), e.loopOver(hostLoop, check))
}

func (e *episode) mapToUse() []*stmt {
	in, out := e.move(enter, to), e.move(exit, release)
	if in.items = e.withMesh(in.items); in.item(mesh) != nil {
		in.item(mesh).kind = to
		out.items = append(out.items, item{variable: mesh, kind: release})
	}
	return e.sequence(e.under(broad, in), e.under(narrow, e.loopOver(kernel, check)), e.under(broad, out))
}

func (e *episode) loopOver(kind stmtKind, op operation) *stmt {
	return &stmt{kind: kind, op: op, dst: e.array, src: e.array, extent: whole(), salt: e.salt(), teams: kind == kernel && !e.chance(3)}
}

func (e *episode) move(kind stmtKind, direction mapType) *stmt {
	return &stmt{kind: kind, items: []item{{variable: e.array, extent: whole(), kind: direction}}}
}

// under makes a statement depend on a test, spelled unlike the one before. It may move both into a helper.
func (e *episode) under(test flag, s *stmt) *stmt {
	e.spelling++
	switch {
	case e.relation == earlyExit && test == narrow:
		return s // the caller's exit stands for this test
	case e.relation == clampedBounds:
		s.clamped = true
	case s.isLoop() || test == claimed || e.chance(2): // the side effects of an if clause are unspecified
		s = &stmt{kind: branch, when: test, spelling: e.spelling, body: []*stmt{s}}
	default:
		s.when, s.spelling = test, e.spelling
	}
	if e.relation == earlyExit || e.chance(4) {
		return e.newHelper([]*stmt{s})[0]
	}
	return s
}

// sequence adds what the relation needs between or around the statements.
func (e *episode) sequence(block ...*stmt) []*stmt {
	switch {
	case e.relation == loggedFlag:
		return []*stmt{block[0], {kind: logging}, block[1], {kind: logging}, block[2]}
	case e.relation.countsSteps():
		return []*stmt{{kind: timeLoop, body: block}}
	}
	return block
}

// resident may map the array around the statements, and may end them with an update for what follows.
func (e *episode) resident(direction mapType, block ...*stmt) []*stmt {
	block = e.sequence(block...)
	if e.chance(3) {
		block = append(block, e.move(update, direction))
	}
	if e.chance(3) {
		return block
	}
	around := e.move(region, pick(e.random, to, direction, tofrom))
	around.items, around.body = e.withMesh(around.items), block
	return []*stmt{around}
}

// spoilRelation is the mistake of a wrong test, a bound that is not clamped, or a flag that is not raised.
func (e *editor) spoilRelation() {
	at, ok := e.somewhere(func(s *stmt) bool { return s.when.isRelated() || s.clamped || s.kind == raise })
	if !ok {
		return
	}
	switch s := at.stmt(); {
	case s.kind == raise:
		at.replace(1)
	case s.clamped:
		s.clamped = false
	default:
		s.when = pick(e.random, slices.DeleteFunc([]flag{broad, narrow, contrary}, func(f flag) bool { return f == s.when })...)
	}
}
