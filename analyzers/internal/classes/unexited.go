package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// checkExited logs the frees of a class that is entered and never exited.
func checkExited(k *class, log *event.Log) {
	enters := k.evidence(survey.Enter)
	if k.may(survey.Exit) || len(enters) == 0 {
		return
	}
	for _, u := range k.evidence(survey.Free) {
		free := sightAlone(u)
		// An older block need never have been mapped.
		if isSetup(k, free) && k.ordered().actionsBefore(free.from)&survey.Enter == 0 || runsOnlyAtExit(u.In, maxCalls) {
			continue
		}
		log.MappedDeaths = append(log.MappedDeaths, event.MappedDeath{
			Fault: k.fault(free, k.basis(event.NothingElse, k.citeMapping()...)), Site: *enters[0].Site, How: event.Freed,
		})
	}
}

// isSetup reports whether a class is freed by a function that also allocates it.
func isSetup(k *class, free *sighting) bool {
	return k.ordered().actions(free.from.In)&survey.Allocate != 0
}

// runsOnlyAtExit reports whether only static destructors lead to an activation. Nothing is allocated after them.
func runsOnlyAtExit(a *survey.Activation, fuel int) bool {
	if role := a.Function.Role; role == ir.StaticFini || role == ir.ELFDestructor {
		return true
	}
	return fuel > 0 && len(a.Callers) > 0 &&
		!slices.ContainsFunc(a.Callers, func(call survey.Position) bool { return !runsOnlyAtExit(call.In, fuel/len(a.Callers)-1) })
}
