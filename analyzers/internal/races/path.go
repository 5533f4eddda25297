package races

import (
	"slices"

	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// path is one way through the code of one thread, or several that were joined. All that it points to is
// immutable, so a copy of it is a fork.
type path struct {
	contents pmap.Map[*contents]
	// arms holds the innermost open branch of each way that it stands for. It is empty outside any.
	arms []*arm
	// assumed holds what it has taken for granted of the host's numbers.
	assumed *assumption
	// turn changes whenever other threads may have changed what it has stored, and phase at each barrier.
	turn  int
	phase phase
	holds []*held
	// isOrdered says that it may have waited for another thread in a way that is not followed.
	isOrdered bool
	// chosenBy holds the numbers, of its team and its thread, that have decided a test since its work began.
	chosenBy source
	result   value
}

func (p *path) fork() *path { return new(*p) }

func (p *path) blur(b *block) { p.contents = p.contents.Set(b.id, blurred) }

// held is a critical construct that a thread is in, or a lock that it has.
type held struct {
	event.Exclusion
	lock value
}

func (h *held) isSameAs(other *held) bool {
	return h.IsLock == other.IsLock && (h.IsLock && h.lock.isSameAs(other.lock) || !h.IsLock && h.Name == other.Name)
}

type assumption struct {
	cond  sym.Value
	older *assumption
	count int
}

func (a *assumption) len() int {
	if a == nil {
		return 0
	}
	return a.count
}

func (p *path) assume(cond sym.Value) {
	const recent = 8
	for a := p.assumed; a != nil && a.count > p.assumed.count-recent; a = a.older {
		if a.cond == cond {
			return
		}
	}
	p.assumed = &assumption{cond, p.assumed, p.assumed.len() + 1}
}

// certainty says how far the code behind a branch is known to run.
type certainty uint8

const (
	// forSomeInput is behind tests that the host's numbers decide.
	forSomeInput certainty = iota
	forSomeData
	// doubtful may be meant for one thread only.
	doubtful
)

// arm is one way out of a test that was not decided.
type arm struct {
	// cond is set if the test is one of the host's numbers.
	cond sym.Value
	// own is what that test depends on.
	own source
	// certainty and source include those of the best of the outer arms.
	certainty certainty
	source    source
	test      *test
}

// test is what the two arms of a branch share.
type test struct{ outer []*arm }

// best returns the arm whose code is surest to run, or nil if there is none.
func best(arms []*arm) *arm {
	if len(arms) == 0 {
		return nil
	}
	return slices.MinFunc(arms, func(a, b *arm) int { return int(a.certainty) - int(b.certainty) })
}

// branch returns the paths on which a condition does and does not hold. Either may be nil.
func (x *execution) branch(p *path, cond value) (then, otherwise *path) {
	p.isOrdered = p.isOrdered || cond.source&signal != 0 && len(p.holds) == 0
	if cond.block != nil {
		cond = x.apply(p, ir.Ne, cond, x.constant(0))
	}
	var truth sym.Value
	if cond.exact != nil {
		truth = sym.Truth(cond.exact)
	}
	holds, isDecided := decide(truth, cond.source)
	if !isDecided {
		t := &test{p.arms}
		otherwise = p.fork()
		if p.enter(t, truth, cond.source); truth != nil {
			truth = sym.Not(truth)
		}
		otherwise.enter(t, truth, cond.source)
		return p, otherwise
	}
	if !holds {
		truth = sym.Not(truth)
	}
	if !truth.IsConst() {
		p.assume(truth)
	}
	if p.chosenBy |= cond.source & (byTeam | byThread); holds {
		return p, nil
	}
	return nil, p
}

// decide settles a test of a thread's or an iteration's number as it comes out if the host's numbers are large.
func decide(cond sym.Value, from source) (holds, ok bool) {
	switch {
	case cond == nil:
		return false, false
	case cond.IsConst():
		return cond.Const != 0, true
	case from == 0:
		return false, false
	case sym.Disequality(cond) != nil:
		return true, true
	case sym.Disequality(sym.Not(cond)) != nil:
		return false, true
	}
	if margin := sym.Inequality(cond); margin != nil {
		return sign(margin) > 0, sign(margin) != 0
	}
	return false, false
}

func (p *path) enter(t *test, cond sym.Value, from source) {
	a := &arm{cond: cond, own: from, source: from, test: t}
	switch {
	case cond != nil:
	case from&data != 0 && from&lost == 0:
		a.certainty = forSomeData
	default:
		a.certainty = doubtful
	}
	if outer := best(t.outer); outer != nil {
		a.certainty, a.source = max(a.certainty, outer.certainty), a.source|outer.source
	}
	p.arms = []*arm{a}
}

// A phase is the time between two barriers of a team. Threads that have passed the same ones are in the same phase.
type phase int

// phaseStep leads from one phase to another, by a barrier or the rest of a loop, or from either of two.
type phaseStep struct {
	after, or phase
	barrier   ir.Instr
	loop      *ir.Block
}

func (x *execution) nextPhase(step phaseStep) phase {
	if x.phases[step] == 0 {
		x.phases[step] = phase(len(x.phases) + 1)
	}
	return x.phases[step]
}

func (x *execution) newTurn(p *path) {
	x.turns++
	p.turn = x.turns
}

func (x *execution) barrier(p *path, at ir.Instr) {
	if !x.isSerial {
		p.phase = x.nextPhase(phaseStep{after: p.phase, barrier: at})
		x.newTurn(p)
	}
}
