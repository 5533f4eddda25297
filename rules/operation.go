package rules

import (
	"cmp"
	"strings"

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
	case op.Hazard == model.Certain || op.Directive != nil:
		return byCertainty(f)
	}
	return finding.Warning
}

// operation names asynchronous work, as the subject of a sentence.
func operation(op event.Operation) string {
	switch {
	case op.Directive == nil:
		return quoteOr(op.Name, "an asynchronous operation")
	case op.Directive.Has(ir.Target) && op.Directive.Clause(ir.Nowait) != nil:
		return "the 'nowait' kernel"
	case op.Directive.Has(ir.Target):
		return "the kernel"
	case op.Directive.Clause(ir.Nowait) != nil:
		return "'" + op.Directive.Name + " nowait'"
	}
	return "the " + quoteOr(op.Directive.Name, "task")
}

// buffer returns the argument or item that names an operation's storage, or else the operation.
func buffer(op event.Operation) ir.Span {
	if op.Buffer.IsValid() {
		return op.Buffer
	}
	return op.Span
}

func mayStillUse(op event.Operation) string {
	if op.Writes {
		return operation(op) + " may still be writing it"
	}
	return operation(op) + " may still be reading it"
}

// waitAdvice words the wait for an operation, such as "wait with 'clFinish(q)'".
func waitAdvice(op event.Operation) string {
	if wait := waitFor(op); wait != "" {
		return "wait with " + quote(strings.TrimSuffix(wait, ";"))
	}
	return "wait for the operation"
}

// hazardCaveat says why a finding is less than an error, to be added to the remedy.
func hazardCaveat(op event.Operation) string {
	api := cmp.Or(op.API, "the library")
	switch {
	case op.Directive != nil:
	case op.Hazard == model.Unportable:
		return "; " + api + " is done with such a buffer when the call returns, but a port to another API need not be"
	case op.Hazard == model.Likely:
		return "; it may work today, but " + api + " does not promise to be done with the buffer by then"
	}
	return ""
}

func (d *draft) relateOperation(op event.Operation) {
	d.relate(buffer(op), "%s is handed to %s here", quoteOr(op.BufferName, variable(d.fault)), operation(op))
	if op.Span.Line != buffer(op).Line {
		d.relate(op.Span, "%s starts here", operation(op))
	}
}
