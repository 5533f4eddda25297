package analyzers

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers/internal/engine"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/races"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/pass"
)

// kernelRaces yields an *event.Log of the races inside kernels, and of the kernels that were too long to search.
var kernelRaces = &analysis.Analyzer{
	Name:       "races",
	Doc:        "run a sample of each kernel's threads, and find the accesses that meet",
	Requires:   []*analysis.Analyzer{pass.Current, described, focused},
	ResultType: reflect.TypeFor[*event.Log](),
	Run: func(p *analysis.Pass) (any, error) {
		log := &event.Log{}
		if driver, functions := pass.Of(p), p.ResultOf[described].(*flow.Program); functions != nil {
			hosts := searchedForRaces(driver.Program, functions, p.ResultOf[focused].(*engine.Focus))
			log.KernelRaces, log.Cutoffs = races.Find(driver.Context, driver.Program, functions, hosts)
		}
		return log, nil
	},
}

func searchedForRaces(program *ir.Program, functions *flow.Program, focus *engine.Focus) []*ir.Function {
	if focus != nil {
		return slices.Concat(focus.Edited, focus.Near)
	}
	// A kernel's callers play no part, so a kernel that several programs share is searched in only one.
	borrowed := program.BorrowedFunctions()
	return slices.DeleteFunc(slices.Clone(functions.Functions), func(f *ir.Function) bool { return borrowed[f.Callee.ID] })
}
