package opaque

import (
	"cmp"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// question is a call whose result is taken to be the same wherever it is asked, so that two tests
// of it agree.
type question struct {
	callee ir.ID
	args   [3]sym.Value
}

func (x *Calls) unknownResult(s *machine.State, call *machine.Call, why *event.Loss, repeatable bool) {
	if call.Dest != nil {
		x.Data.Fill(s, machine.Buffer{Address: call.Dest, Size: x.SizeOf(call.Result), Origin: machine.Origin{Span: call.Span}}, why)
		return
	}
	s.Result = x.Unknown(call.Result)
	if call.Result.IsPointer() {
		x.Heap.Explain(s.Result, why)
		o := x.Heap.At(s.Result.Base())
		o.InLibrary = call.Callee != nil && call.Callee.System
		for _, arg := range call.Args {
			if arg.Type.IsPointer() && mayLeadInto(call.Result, arg.Type) {
				s.MayBe(o, arg.Value)
			}
		}
	}
	if repeatable && call.Result.Kind == ir.Int && len(call.Args) <= len(question{}.args) && x.Summary == nil {
		x.repeatAnswer(s, call)
	}
}

// repeatAnswer gives a call the result that the same question had elsewhere on the path. Asked again
// in one place, as in a loop that polls, it gets a new one.
func (x *Calls) repeatAnswer(s *machine.State, call *machine.Call) {
	q := question{callee: call.Callee.ID}
	for i, arg := range call.Args {
		if _, _, writes := x.writable(call, i); writes {
			return
		}
		q.args[i] = arg.Value
	}
	// The first answer is the same on all paths.
	first := cmp.Or(x.questions[q], s.Result.Atom())
	x.questions[q] = first
	switch earlier := s.Answers.Get(first.ID); {
	case earlier == nil:
		s.Result = first.Value
	case earlier.Site != call.Span:
		s.Result = earlier.Value
		return
	}
	s.Answers = s.Answers.Set(first.ID, &machine.Answer{Value: s.Result, Site: call.Span})
}

// mayLeadInto reports whether a result may point into what an argument points to, going by types.
func mayLeadInto(result, argument *ir.Type) bool {
	to, from := result.Elem, argument.Elem
	return to == nil || from == nil || to.Kind == from.Kind || to.Kind == ir.Void || from.Kind != ir.Int && from.Kind != ir.Float
}
