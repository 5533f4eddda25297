package analyzers

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/races"
	"omplint/internal/event"
	"omplint/internal/pass"
)

// kernelRaces yields an *event.Log of the races inside kernels, and of the kernels that were too long to search.
var kernelRaces = &analysis.Analyzer{
	Name:       "races",
	Doc:        "run a sample of each kernel's threads, and find the accesses that meet",
	Requires:   []*analysis.Analyzer{pass.Current, described},
	ResultType: reflect.TypeFor[*event.Log](),
	Run: func(p *analysis.Pass) (any, error) {
		log := &event.Log{}
		if driver, functions := pass.Of(p), p.ResultOf[described].(*flow.Program); functions != nil {
			log.KernelRaces, log.Cutoffs = races.Find(driver.Context, driver.Program, functions)
		}
		return log, nil
	},
}
