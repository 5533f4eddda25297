// Package directive does what the directives of OpenMP and OpenACC have in common. The packages of
// those two models build on it, and decide all that differs.
//
// For example, in
//
//	#pragma omp target map(to: a[0:n])
//	#pragma acc parallel copyin(a[0:n])
//
// the list item becomes a section (section.go) on some device (offload.go). The region's other variables
// are passed as the model's Rules say (capture.go), and it is launched between a map and an unmap (kernel.go).
package directive

import (
	"iter"
	"slices"

	"omplint/analyzers/internal/engine/exec"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Program remembers a program's wrappers, as they are needed.
type Program struct {
	wrappers map[wrapperKey]*wrapper
	services map[layered]service
	callers  map[event.Caller]*event.Caller
}

// NewProgram returns a Program that knows no wrapper yet.
func NewProgram() *Program {
	return &Program{wrappers: map[wrapperKey]*wrapper{}, services: map[layered]service{}, callers: map[event.Caller]*event.Caller{}}
}

// Construct is one execution of a directive.
type Construct struct {
	*exec.Interpreter
	Directive *ir.Directive
	// InMapper says that the directive only lists the sections of another's item.
	InMapper bool
	program  *Program
}

// Construct returns the execution of a directive by an interpreter.
func (p *Program) Construct(x *exec.Interpreter, d *ir.Directive) Construct {
	return Construct{Interpreter: x, Directive: d, program: p}
}

// Site returns a list item as events name it.
func (c Construct) Site(clause *ir.Clause, item *ir.Item) event.Site {
	site := event.Site{Directive: c.Directive, Clause: clause, Item: item, Function: c.FunctionName(), Name: item.Text}
	if !c.InMapper && c.Kernel == nil && IsOffload(c.Directive) {
		site.Caller = c.callerOf(item)
	}
	return site
}

// Items yields the list items of the clauses of some kinds.
func (c Construct) Items(kinds ...ir.ClauseKind) iter.Seq2[*ir.Clause, *ir.Item] {
	return func(yield func(*ir.Clause, *ir.Item) bool) {
		for _, clause := range c.Directive.Clauses {
			for i := 0; i < len(clause.Items) && slices.Contains(kinds, clause.Kind); i++ {
				if !yield(clause, clause.Items[i]) {
					return
				}
			}
		}
	}
}

// Unsupported returns the loss that is due to a feature of the directive.
func (c Construct) Unsupported(feature string) *event.Loss {
	return &event.Loss{Reason: event.Unsupported, At: c.Directive.NameSpan, Function: feature}
}

// IsOffload reports whether a directive is a kernel or is about data on a device.
func IsOffload(d *ir.Directive) bool {
	return d.Has(ir.Target) || d.Has(ir.TargetData) || d.Has(ir.TargetEnterData) || d.Has(ir.TargetExitData) || d.Has(ir.TargetUpdate)
}

// Describe returns the kernel or the transfer that a directive is, if it is one.
func Describe(d *ir.Directive) (event.Offload, bool) {
	o := event.Offload{Kind: event.DataDirective, Span: d.Span, Name: d.Name}
	if d.Has(ir.Target) {
		o.Kind = event.KernelLaunch
	}
	return o, IsOffload(d)
}

// Traits returns what a directive does to devices by itself, if it does not defer that.
func Traits(d *ir.Directive) (traits flow.Traits) {
	if IsOffload(d) {
		traits |= flow.Offloads
	}
	if d.Has(ir.TargetEnterData) || d.Has(ir.TargetExitData) {
		traits |= flow.Lasts
	}
	if d.Has(ir.TargetData) || d.Has(ir.TargetEnterData) {
		traits |= flow.Maps
	}
	if d.Has(ir.Target) {
		traits |= flow.Launches
	}
	return traits
}
