package point_test

import (
	"testing"

	"omplint/analyzers/internal/engine/point"
	"omplint/internal/ir"
)

// stack returns the innermost frame after each function has called the next.
func stack(functions ...*ir.Function) *point.Frame {
	var p point.Point
	for i, f := range functions {
		p.Enter(f, line(int32(i)), point.Context(i))
	}
	return p.Frame
}

func TestEnterStacksAFrameOnItsCaller(t *testing.T) {
	main, f := function("main", 1), function("f", 9)
	top := stack(main, f)
	if top.Function != f || top.Depth != 1 || top.Call != line(1) || top.Caller.Function != main || top.Caller.Depth != 0 {
		t.Errorf("got %+v under %+v", top, top.Caller)
	}
	if !top.IsRunning(f) || !top.IsRunning(main) || top.Caller.IsRunning(f) {
		t.Error("what runs in a frame is its function and those of its callers")
	}
}

func TestOnlyAnEarlyNonZeroReturnOfMainIsAFailure(t *testing.T) {
	one := &ir.Const{Value: 1}
	for _, c := range []struct {
		rule, root string
		ending     *ir.Return
		want       bool
	}{
		{"early return 1", "main", &ir.Return{Value: one}, true},
		{"early return 0", "main", &ir.Return{Value: &ir.Const{}}, false},
		{"early return of a variable", "main", &ir.Return{Value: &ir.Load{}}, false},
		{"return 1 at the end", "main", &ir.Return{Value: one, Last: true}, false},
		{"not returning", "main", nil, false},
		{"another function", "f", &ir.Return{Value: one}, false},
	} {
		destructor := stack(function(c.root, 1), function("T::~T", 9))
		destructor.Caller.Ending = c.ending
		if got := destructor.IsFailing(); got != c.want {
			t.Errorf("%s: failing = %v", c.rule, got)
		}
	}
}

func TestExceptionIsUncaughtIfItLeavesMain(t *testing.T) {
	throws, returns := &ir.Block{Exit: &ir.Throw{}}, &ir.Block{Exit: &ir.Return{}}
	cleansUp := &ir.Block{Exit: &ir.Jump{To: throws}}
	for _, c := range []struct {
		rule, root      string
		running, unwind *ir.Block
		want            bool
	}{
		{"no handler", "main", throws, nil, true},
		{"destructors on the way", "main", cleansUp, cleansUp, true},
		{"a handler in main", "main", throws, returns, false},
		{"nothing thrown", "main", returns, nil, false},
		{"unknown callers may catch it", "f", throws, nil, false},
	} {
		top := stack(function(c.root, 1), function("g", 9))
		top.Running, top.Caller.Running, top.Caller.Calling = c.running, returns, &ir.Call{Unwind: c.unwind}
		if got := top.IsUncaught(); got != c.want {
			t.Errorf("%s: uncaught = %v", c.rule, got)
		}
	}
}
