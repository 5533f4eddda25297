package analyzers

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers/internal/footprint"
	"omplint/internal/event"
	"omplint/internal/pass"
)

// Footprints yields an event.Footprint for each kernel of the program.
var Footprints = &analysis.Analyzer{
	Name:       "footprints",
	Doc:        "measure the team-private and per-thread storage of each kernel",
	Requires:   []*analysis.Analyzer{pass.Current},
	ResultType: reflect.TypeFor[[]event.Footprint](),
	Run:        func(p *analysis.Pass) (any, error) { return footprint.Measure(pass.Of(p).Program), nil },
}
