package machine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Call is a call with its operands evaluated.
type Call struct {
	Callee *ir.Callee // nil if unknown
	Args   []Argument
	// Result is the type of the result. Dest is where one that is not a scalar is built, or nil.
	Result *ir.Type
	Dest   sym.Value
	// Builds is as in ir.Call.
	Builds *ir.Callee
	Span   ir.Span
}

// Argument is an operand of a call.
type Argument struct {
	Value sym.Value
	Type  *ir.Type // may be nil
	Span  ir.Span
	Expr  ir.Expr // may be nil
}

// IsStatus reports whether the argument is the result by which a library's call says whether it failed.
func (a Argument) IsStatus() bool {
	return a.Value != nil && a.Value.Atom() != nil && a.Value.Atom().Status
}

// On returns the same call of a method for an object.
func (c Call) On(this sym.Value) Call {
	if c.Args[0].Value != this {
		c.Args = slices.Clone(c.Args)
		c.Args[0].Value = this
	}
	return c
}

// Loss returns a loss of knowledge that the call brings about.
func (c *Call) Loss(reason event.LossReason) *event.Loss {
	loss := &event.Loss{Reason: reason, At: c.Span}
	if c.Callee != nil {
		loss.Function = c.Callee.Name
	}
	return loss
}
