// Package pass runs go/analysis Analyzers on a C or C++ program. The stock drivers load Go
// packages; here a Pass has no syntax or types, and its inputs are the results of other Analyzers.
package pass

import (
	"context"
	"fmt"
	"go/token"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// Input returns an Analyzer whose result, a T, is not computed but supplied to the Driver.
func Input[T any](name, doc string) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       name,
		Doc:        doc,
		ResultType: reflect.TypeFor[T](),
		Run:        func(*analysis.Pass) (any, error) { return nil, fmt.Errorf("input %s was not supplied", name) },
	}
}

// Current yields the *Driver that runs the pass.
var Current = Input[*Driver]("driver", "the program under analysis and its positions")

// Of returns the Driver of a pass whose Analyzer requires Current.
func Of(p *analysis.Pass) *Driver { return p.ResultOf[Current].(*Driver) }

// A Driver runs each Analyzer at most once on one program.
type Driver struct {
	// Context is here since an analysis.Pass has no room for it.
	Context context.Context
	Program *ir.Program

	fset     *token.FileSet
	spans    map[token.Pos]ir.Span
	results  map[*analysis.Analyzer]any
	findings []finding.Finding
}

// NewDriver returns a Driver that has run nothing yet.
func NewDriver(ctx context.Context, program *ir.Program) *Driver {
	d := &Driver{Context: ctx, Program: program, fset: token.NewFileSet(), spans: map[token.Pos]ir.Span{}}
	d.results = map[*analysis.Analyzer]any{Current: d}
	return d
}

// Supply sets the result of an Analyzer, which then does not run.
func (d *Driver) Supply(a *analysis.Analyzer, result any) { d.results[a] = result }

// Result returns the result of an Analyzer that has run.
func (d *Driver) Result(a *analysis.Analyzer) any { return d.results[a] }

// Findings returns all that was reported, in the order of reporting.
func (d *Driver) Findings() []finding.Finding { return d.findings }

// Run runs the analyzers, each after those that it requires.
func (d *Driver) Run(analyzers ...*analysis.Analyzer) error {
	if err := analysis.Validate(analyzers); err != nil {
		return err
	}
	for _, a := range analyzers {
		if err := d.run(a); err != nil {
			return err
		}
	}
	return nil
}

func (d *Driver) run(a *analysis.Analyzer) error {
	if _, done := d.results[a]; done {
		return nil
	}
	p := &analysis.Pass{
		Analyzer: a,
		Fset:     d.fset,
		ResultOf: map[*analysis.Analyzer]any{},
		Report: func(diagnostic analysis.Diagnostic) {
			d.Report(Finding{Diagnostic: diagnostic, Level: finding.Warning})
		},
	}
	for _, required := range a.Requires {
		if err := d.run(required); err != nil {
			return err
		}
		p.ResultOf[required] = d.results[required]
	}
	result, err := a.Run(p)
	if err != nil {
		return fmt.Errorf("%s: %w", a.Name, err)
	}
	if got := reflect.TypeOf(result); got != a.ResultType {
		return fmt.Errorf("%s: the result is a %v, not a %v", a.Name, got, a.ResultType)
	}
	d.results[a] = result
	// A cancelled analysis returns what it has, which must not pass for all there is.
	return d.Context.Err()
}
