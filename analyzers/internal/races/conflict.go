package races

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// conflict is a write and another access to the same bytes, by two members of a level.
type conflict struct {
	write, other *access
	between      level
	hiddenBy     event.Concealment
	// neighbours holds all accesses to the place of the two.
	neighbours []*access
}

// rank is lower for the conflict that shows a race better.
func (c conflict) rank() (rank int) {
	for _, flaw := range [...]bool{
		c.hiddenBy != event.Unconcealed, c.other.writes, c.write.certainty+c.other.certainty > forSomeInput,
		c.write.seats[c.between].isLast() || c.other.seats[c.between].isLast(), c.between == event.Teams,
	} {
		if rank *= 2; flaw {
			rank++
		}
	}
	return rank
}

func (s seat) isLast() bool {
	return s.work != nil && s.work.iteration != nil && s.work.iteration.passes[0] == lastPass
}

// subject is what one race is about: some storage, as the code in one parallel construct names it.
type subject struct {
	construct *ir.Directive
	name      string
}

// conflicts returns the best conflict about each subject.
func (x *execution) conflicts() (found []conflict) {
	index := map[subject]int{}
	feasible := map[conditions]bool{}
	for _, list := range x.log.written() {
		for _, write := range list {
			if !write.writes {
				continue
			}
			about := subject{write.constructs[len(write.constructs)-1], ir.Spell(write.addr)}
			x.eachConflict(write, list, func(c conflict) {
				i, isKnown := index[about]
				if isKnown && found[i].rank() <= c.rank() || !c.isHarmful() || !canHold(c, feasible) {
					return
				}
				if !isKnown {
					i, index[about], found = len(found), len(found), append(found, c)
				}
				found[i] = c
			})
		}
	}
	return found
}

func (x *execution) eachConflict(write *access, list []*access, visit func(conflict)) {
	for _, other := range list {
		if other.seats == write.seats || !write.overlaps(other) {
			continue
		}
		for l := write.block.owner + 1; l <= event.Lanes; l++ {
			c := conflict{write: write, other: other, between: l, neighbours: list}
			if c.mayRunAtOnce() && !c.isExcluded() && !c.isOnOneMember() {
				x.findConcealment(&c)
				visit(c)
			}
		}
	}
}

// mayRunAtOnce reports whether two members of one group may make the accesses, with no barrier between.
func (c conflict) mayRunAtOnce() bool {
	a, b := c.write.seats[c.between], c.other.seats[c.between]
	switch {
	case a.group == nil || a.group != b.group || a.group.size.IsConst() && a.group.size.Const <= 1:
		return false
	case c.between == event.Threads && c.write.phase != c.other.phase:
		return false
	case a.work == nil && b.work == nil:
		return a.member != b.member
	}
	// Work is run as the first member's, which tells nothing of what it does with that member's number.
	usesNumber := func(s seat, by *access) bool {
		return s.work != nil && (by.source|by.chosenBy)&numberOf(c.between) != 0
	}
	if a.work == b.work || usesNumber(a, c.write) || usesNumber(b, c.other) {
		return false
	}
	if reach := a.group.reach; reach > 0 {
		first, second := a.work.iteration.numbers, b.work.iteration.numbers
		last := len(first) - 1
		apart, isFixed := first[last].Beyond(second[last])
		return isFixed && max(apart, -apart) < reach && slices.Equal(first[:last], second[:last])
	}
	return true
}

// isExcluded reports whether atomic constructs, a critical section or a lock keep the two apart.
func (c conflict) isExcluded() bool {
	covers := func(a *access) bool { return a.atomic != event.WholeKernel && a.atomic <= c.between }
	return covers(c.write) && covers(c.other) ||
		c.between != event.Teams && slices.ContainsFunc(c.write.holds, func(h *held) bool { return slices.ContainsFunc(c.other.holds, h.isSameAs) })
}

// twinLoops returns the schedules of two loops if the accesses lie in the same iteration of each.
func (c conflict) twinLoops() (first, second schedule, sameLength, ok bool) {
	a, b := c.write.seats[c.between].work, c.other.seats[c.between].work
	if a == nil || b == nil || a.iteration == nil || b.iteration == nil || a.iteration.nest == b.iteration.nest || !slices.Equal(a.iteration.numbers, b.iteration.numbers) {
		return first, second, false, false
	}
	return a.schedule(c.between), b.schedule(c.between), slices.Equal(a.iteration.trips, b.iteration.trips), true
}

// isOnOneMember reports whether two loops give the iteration of the accesses to the same team or thread.
func (c conflict) isOnOneMember() bool {
	first, second, _, ok := c.twinLoops()
	isOneText := ok && c.write.seats[c.between].work.directive == c.other.seats[c.between].work.directive
	return ok && first == second && (first.isFixed || isOneText && !first.isDynamic())
}

func (x *execution) findConcealment(c *conflict) {
	b, g := c.write.block, c.write.seats[c.between].group
	first, second, sameLength, areTwins := c.twinLoops()
	switch {
	case b.isScalar() && x.directive.Model == ir.OpenACC:
		c.hiddenBy = event.InferredByNVHPC
	case g.isOptional:
		c.hiddenBy = event.MayRunInOrder
	case b.isImplicit && g.directive == x.directive:
		c.hiddenBy = event.CopiedByClang
	case areTwins && sameLength && !first.isDynamic() && !second.isDynamic():
		c.hiddenBy = event.LikeSchedules
	}
}

// isHarmful reports whether a conflict is known to happen, and to be able to change a value.
func (c conflict) isHarmful() bool {
	write, other := c.write, c.other
	g := write.seats[c.between].group
	isForScratch := write.block.isScalar() && g.keepsScalarsApart
	switch onData := write.certainty == forSomeData || other.certainty == forSomeData; {
	case write.block.isReduced && g.isOptional && !g.directive.Has(ir.Simd):
		// A compiler that chooses to run the loop in parallel has been told how to combine it.
		return false
	case onData && (other.writes || (write.source|other.source) != 0):
		// The data may be there to choose one writer, or iterations that do not meet.
		return false
	case other.writes:
		return write.stored.differsFrom(other.stored) && !isForScratch
	}
	// A read after the thread's own write gets that value if all store the same.
	followsOwn, allStoreOne, isEarlier := false, true, true
	for _, a := range c.neighbours {
		if isEarlier = isEarlier && a != other; a.writes && a.overlaps(other) {
			followsOwn = followsOwn || isEarlier && slices.Equal(a.seats[:c.between+1], other.seats[:c.between+1])
			allStoreOne = allStoreOne && a.stored.isSameAs(write.stored)
		}
	}
	return !followsOwn || !allStoreOne && !isForScratch
}

// bothWrite reports whether whoever makes the other access writes those bytes too.
func (c conflict) bothWrite() bool {
	return slices.ContainsFunc(c.neighbours, func(a *access) bool {
		return a.writes && a.overlaps(c.other) && a.phase == c.other.phase && slices.Equal(a.seats[:c.between+1], c.other.seats[:c.between+1])
	})
}

// conditions is all that must hold for both accesses to be made.
type conditions struct {
	arms    [2]*arm
	assumed [2]*assumption
}

// canHold reports whether some input takes both accesses where they are. known holds earlier answers.
func canHold(c conflict, known map[conditions]bool) bool {
	key := conditions{[...]*arm{c.write.arm, c.other.arm}, [...]*assumption{c.write.assumed, c.other.assumed}}
	if answer, ok := known[key]; ok {
		return answer
	}
	var all []sym.Value
	add := func(cond sym.Value) {
		if cond != nil && !slices.Contains(all, cond) {
			all = append(all, cond)
		}
	}
	for i := range key.arms {
		for a := key.arms[i]; a != nil; a = best(a.test.outer) {
			add(a.cond)
		}
		for a := key.assumed[i]; a != nil; a = a.older {
			add(a.cond)
		}
	}
	size := c.write.seats[c.between].group.size
	add(sym.Compare(ir.Gt, size, size.Times(0).Plus(1)))
	known[key] = sym.Facts{}.CanHold(all) == sym.Yes
	return known[key]
}
