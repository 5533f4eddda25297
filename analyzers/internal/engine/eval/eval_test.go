package eval_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/eval"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// function is a function that has declared int n, int &r, int *p and int a[2], b[2].
type function struct {
	eval.Evaluator
	s             *machine.State
	n, r, p, a, b *ir.LocalAddr
}

var (
	pair      = &ir.Type{Kind: ir.Array, Size: 8, Elem: enginetest.Int}
	reference = &ir.Type{Kind: ir.Pointer, Size: memory.PointerSize, Elem: enginetest.Int, Reference: true}
)

func newFunction() *function {
	var locals []*ir.Local
	declare := func(name string, t *ir.Type) *ir.LocalAddr {
		locals = append(locals, &ir.Local{Name: name, Type: t})
		return &ir.LocalAddr{Local: locals[len(locals)-1]}
	}
	f := &function{n: declare("n", enginetest.Int), r: declare("r", reference), p: declare("p", enginetest.Pointer), a: declare("a", pair), b: declare("b", pair)}
	m, s := enginetest.Blank(locals...)
	f.Evaluator, f.s = eval.Evaluator{Set: effect.NewSet(m)}, s
	for _, local := range locals {
		f.Execute(s, &ir.Begin{Local: local})
	}
	return f
}

func number(n int64) ir.Expr { return &ir.Const{Value: n} }

func float(text string) ir.Expr { return &ir.Literal{Text: text, Type: enginetest.Double} }

func load(addr ir.Expr) ir.Expr { return &ir.Load{Addr: addr, Type: enginetest.Int} }

func element(array ir.Expr, i int64) ir.Expr {
	return &ir.Index{Base: array, Index: number(i), Step: number(4)}
}

func (f *function) assign(addr ir.Expr, n int64) {
	f.Execute(f.s, &ir.Store{Addr: addr, Value: number(n), Type: enginetest.Int})
}

func (f *function) want(t *testing.T, what string, e ir.Expr, want sym.Value) {
	t.Helper()
	if got := f.Eval(f.s, e); got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// mapWithoutValues gives device 0 an entry for an object, and returns the device's copy.
func (f *function) mapWithoutValues(o *memory.Object) *memory.Object {
	sec := device.Section{Interval: constraint.Bytes(f.Zero, o.Type.Size), Object: o, Base: f.Zero, Site: enginetest.Site(1, o.Name)}
	(&effect.Transfer{Set: f.Set, Device: f.Zero, Sections: []device.Section{sec}}).Map(f.s)
	return f.s.Devices().Usage(o).Mappings[0].Copy
}

func (f *function) enterKernel() {
	f.Kernel = &machine.Kernel{Directive: enginetest.Directive(2), Device: f.Zero}
}

func TestExpressionsHaveTheValuesThatCGivesThem(t *testing.T) {
	f := newFunction()
	f.assign(f.n, 6)
	a := f.Variables.Local(f.a.Local).Address()
	for text, c := range map[string]struct {
		e    ir.Expr
		want sym.Value
	}{
		"n * 7":       {&ir.Binary{Op: ir.Mul, X: load(f.n), Y: number(7)}, f.Int(42)},
		"-7 / 2":      {&ir.Binary{Op: ir.Div, X: number(-7), Y: number(2)}, f.Int(-3)},
		"n < 6":       {&ir.Binary{Op: ir.Lt, X: load(f.n), Y: number(6)}, f.Zero},
		"a + n":       {&ir.Index{Base: f.a, Index: load(f.n), Step: number(4)}, a.Plus(24)},
		"a member":    {&ir.Member{Base: f.a, Offset: 4}, a.Plus(4)},
		"1.5f":        {float("1.5f"), f.Float(1.5)},
		"-1.5":        {&ir.Binary{Op: ir.Sub, X: number(0), Y: float("1.5"), Float: true}, f.Float(-1.5)},
		"0.5 < 1e3":   {&ir.Binary{Op: ir.Lt, X: float("0.5"), Y: float("1e3"), Float: true}, f.One},
		"(double)n":   {&ir.Convert{X: load(f.n), To: enginetest.Double}, f.Float(6)},
		"on the host": {&ir.InContext{Context: ir.OnHost}, f.One},
		"on a device": {&ir.InContext{Context: ir.OnDevice}, f.Zero},
	} {
		f.want(t, text, c.e, c.want)
	}
}

func TestComputedFloatsAreNotTakenToBeEqual(t *testing.T) {
	f := newFunction()
	sum := func(x, y string) ir.Expr { return &ir.Binary{Op: ir.Add, X: float(x), Y: float(y), Float: true} }
	toInt := func(e ir.Expr) ir.Expr { return &ir.Convert{X: e, To: enginetest.Int} }
	for text, e := range map[string]ir.Expr{
		"1.0 + 2.0 == 3.0 + 4.0":               &ir.Binary{Op: ir.Eq, X: sum("1.0", "2.0"), Y: sum("3.0", "4.0"), Float: true},
		"(int)(1.0 + 2.0) == (int)(3.0 + 4.0)": &ir.Binary{Op: ir.Eq, X: toInt(sum("1.0", "2.0")), Y: toInt(sum("3.0", "4.0"))},
	} {
		if f.s.Facts.Decide(f.Eval(f.s, e)) == sym.Yes {
			t.Errorf("%s is taken to hold", text)
		}
	}
}

func TestAProbeIsNoAccessByTheProgram(t *testing.T) {
	f := newFunction()
	onDevice := f.mapWithoutValues(f.Variables.Local(f.n.Local))
	f.s.Devices().Wrote(device.Write{
		Object: onDevice, Kernel: enginetest.Directive(2),
		Footprint: f.Accesses.Footprint(f.s, &machine.Access{Offset: f.Zero, Size: f.Int(4)}, nil),
	})
	f.Probe(f.s, &ir.Load{Addr: f.n, Type: enginetest.Int, Span: enginetest.Line(3)})
	f.Eval(f.s, &ir.Load{Addr: f.n, Type: enginetest.Int, Span: enginetest.Line(4)})
	enginetest.WantFaults(t, f.Machine, "BadRead 4")
}

func TestAggregatesAreFilledAndCopiedByValue(t *testing.T) {
	f := newFunction()
	f.Execute(f.s, &ir.Fill{Dst: f.a, Size: number(8), Zero: true})
	f.assign(element(f.a, 1), 5)
	f.Execute(f.s, &ir.Copy{Dst: f.b, Src: f.a, Type: pair})
	f.Execute(f.s, &ir.Fill{Dst: f.a, Size: number(8)})

	f.want(t, "b[0]", load(element(f.b, 0)), f.Zero)
	f.want(t, "b[1]", load(element(f.b, 1)), f.Int(5))
	if got := f.Eval(f.s, load(element(f.a, 1))); got.IsConst() {
		t.Errorf("a[1] is %v after a fill with unknown values", got)
	}
}

func TestABlockLivesFromNewToDelete(t *testing.T) {
	f := newFunction()
	pointer := &ir.Load{Addr: f.p, Type: enginetest.Pointer}
	f.Execute(f.s, &ir.New{Dest: f.p, Size: number(40)})
	block, _ := f.s.Resolve(f.Eval(f.s, pointer))
	if block.Class != event.Heap || f.s.Content(block).Size != f.Int(40) {
		t.Errorf("new gives %+v of %v bytes, want 40 on the heap", block.Storage, f.s.Content(block).Size)
	}
	f.Execute(f.s, &ir.Delete{Pointer: pointer})
	if f.s.Content(block) != nil {
		t.Error("the block outlives its delete")
	}
}

func TestAVariableLivesFromBeginToEnd(t *testing.T) {
	f := newFunction()
	a := f.Variables.Local(f.a.Local)
	f.Execute(f.s, &ir.End{Local: f.a.Local})
	if f.s.Content(a) != nil {
		t.Error("the array outlives its scope")
	}
	f.Execute(f.s, &ir.Begin{Local: f.a.Local, Size: number(400)})
	if got := f.s.Content(a).Size; got != f.Int(400) {
		t.Errorf("an array of variable length has %v bytes, want 400", got)
	}
}
