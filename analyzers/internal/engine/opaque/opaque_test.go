package opaque_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/eval"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/opaque"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// caller is a function that is about to make a call.
type caller struct {
	*opaque.Calls
	s *machine.State
}

func newCaller(m *machine.Machine, s *machine.State) caller {
	return caller{opaque.NewCalls(eval.Evaluator{Set: effect.NewSet(m)}), s}
}

// fate is what a call leaves of an object that held the number 7.
type fate struct{ keepsValue, staysKnown bool }

var (
	untouched = fate{true, true}
	written   = fate{false, true}
	escaped   = fate{true, false}
	lost      = fate{false, false}
)

func (c caller) seven(o *memory.Object) *memory.Object {
	c.Data.Put(c.s, o, c.Zero, 4, c.Int(7), false)
	return o
}

func (c caller) block() *memory.Object {
	return c.seven(c.Storage.Allocate(c.s, event.Storage{Class: event.Heap}, c.Int(16)))
}

func (c caller) want(t *testing.T, what string, o *memory.Object, want fate) {
	t.Helper()
	if got := (fate{c.s.Read(o, c.Zero, 4, false) == c.Int(7), c.s.IsKnown(o)}); got != want {
		t.Errorf("%s: %+v, want %+v", what, got, want)
	}
}

func (c caller) mapIt(o *memory.Object) {
	sec := device.Section{Interval: constraint.Bytes(c.Zero, 4), Object: o, Base: c.Zero, Site: enginetest.Site(1, "a"), To: true}
	(&effect.Transfer{Set: c.Set, Device: c.Zero, Sections: []device.Section{sec}}).Map(c.s)
}

// callOf returns a call on a line, of a function that is declared to take just these arguments.
func callOf(line int32, result *ir.Type, args ...machine.Argument) *machine.Call {
	callee := &ir.Callee{ID: "callee", Name: "callee", Result: result}
	for _, arg := range args {
		callee.Params = append(callee.Params, arg.Type)
	}
	return &machine.Call{Callee: callee, Args: args, Result: result, Span: enginetest.Line(line)}
}

func pointerTo(o *memory.Object, t *ir.Type) machine.Argument {
	return machine.Argument{Value: o.Address(), Type: enginetest.PointerTo(t)}
}

func (c caller) unseen(call *machine.Call) sym.Value {
	c.Unseen(c.s, call, call.Loss(event.NoBody))
	return c.s.Result
}

func (c caller) system(call *machine.Call) sym.Value {
	call.Callee.System = true
	c.System(c.s, call)
	return c.s.Result
}

func TestWhatACallMayDoToItsArgument(t *testing.T) {
	constInt := &ir.Type{Kind: ir.Int, Size: 4, Const: true}
	for name, tc := range map[string]struct {
		call    func(caller, *machine.Call) sym.Value
		pointee *ir.Type
		want    fate
	}{
		"unseen code may write and map it":      {caller.unseen, enginetest.Int, lost},
		"unseen code may map what is const":     {caller.unseen, constInt, escaped},
		"a system function may only write it":   {caller.system, enginetest.Int, written},
		"a system function leaves what's const": {caller.system, constInt, untouched},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCaller(enginetest.Blank())
			given, other := c.block(), c.block()
			tc.call(c, callOf(2, enginetest.Void, pointerTo(given, tc.pointee)))
			c.want(t, "the argument", given, tc.want)
			c.want(t, "another block", other, untouched)
		})
	}
}

func TestUnseenCodeReachesThroughPointersAndTakesTheBlame(t *testing.T) {
	c := newCaller(enginetest.Blank())
	table, row := c.block(), c.block()
	c.Data.Put(c.s, table, c.Int(8), memory.PointerSize, row.Address(), true)
	c.unseen(callOf(2, enginetest.Void, pointerTo(table, enginetest.Pointer)))
	c.want(t, "the row", row, lost)
	if why := c.s.WhyUnknown(row); why.Reason != event.NoBody || why.Function != "callee" || why.At.Line != 2 {
		t.Errorf("the row is unknown because of %+v, want the call on line 2", why)
	}
}

func TestUnseenCodeReachesOnlyTheGlobalsThatOtherFilesCanName(t *testing.T) {
	c := newCaller(enginetest.Blank())
	external := c.seven(c.Heap.Global(&ir.Global{ID: "external", Type: enginetest.Int, Defined: true}))
	static := c.seven(c.Heap.Global(&ir.Global{ID: "static", Type: enginetest.Int, Defined: true, Internal: true}))
	c.system(callOf(2, enginetest.Void))
	c.want(t, "a global after a system function", external, untouched)
	c.unseen(callOf(3, enginetest.Void))
	c.want(t, "a global", external, lost)
	c.want(t, "a static global", static, untouched)
}

func TestUnseenCodeInAKernelMapsNothingButLeavesItUnchecked(t *testing.T) {
	c := newCaller(enginetest.Blank())
	c.Kernel, c.Summary, c.Visit = &machine.Kernel{Directive: enginetest.Directive(1), Device: c.Zero}, &machine.Summary{}, &event.Offload{}
	given := c.block()
	c.unseen(callOf(2, enginetest.Void, pointerTo(given, enginetest.Int)))
	c.want(t, "the argument", given, written)
	if got := c.Visit.Gap; got.Reason != event.NoBody {
		t.Errorf("the kernel's gap is %+v, want the call", got)
	}
}

func TestASystemFunctionThatIsGivenACallbackMayDoAnything(t *testing.T) {
	c := newCaller(enginetest.Blank())
	given, callback := c.block(), c.Heap.Function(&ir.Callee{ID: "compare"})
	c.system(callOf(2, enginetest.Void, pointerTo(given, enginetest.Int), pointerTo(callback, &ir.Type{Kind: ir.Func})))
	c.want(t, "the argument", given, lost)
}

func TestASystemMethodMayKeepAPointerUnlessItOnlyFormats(t *testing.T) {
	for name, want := range map[string]fate{"std::list::push_back": lost, "std::ostream::operator<<": written} {
		c := newCaller(enginetest.Blank())
		this, given := c.block(), c.block()
		call := callOf(2, enginetest.Void, pointerTo(this, &ir.Type{Kind: ir.Struct, Size: 16}), pointerTo(given, enginetest.Int))
		call.Callee.Name, call.Callee.Method = name, true
		c.system(call)
		c.want(t, name+"'s object", this, written)
		c.want(t, name+"'s argument", given, want)
	}
}

func TestTheSameQuestionGetsTheSameAnswerUnlessItPolls(t *testing.T) {
	c := newCaller(enginetest.Blank())
	ask := func(line int32, arg machine.Argument) sym.Value { return c.unseen(callOf(line, enginetest.Int, arg)) }
	number := func(n int64) machine.Argument { return machine.Argument{Value: c.Int(n), Type: enginetest.Int} }
	output := pointerTo(c.block(), enginetest.Int)
	for name, tc := range map[string]struct {
		first, second sym.Value
		same          bool
	}{
		"in two places":         {ask(1, number(1)), ask(2, number(1)), true},
		"with other arguments":  {ask(3, number(2)), ask(4, number(3)), false},
		"again in one place":    {ask(5, number(4)), ask(5, number(4)), false},
		"with storage to write": {ask(6, output), ask(7, output), false},
	} {
		if got := tc.first == tc.second; got != tc.same {
			t.Errorf("%s: the answers are %v and %v", name, tc.first, tc.second)
		}
	}
}

func TestAResultThatIsAPointerComesFromTheCall(t *testing.T) {
	c := newCaller(enginetest.Blank())
	o, _ := c.s.Resolve(c.system(callOf(2, enginetest.Pointer)))
	if why := c.s.WhyUnknown(o); !o.HasUnknownOrigin() || why.Reason != event.NoModel || why.At.Line != 2 {
		t.Errorf("the result leads to %+v, unknown because of %+v; want the call on line 2", o.Storage, why)
	}
}
