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
	o := k.ordered()
	for _, u := range k.evidence(survey.Free) {
		free := sightAlone(u)
		// A function that sets the storage up may free an older block first, which need never have been mapped.
		isSetup := o.actions(free.from.In)&survey.Allocate != 0 && o.actionsBefore(free.from)&survey.Enter == 0
		if isSetup || runsOnlyAtExit(u.In, maxCalls) {
			continue
		}
		log.MappedDeaths = append(log.MappedDeaths, event.MappedDeath{
			Fault: k.fault(free, k.basis(event.NothingElse, k.citeMapping()...)), Site: *enters[0].Site, How: event.Freed,
		})
	}
}

// runsOnlyAtExit reports whether only static destructors lead to an activation. Nothing is allocated after them.
func runsOnlyAtExit(a *survey.Activation, fuel int) bool {
	if role := a.Function.Role; role == ir.StaticFini || role == ir.ELFDestructor {
		return true
	}
	return fuel > 0 && len(a.Callers) > 0 &&
		!slices.ContainsFunc(a.Callers, func(call survey.Position) bool { return !runsOnlyAtExit(call.In, fuel/len(a.Callers)-1) })
}
