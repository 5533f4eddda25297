package analyzers

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// Faults yields the *event.Log of the Execution, with the Contradictions that add to it and the races in kernels.
var Faults = &analysis.Analyzer{
	Name:       "faults",
	Doc:        "keep the finest account of each fault",
	Requires:   []*analysis.Analyzer{Execution, Contradictions, kernelRaces},
	ResultType: reflect.TypeFor[*event.Log](),
	Run: func(p *analysis.Pass) (any, error) {
		log := withContradictions(*p.ResultOf[Execution].(*event.Log), p.ResultOf[Contradictions].(*event.Log))
		races := p.ResultOf[kernelRaces].(*event.Log)
		log.KernelRaces, log.Cutoffs = slices.Concat(log.KernelRaces, races.KernelRaces), slices.Concat(log.Cutoffs, races.Cutoffs)
		return log, nil
	},
}

// withContradictions leaves out the contradictions that the execution has seen too, and those about
// a directive that it checked in full from main, whatever it found there.
func withContradictions(log event.Log, coarse *event.Log) *event.Log {
	isSettled := func(d *ir.Directive) bool { return d != nil && slices.Contains(log.CheckedFromMain, d.Span) }
	// A block that no member or global holds lives only within one entry, so the execution's verdict on it stands.
	isFollowed := func(f event.Fault, kernel *ir.Directive) bool {
		return kernel != nil && f.Basis != nil && f.Basis.Class == "" && slices.ContainsFunc(log.Offloads, func(o event.Offload) bool {
			return o.Span == kernel.Span && o.Function == f.Function && (o.Checked() || o.Gap.Reason == event.NotReached)
		})
	}
	log.BadReads = withNew(log.BadReads, coarse.BadReads, func(e event.BadRead) bool {
		return isSettled(e.Kernel) || isFollowed(e.Fault, e.Kernel) || e.Launch != nil && slices.Contains(log.CheckedFromMain, e.Launch.Span)
	},
		func(e, seen event.BadRead) bool {
			return e.At == seen.At || e.ByCalls != nil && e.Storage.Born == seen.Storage.Born || e.Write.IsValid() && e.Write == seen.Write || e.Site.Item != nil && e.Site.Item == seen.Site.Item
		})
	log.Unmapped = withNew(log.Unmapped, coarse.Unmapped, func(e event.UnmappedAccess) bool { return isSettled(e.Kernel) || isFollowed(e.Fault, e.Kernel) },
		func(e, seen event.UnmappedAccess) bool {
			return e.At == seen.At || e.Kernel == seen.Kernel && e.Name == seen.Name
		})
	log.Absences = withNew(log.Absences, coarse.Absences, func(e event.Absence) bool { return isSettled(e.Site.Directive) },
		func(e, seen event.Absence) bool {
			return e.Site.Span() == seen.Site.Span() || e.Storage.Born.IsValid() && e.Storage.Born == seen.Storage.Born
		})
	log.StrayAccesses = withNew(log.StrayAccesses, coarse.StrayAccesses, func(e event.StrayAccess) bool { return isSettled(e.Kernel) },
		func(e, seen event.StrayAccess) bool { return e.Site.Span() == seen.Site.Span() })
	log.Overruns = withNew(log.Overruns, coarse.Overruns, func(e event.Overrun) bool { return isSettled(e.Site.Directive) },
		func(e, seen event.Overrun) bool {
			if e.Excess != nil || seen.Excess != nil {
				return e.At == seen.At || e.Storage.Born == seen.Storage.Born
			}
			return e.Site.Span() == seen.Site.Span()
		})
	log.DeviceLeaks = withNew(log.DeviceLeaks, coarse.DeviceLeaks, func(event.DeviceLeak) bool { return false },
		func(e, seen event.DeviceLeak) bool { return e.Storage.Born == seen.Storage.Born })
	log.MappedDeaths = withNew(log.MappedDeaths, coarse.MappedDeaths, func(e event.MappedDeath) bool {
		return slices.ContainsFunc(log.KeptReferences, func(kept event.KeptReference) bool { return kept.Site.Span() == e.Site.Span() })
	}, func(e, seen event.MappedDeath) bool { return e.Site.Span() == seen.Site.Span() })
	return &log
}

func withNew[E any](fine, coarse []E, isSettled func(E) bool, same func(e, seen E) bool) []E {
	all := slices.Clip(fine)
	for _, e := range coarse {
		if !isSettled(e) && !slices.ContainsFunc(fine, func(seen E) bool { return same(e, seen) }) {
			all = append(all, e)
		}
	}
	return all
}
