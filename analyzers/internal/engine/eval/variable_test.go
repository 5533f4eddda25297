package eval_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

func TestAPrivateCopyStandsForAVariableUntilItsConstructEnds(t *testing.T) {
	f := newFunction()
	f.assign(f.n, 1)
	f.Execute(f.s, &ir.Store{Addr: f.r, Value: f.n, Type: reference})

	end := f.Variables.Nest()
	key, _ := f.BindingOf(f.s, f.n)
	private := f.Privatise(f.s, key, "n", f.Int(4))
	f.SetVariable(f.s, flow.Variable{Local: f.n.Local}, f.Int(2))
	f.want(t, "n inside", load(f.n), f.Int(2))
	// An inner construct must rebind the variable, and not the copy.
	for _, name := range []ir.Expr{f.n, &ir.Load{Addr: f.r, Type: reference}} {
		if inner, address := f.BindingOf(f.s, name); inner != key || address != private.Address() {
			t.Errorf("%s has the key %v and the address %v, want %v and %v", ir.Spell(name), inner, address, key, private.Address())
		}
	}
	end()

	if got := f.Variable(f.s, flow.Variable{Local: f.n.Local}); got != f.One {
		t.Errorf("n afterwards is %v, want 1", got)
	}
}

func TestAPrivateFirstMemberDoesNotMoveItsStruct(t *testing.T) {
	f := newFunction()
	defer f.Variables.Nest()()
	member := &ir.Member{Base: f.a, Name: "first"}
	key, own := f.BindingOf(f.s, member)
	private := f.Privatise(f.s, key, "a.first", f.Int(4))
	f.want(t, "&a.first", member, private.Address())
	f.want(t, "&a", f.a, own)
}

func TestAKernelFindsTheDevicesCopyOfAGlobal(t *testing.T) {
	f := newFunction()
	g := &ir.GlobalAddr{Global: &ir.Global{ID: "g", Name: "g", Type: pair, Defined: true, Linkage: ir.DeclareLink}}
	host := f.Heap.Global(g.Global)
	onDevice := f.mapWithoutValues(host)
	f.want(t, "&g on the host", g, host.Address())
	f.enterKernel()
	f.want(t, "&g in a kernel", g, onDevice.Address())
}

func TestAGlobalThatACompilerMayHavePutOnTheDeviceBecomesUnknown(t *testing.T) {
	constant := &ir.Type{Kind: ir.Int, Size: 4, Const: true}
	for name, c := range map[string]struct {
		global ir.Global
		known  bool
	}{
		"an ordinary one": {ir.Global{Type: enginetest.Int}, false},
		"a constant":      {ir.Global{Type: constant}, true},
		"a link variable": {ir.Global{Type: enginetest.Int, Linkage: ir.DeclareLink}, true},
		"a local one":     {ir.Global{Type: enginetest.Int, Linkage: ir.DeclareLocal}, true},
	} {
		f := newFunction()
		c.global.ID, c.global.Defined = "g", true
		f.enterKernel()
		f.GlobalAddress(f.s, &c.global)
		if got := f.s.IsKnown(f.Heap.Global(&c.global)); got != c.known {
			t.Errorf("%s: known is %v, want %v", name, got, c.known)
		}
	}
}
