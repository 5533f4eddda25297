package point

import (
	"omplint/internal/ir"
)

// Frame is one activation of a function.
type Frame struct {
	Function *ir.Function
	Caller   *Frame
	// Call is where Caller calls it.
	Call ir.Span
	// Receiver is the object of a method, as its caller spells it. It may be nil.
	Receiver ir.Expr
	Depth    int
	Context  Context
	// Ending is set when only the ends of variables stand between here and that return.
	Ending *ir.Return
	// Running is the block that is being executed, and Calling its latest call.
	Running *ir.Block
	Calling *ir.Call
}

// Enter moves to the start of a function that is called at a span, in a context of its own.
func (p *Point) Enter(f *ir.Function, call ir.Span, context Context) {
	frame := &Frame{Function: f, Caller: p.Frame, Call: call, Context: context}
	if p.Frame != nil {
		frame.Depth = p.Frame.Depth + 1
	}
	*p = Point{Frame: frame, Context: context}
}

// IsRunning reports whether a function is f's or that of one of its callers.
func (f *Frame) IsRunning(function *ir.Function) bool { return f.Activations(function) > 0 }

// Activations counts the activations of a function among f, which may be nil, and its callers.
func (f *Frame) Activations(function *ir.Function) (n int) {
	for ; f != nil; f = f.Caller {
		if f.Function == function {
			n++
		}
	}
	return n
}

// outermost returns the activation of the entry, or nil if f is nil.
func (f *Frame) outermost() *Frame {
	for f != nil && f.Caller != nil {
		f = f.Caller
	}
	return f
}

// IsInitialising reports whether f, which may be nil, gives the globals their first values.
func (f *Frame) IsInitialising() bool {
	f = f.outermost()
	return f != nil && f.Function.Role == ir.StaticInit
}

// MainReturn returns the statement by which main is returning, or nil if it is not. f may be nil.
func (f *Frame) MainReturn() *ir.Return {
	f = f.outermost()
	if f == nil || f.Function.Role != ir.Main {
		return nil
	}
	return f.Ending
}

// IsFailing reports whether main returns a failure from its middle, which is as good as exit(1).
func (f *Frame) IsFailing() bool {
	exit := f.MainReturn()
	if exit == nil || exit.Last {
		return false
	}
	status, ok := exit.Value.(*ir.Const)
	return ok && status.Value != 0
}

// IsUncaught reports whether an exception is on its way out of main. The program then ends where
// it was thrown, and no storage dies.
func (f *Frame) IsUncaught() bool {
	for thrown := false; f != nil; f = f.Caller {
		switch {
		case throwsOut(f.Running):
			thrown = true
		case thrown && f.Calling != nil && f.Calling.Unwind != nil && !throwsOut(f.Calling.Unwind):
			return false
		}
		if f.Caller == nil {
			return thrown && f.Function.Role == ir.Main
		}
	}
	return false
}

// throwsOut reports whether b leads straight to an exception's leaving its function.
func throwsOut(b *ir.Block) bool {
	const longestCleanup = 64
	for hops := 0; b != nil && hops < longestCleanup; hops++ {
		switch exit := b.Exit.(type) {
		case *ir.Throw:
			return true
		case *ir.Jump:
			b = exit.To
		default:
			return false
		}
	}
	return false
}
