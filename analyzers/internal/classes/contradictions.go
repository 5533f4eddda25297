package classes

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Contradictions returns the faults that show in what the whole program does to a class. Any code
// may rule out a fault, but only code that runs can be evidence of one.
func (c *Census) Contradictions() *event.Log {
	log := &event.Log{}
	for _, k := range c.classes {
		// A finding's identity must not depend on which seeds the engine has asked for.
		if len(k.names) > 1 && k.hasMappedBlocks() {
			c.nameAfterOwner(k)
		}
		c.checkSections(k, log)
		c.checkCopySizes(k, log)
		c.checkBlocks(k, log)
		if k.done&(survey.DeviceRead|survey.DeviceWrite) != 0 {
			c.checkMapped(k, log)
			checkOneElement(k, log)
			checkShortCopies(k, log)
		}
		if k.isResident() && k.isClosed() {
			checkExited(k, log)
			c.checkCopies(k, log)
		}
	}
	slices.SortStableFunc(log.BadReads, func(a, b event.BadRead) int { return a.At.Compare(b.At) })
	slices.SortStableFunc(log.MappedDeaths, func(a, b event.MappedDeath) int { return a.At.Compare(b.At) })
	return log
}

// fault describes what goes wrong with a class at a sighting.
func (k *class) fault(s *sighting, basis *event.Basis) event.Fault {
	f := event.Fault{At: s.at, Function: s.function().Callee.Name, Name: s.name, Basis: basis, Trace: slices.Concat(basis.Evidence, s.calls)}
	f.Storage.Name = cmp.Or(basis.Class, s.name)
	if allocations := k.find(survey.Allocate, 0); len(allocations) > 0 {
		f.Storage.Class, f.Storage.Born = event.Heap, allocationSite(allocations[0])
	} else if k.name != nil && k.name.Kind == place.Global {
		f.Storage.Class, f.Storage.Born = event.Static, k.name.Global.Span
	}
	return f
}

// allocationSite returns the outermost call of the allocators that lead to an allocation.
func allocationSite(u *survey.Use) ir.Span {
	span := *u.Span
	for a := u.In; len(a.Callers) == 1 && a.Function.Callee.Result.IsPointer() && a.Function.Callee.Result.Elem.Record == nil; a = a.Callers[0].In {
		span = a.Callers[0].Step().Call.Span
	}
	return span
}

const anyMapping = survey.Enter | survey.Exit | survey.Map | survey.Claim | survey.Send | survey.Fetch
