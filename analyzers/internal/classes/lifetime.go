package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// isAlwaysMapped reports whether each block is entered when it is allocated, and exited only to be freed.
func (k *class) isAlwaysMapped() bool {
	mapped := k.mappedBlocks()
	return len(mapped) > 0 && len(mapped) == len(k.find(survey.Allocate, 0))
}

// isEnteredAtBirth reports whether each object that has a number is entered where it is made: in a
// constructor or, if no region maps others, in a function that returns it.
func (k *class) isEnteredAtBirth() bool {
	hasRegions := len(k.find(survey.Map, survey.Implicit)) > 0
	return !slices.ContainsFunc(k.find(survey.Enter, 0), func(u *survey.Use) bool {
		callee := u.In.Function.Callee
		made := flow.RecordAt(callee.Result)
		return u.Has(survey.Conditional) || !callee.IsConstructor() && (hasRegions || made == nil || made.ID != k.name.Owner.ID)
	})
}

// hasHostOnlyBlocks reports whether some of the blocks may never be entered: there are several
// allocations and one is not, or only some callers of the one allocation enter what it makes.
func (k *class) hasHostOnlyBlocks() bool {
	allocations := k.find(survey.Allocate, 0)
	for _, u := range allocations {
		isEntered := func(at survey.Position) bool { return k.ordered().isFollowedBy(at, u.Place, survey.Enter, maxCalls) }
		if !isEntered(u.Position) && (len(allocations) > 1 || slices.ContainsFunc(u.In.Callers, isEntered) &&
			slices.ContainsFunc(u.In.Callers, func(call survey.Position) bool { return !isEntered(call) })) {
			return true
		}
	}
	return false
}

// mappedBlocks returns the blocks of the class that are mapped for as long as they live.
func (k *class) mappedBlocks() []*place.Place {
	if k.done&survey.Enter == 0 || k.inPlace {
		return nil
	}
	o := k.ordered()
	if o.mappedBlocks != nil {
		return o.mappedBlocks
	}
	o.mappedBlocks = []*place.Place{}
	if slices.ContainsFunc(k.find(survey.Exit, 0), func(u *survey.Use) bool {
		return !u.In.Function.Callee.IsDestructor() && !o.mayBeFollowedBy(u.Position, u.Place, survey.Free|survey.Enter, maxCalls)
	}) {
		return nil
	}
	for _, u := range k.find(survey.Allocate, 0) {
		if u.Memory == model.HeapMemory && o.isFollowedBy(u.Position, u.Place, survey.Enter, maxCalls) {
			o.mappedBlocks = append(o.mappedBlocks, u.Place)
		}
	}
	return o.mappedBlocks
}

// holdsOnly reports whether the stores lead some blocks into a pointer's place, and nothing else. A
// class may have more: a view takes the pointers of their owner, and gives it none of its own.
func (c *Census) holdsOnly(pointer *place.Place, blocks []*place.Place) bool {
	return c.isFedOnly(pointer, func(p *place.Place) []*place.Place { return []*place.Place{p} }, func(p *place.Place) bool { return slices.Contains(blocks, p) })
}

// isFollowedBy reports whether an action surely comes after a step: in the same function or, if that
// only makes the storage for its callers, in each of those.
func (o *order) isFollowedBy(at survey.Position, p *place.Place, action survey.Action, fuel int) bool {
	if o.surelyDoes(at.In, at.Index, at.Step().Block, action, fuel) {
		return true
	}
	f := at.In.Function
	makes := f.Result != nil || f.Callee.Result.IsPointer() || f.Callee.IsConstructor() || o.worksForCaller(at.In, p)
	return makes && fuel > 0 && len(at.In.Callers) > 0 &&
		!slices.ContainsFunc(at.In.Callers, func(call survey.Position) bool { return !o.isFollowedBy(call, p, action, fuel/len(at.In.Callers)-1) })
}

// worksForCaller reports whether an activation is given a place, or the holder of the class.
func (o *order) worksForCaller(a *survey.Activation, p *place.Place) bool {
	return a.IsGiven(p) || o.class.name != nil && a.IsGiven(o.class.name)
}

// surelyDoes reports whether an activation does an action, after a step, on every way from a block to its end.
func (o *order) surelyDoes(a *survey.Activation, after int, from *ir.Block, action survey.Action, fuel int) bool {
	var doing []*ir.Block
	for _, s := range o.steps[a] {
		switch callee := s.Step().Callee; {
		case s.Index <= after:
		case s.use != nil && s.use.Action&action != 0 && !s.use.Has(survey.Conditional|survey.Uncertain),
			s.use == nil && fuel > 0 && o.actions(callee)&action != 0 && o.surelyDoes(callee, -1, callee.Function.Body.Blocks[0], action, fuel/2):
			doing = append(doing, s.Step().Block)
		}
	}
	return len(doing) > 0 && !succeedsWithout(from, doing, map[*ir.Block]bool{})
}

// succeedsWithout reports whether a function can return from a block without passing any of some
// others. An early return of a constant is taken for a failure.
func succeedsWithout(b *ir.Block, avoided []*ir.Block, seen map[*ir.Block]bool) bool {
	if seen[b] || slices.Contains(avoided, b) {
		return false
	}
	seen[b] = true
	switch exit := b.Exit.(type) {
	case *ir.Return:
		_, isConst := exit.Value.(*ir.Const)
		return exit.Last || !isConst
	case *ir.Jump:
		return succeedsWithout(exit.To, avoided, seen)
	case *ir.Branch:
		return succeedsWithout(exit.Then, avoided, seen) || succeedsWithout(exit.Else, avoided, seen)
	}
	return false
}

// mayBeFollowedBy reports whether an action comes after a step in the text of its function, or of
// each caller for which that works.
func (o *order) mayBeFollowedBy(at survey.Position, p *place.Place, action survey.Action, fuel int) bool {
	if slices.ContainsFunc(o.steps[at.In], func(s step) bool {
		return s.Index > at.Index && (s.use != nil && s.use.Action&action != 0 || s.use == nil && o.actions(s.Step().Callee)&action != 0)
	}) {
		return true
	}
	isHelper := o.worksForCaller(at.In, p) || at.In.Function.Internal || at.In.Function.Private
	return isHelper && fuel > 0 && len(at.In.Callers) > 0 &&
		!slices.ContainsFunc(at.In.Callers, func(call survey.Position) bool { return !o.mayBeFollowedBy(call, p, action, fuel/len(at.In.Callers)-1) })
}
