package point_test

import (
	"testing"

	"omplint/analyzers/internal/engine/point"
	"omplint/internal/ir"
)

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

func function(name string, at int32) *ir.Function {
	f := &ir.Function{Callee: &ir.Callee{Name: name}, Span: line(at)}
	if name == "main" {
		f.Role = ir.Main
	}
	return f
}

func TestSpanIsTheTextThatIsBeingExecuted(t *testing.T) {
	var p point.Point
	here := line(3)
	for _, instr := range []ir.Instr{
		&ir.End{Span: here}, &ir.Store{Span: here}, &ir.Copy{Span: here}, &ir.Fill{Span: here}, &ir.Call{Span: here},
		&ir.New{Span: here}, &ir.Delete{Span: here}, &ir.Directive{Span: line(2), NameSpan: here},
	} {
		if p.AtInstr(instr); p.Span() != here {
			t.Errorf("%T is at %v", instr, p.Span())
		}
	}
	for exit, want := range map[ir.Exit]ir.Span{&ir.Return{Span: line(4)}: line(4), &ir.Branch{Span: line(5)}: line(5), &ir.Jump{}: {}} {
		if p.AtExit(&ir.Block{Exit: exit}); p.Span() != want {
			t.Errorf("%T is at %v, want %v", exit, p.Span(), want)
		}
	}
}
