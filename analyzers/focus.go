package analyzers

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers/internal/classes"
	"omplint/analyzers/internal/engine"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

// Edit asks for paths to be followed only around some files. The storage classes still cover the whole program.
type Edit struct {
	// Files holds the edited files, and Includers the sources that include one. With none, no path is followed.
	Files, Includers []string
	// Steps bounds the execution of the functions outside Files.
	Steps int
	// Entries lists the functions outside Files to run if Steps is 0, so that a run can repeat another's choice.
	Entries []ir.ID
}

// focused yields the functions around the Edit, or nil if the whole program is to be run.
var focused = &analysis.Analyzer{
	Name:       "focus",
	Doc:        "list the functions that an edit may affect, the nearest first",
	Requires:   []*analysis.Analyzer{Given, described, census},
	ResultType: reflect.TypeFor[*engine.Focus](),
	Run: func(p *analysis.Pass) (any, error) {
		edit, functions := p.ResultOf[Given].(Options).Edit, p.ResultOf[described].(*flow.Program)
		if edit == nil || functions == nil {
			return (*engine.Focus)(nil), nil
		}
		return focusOn(edit, functions, p.ResultOf[census].(*classes.Census)), nil
	},
}

// focusOn takes the edited functions, their callers, the functions that use the same storage on a
// device, and then the callers' callers, up to main.
func focusOn(edit *Edit, program *flow.Program, census *classes.Census) *engine.Focus {
	seen := map[*ir.Function]bool{}
	unseen := func(functions []*ir.Function) []*ir.Function {
		return slices.DeleteFunc(functions, func(f *ir.Function) bool {
			wasSeen := seen[f]
			seen[f] = true
			return wasSeen
		})
	}
	definedIn := func(files []string) []*ir.Function {
		return slices.DeleteFunc(slices.Clone(program.Functions), func(f *ir.Function) bool { return !slices.Contains(files, f.Span.File) })
	}
	callersOf := func(functions []*ir.Function) (callers []*ir.Function) {
		for _, f := range functions {
			callers = append(callers, program.Callers(f)...)
		}
		return callers
	}

	edited := unseen(definedIn(edit.Files))
	focus := &engine.Focus{Edited: program.CallersFirst(edited, func(f *ir.Function) bool { return seen[f] }), Steps: edit.Steps}
	ring := unseen(append(callersOf(edited), definedIn(edit.Includers)...))
	var sharers []*ir.Function
	if census != nil {
		sharers = slices.DeleteFunc(census.Sharers(edited), func(f *ir.Function) bool { return seen[f] })
	}
	focus.Near, focus.Entries = slices.Concat(ring, sharers), edit.Entries
	for len(ring) > 0 {
		ring = unseen(callersOf(ring))
		for _, f := range ring {
			if !slices.Contains(sharers, f) {
				focus.Near = append(focus.Near, f)
			}
		}
	}
	return focus
}
