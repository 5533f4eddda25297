package rules

import (
	"cmp"
	"fmt"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// byHazard is the level of a fault that disturbs an operation.
func byHazard(op event.Operation, f event.Fault) finding.Level {
	switch {
	case op.Hazard == model.Unportable:
		return finding.Note
	case op.Hazard == model.Certain || op.Directive != nil && op.Directive.Model == ir.OpenMP:
		return byCertainty(f)
	}
	return finding.Warning
}

// operationName names asynchronous work, as the subject of a sentence.
func operationName(op event.Operation) string {
	switch {
	case op.IsKernel:
		return kernelName(&event.Call{Name: op.Name})
	case op.Directive == nil:
		return quoteOr(op.Name, "an asynchronous operation")
	case op.Directive.Has(ir.Target) && asyncClause(op.Directive) != nil:
		return translate(vocabularyOf(op.Directive), "the '{nowait}' kernel")
	case op.Directive.Has(ir.Target):
		return "the kernel"
	case asyncClause(op.Directive) != nil && !op.Directive.Has(ir.Routine):
		return quote(op.Directive.Name + translate(vocabularyOf(op.Directive), " {nowait}"))
	case !op.Directive.Has(ir.Task):
		return quoteOr(op.Directive.Name, "the directive")
	}
	return "the task"
}

// asyncClause returns the clause that makes a directive, which may be nil, asynchronous, or nil.
func asyncClause(d *ir.Directive) *ir.Clause {
	if d == nil {
		return nil
	}
	return cmp.Or(d.Clause(ir.Nowait), d.Clause(ir.Async))
}

// bufferSpan returns the argument or item that names an operation's storage, or else the operation.
func bufferSpan(op event.Operation) ir.Span {
	if op.Buffer.IsValid() {
		return op.Buffer
	}
	return op.Span
}

func mayStillUse(op event.Operation) string {
	return operationName(op) + " may still be " + readingOrWriting(op) + " it"
}

// doesTo words what an operation does to its storage.
func doesTo(op event.Operation) string {
	if op.Unmaps {
		return translate(vocabularyOf(op.Directive), "{unmaps}")
	}
	return accessVerb(op)
}

func accessVerb(op event.Operation) string {
	switch {
	case op.Allocates:
		return "allocates"
	case op.Keeps:
		return "uses"
	}
	return readsOrWrites(op.Writes)
}

func readingOrWriting(op event.Operation) string {
	switch {
	case op.Allocates:
		return "allocating"
	case op.Keeps:
		return "using"
	case op.Writes:
		return "writing"
	}
	return "reading"
}

// hazardCaveat says why a finding is less than an error, to be added to the remedy.
func hazardCaveat(op event.Operation) string {
	api := cmp.Or(op.API, "the library")
	switch {
	case op.Directive != nil && !isOpenACC(op.Directive):
	case op.Hazard == model.Unportable:
		return "; " + api + " is done with such a buffer when the call returns, but a port to another API need not be"
	case op.Hazard == model.Likely:
		return "; it may work today, but " + api + " does not promise to be done with the buffer by then"
	}
	return ""
}

// showOperation names an operation in the path. It drops the maps, copies and writes that the
// operation's own directive makes, since they have not happened yet.
func (d *draft) showOperation(op event.Operation) {
	if op.Directive != nil {
		d.dropSteps(op.Directive, func(s finding.Step) bool { return s.Action != finding.Queue })
	}
	for i, s := range d.Steps {
		if s.Action == finding.Queue && s.Span == op.Span {
			d.Steps[i].Message = fmt.Sprintf("%s is queued, and %s %s when it runs", operationName(op), accessVerb(op), declaredName(d.fault))
		}
	}
	d.relateOperation(op)
}

// dropSteps removes steps that lie in a directive or its body.
func (d *draft) dropSteps(directive *ir.Directive, drop func(finding.Step) bool) {
	whole := spanWithBody(directive)
	d.Steps = slices.DeleteFunc(d.Steps, func(s finding.Step) bool {
		return !s.Faulty && s.Span.File == whole.File && whole.Line <= s.Span.Line && s.Span.Line <= whole.EndLine && drop(s)
	})
}

func (d *draft) relateOperation(op event.Operation) {
	if op.Directive != nil || op.IsKernel {
		d.relate(bufferSpan(op), "%s %s it here", operationName(op), readsOrWrites(op.Writes))
	} else {
		d.relate(bufferSpan(op), "%s is handed to %s here", quoteOr(op.BufferName, declaredName(d.fault)), operationName(op))
	}
	if op.Span.Line != bufferSpan(op).Line {
		d.relate(op.Span, "%s starts here", operationName(op))
	}
}
