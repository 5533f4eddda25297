package exec

import (
	"fmt"
	"slices"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A loop over a switch does something else in each pass, so no pass stands for others. It is followed
// from stage to stage, for as long as the variables that select one are constants.

// stagedPath is a path at the loop's header, with the stages that it has been through.
type stagedPath struct {
	*machine.State
	visited []string
	// again says that it has come round once, and that the loop's counters are unknown since.
	again bool
}

// followStages returns the ways out so far, and the paths on which the stage is not known. If the loop has
// no stages, that is just s.
func (r *loopRun) followStages(s *machine.State) (exits []edge, rest []*machine.State) {
	if len(r.loop.Selectors) == 0 || r.loop.Trips != nil || r.Summary != nil {
		return nil, []*machine.State{s}
	}
	var repeating []*machine.State
	for n, work := 0, []stagedPath{{State: s}}; len(work) > 0; {
		p := work[0]
		work = work[1:]
		stage, choice := r.stageOf(p.State)
		switch repeats := slices.Contains(p.visited, stage); {
		case choice != nil:
			work = append(work, p.split(choice)...)
		case stage == "" || n == maxExact:
			rest = append(rest, p.State)
		case repeats && p.again:
			repeating = append(repeating, p.State)
		case repeats:
			r.forgetCounters(p.State)
			work = append(work, stagedPath{State: p.State, again: true})
		default:
			latches, ways := r.pass(listPass+maxExact+n, p.State, eitherWay)
			n, exits = n+1, append(exits, ways...)
			for _, latch := range r.Paths.JoinAll(latches) {
				work = append(work, stagedPath{latch, append(slices.Clip(p.visited), stage), p.again})
			}
		}
	}
	if !slices.ContainsFunc(exits, r.leavesByTest) {
		// What ends the loop was not seen to change.
		rest = append(rest, repeating...)
	}
	return exits, r.Paths.JoinAll(rest)
}

// stageOf names the values of the selectors, or returns the condition by which one is chosen. Both are
// zero if one is unknown.
func (r *loopRun) stageOf(s *machine.State) (stage string, choice sym.Value) {
	for _, selector := range r.loop.Selectors {
		v := s.Facts.Simplify(r.Variable(s, selector))
		if a := v.Newest(isChoice); a != nil && a.Bool {
			return "", a.Value
		} else if a != nil {
			return "", a.If
		} else if !v.IsConst() {
			return "", nil
		}
		stage += fmt.Sprint(v.Const, " ")
	}
	return stage, nil
}

func (p stagedPath) split(cond sym.Value) (both []stagedPath) {
	other := p
	other.State = p.Fork()
	p.Take(cond, ir.Span{}, true)
	other.Take(sym.Not(cond), ir.Span{}, false)
	return []stagedPath{p, other}
}

// forgetCounters makes unknown the numbers that the loop assigns, but for its selectors.
func (r *loopRun) forgetCounters(s *machine.State) {
	counters := slices.Clone(r.loop.Assigned)
	for _, induction := range r.loop.Inductions {
		counters = append(counters, induction.Variable)
	}
	for _, v := range counters {
		if v.Type().Kind == ir.Int && !slices.Contains(r.loop.Selectors, v) {
			r.SetVariable(s, v, r.NewAtom(sym.Symbol, sym.Havoc|sym.Passing).Value)
		}
	}
}

// leavesByTest reports whether a way out is that of the loop's own test, or the loop has none.
func (r *loopRun) leavesByTest(e edge) bool {
	if _, tests := loopTest(r.graph, r.loop.Loop); !tests {
		return true
	}
	test := r.loop.Header.Exit.(*ir.Branch)
	return e.to == test.Then || e.to == test.Else
}
