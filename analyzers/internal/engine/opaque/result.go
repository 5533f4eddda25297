package opaque

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// question is a call whose result is taken to be the same wherever it is asked, so that two tests
// of it agree.
type question struct {
	callee ir.ID
	args   sym.Value
}

func (x *Calls) unknownResult(s *machine.State, call *machine.Call, why *event.Loss, repeatable bool) {
	repeatable = repeatable && x.Summary == nil
	if call.Dest != nil {
		x.Data.Fill(s, machine.Buffer{Address: call.Dest, Size: x.SizeOf(call.Result), Origin: machine.Origin{Span: call.Span}}, why)
		if o, offset := s.Resolve(call.Dest); repeatable && o != nil && call.Result.Record != nil && model.IsText(call.Result.Record) {
			text := x.answer(s, call, x.Symbol(point.UnknownBytes, 0))
			s.Write(o, memory.Cell{Interval: constraint.Sized(offset, x.SizeOf(call.Result)), Kind: memory.Unknown, Value: text})
		}
		return
	}
	s.Result = x.Unknown(call.Result)
	if repeatable && (call.Result.IsNumber() || call.Result.IsPointer() && call.Result.Elem != nil && call.Result.Elem.IsReadOnly()) {
		s.Result = x.answer(s, call, s.Result.Atom())
	}
	if a := s.Result.Atom(); a != nil && slices.ContainsFunc(call.Args, machine.Argument.IsStatus) {
		a.ChecksStatus = true
	}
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
}

// answer returns the result that the same question had elsewhere on the path, or else a fresh one. Asked
// again in one place, as in a loop that polls, it gets the fresh one. So does a call that may write
// through its arguments, whose results are only taken to be related.
func (x *Calls) answer(s *machine.State, call *machine.Call, fresh *sym.Atom) sym.Value {
	writes := false
	var inputs []sym.Value
	for i, arg := range call.Args {
		_, _, writable := x.writable(call, i)
		inputs, writes = append(inputs, x.inputOf(s, arg)), writes || writable
	}
	q := question{call.Callee.ID, x.Key(inputs...)}
	// The first answer is the same on all paths.
	first := cmp.Or(x.questions[q], fresh)
	x.questions[q] = first
	if writes {
		fresh.ResultOf(first.Value)
		return fresh.Value
	}
	fresh.ResultOf(inputs...)
	switch earlier := s.Answers.Get(first.ID); {
	case earlier == nil:
		fresh = first
	case earlier.Site != call.Span:
		return earlier.Value
	}
	s.Answers = s.Answers.Set(first.ID, &machine.Answer{Value: fresh.Value, Site: call.Span})
	return fresh.Value
}

// inputOf returns the value that stands for an argument. A temporary lies elsewhere in each call, so it
// goes by the last number that was put in it, which for a string stands for the text.
func (x *Calls) inputOf(s *machine.State, arg machine.Argument) sym.Value {
	if x.IsComputedFloat(arg.Value) {
		return x.NameFloat(arg.Value)
	}
	if o, _ := s.Resolve(arg.Value); o != nil && o.Class == event.Temporary && s.Content(o) != nil {
		for _, c := range slices.Backward(s.Content(o).Cells) {
			if c.Kind == memory.Scalar && !c.Pointer {
				return c.Value
			}
		}
	}
	return arg.Value
}

// mayLeadInto reports whether a result may point into what an argument points to, going by types.
func mayLeadInto(result, argument *ir.Type) bool {
	to, from := result.Elem, argument.Elem
	return to == nil || from == nil || to.Kind == from.Kind || to.Kind == ir.Void || from.Kind != ir.Int && from.Kind != ir.Float
}
