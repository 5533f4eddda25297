package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
)

// Paths decides which paths to join. They are joined unless their device tables differ or one
// pointer leads to different objects. Past maxPaths the nearest are joined all the same.
type Paths struct{ m *machine.Machine }

const (
	maxPaths = 6
	// maxLatePaths holds once half of an entry's budget is gone.
	maxLatePaths = 2
)

// JoinAll joins the paths that arrive at one place, as far as nothing is lost.
func (p Paths) JoinAll(states []*machine.State) []*machine.State {
	if len(states) < 2 {
		return states
	}
	return p.joinIf(states, sym.Havoc)
}

// joinIf is JoinAll, and always joins two paths that parted on a value with any of the doubtful flags.
func (p Paths) joinIf(states []*machine.State, doubtful sym.Flags) []*machine.State {
	if isReal := func(s *machine.State) bool { return !s.PastHalt }; slices.ContainsFunc(states, isReal) {
		states = plist.Filter(states, isReal)
	}
	// Joining the paths that forked last first keeps their conditions simple.
	slices.SortStableFunc(states, func(a, b *machine.State) int { return b.Branch.Len() - a.Branch.Len() })
	var kept []*machine.State
	for _, s := range states {
		for i := len(kept) - 1; i >= 0; i-- {
			if both := p.merge(kept[i], s, doubtful); both != nil {
				s, kept = both, slices.Delete(kept, i, i+1)
			}
		}
		if kept = append(kept, s); len(kept) > p.limit() {
			kept = p.joinNearest(kept)
		}
	}
	return kept
}

// JoinInto joins all paths that did not throw, and returns nil if there are none.
func (p Paths) JoinInto(states []*machine.State) (joined *machine.State) {
	for _, s := range p.JoinAll(states) {
		switch {
		case s.Thrown:
		case joined == nil:
			joined = s
		default:
			joined = p.m.Join(joined, s)
		}
	}
	return joined
}

func (p Paths) limit() int {
	if isHalfSpent(p.m) {
		return maxLatePaths
	}
	return maxPaths
}

// merge returns the path that stands for two, or nil if they are to stay apart.
func (p Paths) merge(a, b *machine.State, doubtful sym.Flags) *machine.State {
	if a.Thrown != b.Thrown {
		return nil
	}
	if p.m.Summary != nil {
		return p.m.Join(a, b)
	}
	d := p.m.Compare(a, b)
	switch standIn := p.m.StandIn(a, b, &d); {
	case standIn != nil:
		return standIn
	case d.Distance == 0 || p.m.ForkOf(a, b).Gate.Is(doubtful):
		// A fault that rests on a lost value cannot be reported, so there is no use in following it.
		return p.m.Join(a, b)
	}
	constraint.NoteApart(&a.Path, &b.Path, d.Objects)
	return nil
}

func (p Paths) joinNearest(states []*machine.State) []*machine.State {
	first, second, least := 0, 0, 0
	for j, b := range states {
		for i, a := range states[:j] {
			if d := p.m.Compare(a, b).Distance; a.Thrown == b.Thrown && (second == 0 || d < least) {
				first, second, least = i, j, d
			}
		}
	}
	states[first] = p.m.Join(states[first], states[second])
	return slices.Delete(states, second, second+1)
}
