package flow_test

import (
	"reflect"
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

func add(variable, step ir.Expr) ir.Instr {
	return store(variable, &ir.Binary{Op: ir.Add, X: load(variable), Y: step})
}

// while describes "while (counter) { if (...) { sometimes } always }".
func while(counter ir.Expr, sometimes, always []ir.Instr, functions ...*ir.Function) *flow.Loop {
	g := edges{{1}, {2, 5}, {3, 4}, {4}, {1}, {}}.graph()
	g.Blocks[1].Exit.(*ir.Branch).Cond = load(counter)
	g.Blocks[3].Instrs, g.Blocks[4].Instrs = sometimes, always
	return describe(functions...).Graph(g).Loops[0]
}

func TestBlockBelongsToItsInnermostLoop(t *testing.T) {
	// while (1) { while (2) { 3 } 4 } 5
	g := edges{{1}, {2, 5}, {3, 4}, {2}, {1}, {}}.graph()
	g.Blocks[3].Instrs, g.Blocks[4].Instrs = []ir.Instr{kernel}, []ir.Instr{&ir.New{}}
	described := describe().Graph(g)
	outer, inner := described.Loops[0], described.Loops[1]

	for i, want := range []*flow.Loop{nil, outer, inner, inner, outer, nil} {
		if described.Blocks[i].Loop != want {
			t.Errorf("block %d is in the wrong loop", i)
		}
	}
	if outer.Header != g.Blocks[1] || inner.Header != g.Blocks[2] || !outer.Holds(inner) || inner.Holds(outer) || outer.Holds(nil) {
		t.Errorf("outer %+v\ninner %+v", outer, inner)
	}
	if inner.Traits != flow.Offloads || outer.Traits != flow.Offloads|flow.StoresPointers {
		t.Errorf("outer has the traits %b, and inner %b", outer.Traits, inner.Traits)
	}
}

func TestInductionMovesByTheSameStepOnEveryPass(t *testing.T) {
	i, n, eight := local("i"), load(local("n")), &ir.Const{Value: 8}
	varying := local("varying")
	for name, c := range map[string]struct {
		sometimes, always []ir.Instr
		step              ir.Expr // nil if i is merely assigned
	}{
		"i++":               {nil, []ir.Instr{add(i, one)}, one},
		"i = n + i":         {nil, []ir.Instr{store(i, &ir.Binary{Op: ir.Add, X: n, Y: load(i)})}, n},
		"i -= n":            {nil, []ir.Instr{store(i, &ir.Binary{Op: ir.Sub, X: load(i), Y: n})}, &ir.Binary{Op: ir.Sub, X: &ir.Const{}, Y: n}},
		"a pointer":         {nil, []ir.Instr{store(i, &ir.Index{Base: load(i), Index: n, Step: eight})}, &ir.Binary{Op: ir.Mul, X: n, Y: eight}},
		"i = n - i":         {nil, []ir.Instr{store(i, &ir.Binary{Op: ir.Sub, X: n, Y: load(i)})}, nil},
		"i *= n":            {nil, []ir.Instr{store(i, &ir.Binary{Op: ir.Mul, X: load(i), Y: n})}, nil},
		"a float":           {nil, []ir.Instr{store(i, &ir.Binary{Op: ir.Add, X: load(i), Y: n, Float: true})}, nil},
		"on some passes":    {[]ir.Instr{add(i, one)}, nil, nil},
		"twice on some":     {[]ir.Instr{add(i, one)}, []ir.Instr{add(i, one)}, nil},
		"by a varying step": {nil, []ir.Instr{&ir.Begin{Local: varying.Local}, store(varying, one), add(i, load(varying))}, nil},
	} {
		l, v := while(i, c.sometimes, c.always), []flow.Variable{flow.VariableAt(i)}
		got, want := flow.Loop{Inductions: l.Inductions, Counters: l.Counters, Assigned: l.Assigned}, flow.Loop{Assigned: v}
		if c.step != nil {
			want = flow.Loop{Inductions: []flow.Induction{{Variable: v[0], Step: c.step}}, Counters: v}
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
		}
	}
}

func TestGlobalThatACalleeChangesIsNoInduction(t *testing.T) {
	step := global("step")
	reads, resets := function("reads", store(local("x"), load(step))), function("resets", store(step, one))
	for name, want := range map[string]int{"reads": 1, "resets": 0} {
		if l := while(step, []ir.Instr{call(name)}, []ir.Instr{add(step, one)}, reads, resets); len(l.Inductions) != want {
			t.Errorf("with a callee that %s it: %d inductions", name, len(l.Inductions))
		}
	}
}

func TestIncrementIsNoUseOfTheCounter(t *testing.T) {
	i, j := local("i"), local("j")
	increments := []ir.Instr{add(i, one), add(j, one)}
	if l := while(i, nil, increments); l.UsesCounter || !slices.Equal(l.Counters, []flow.Variable{flow.VariableAt(i)}) {
		t.Errorf("with an empty body: %+v", l)
	}
	if l := while(i, []ir.Instr{store(local("x"), load(j))}, increments); !l.UsesCounter {
		t.Errorf("with x = j: %+v", l)
	}
}

func TestLeavingALoopOnlyToHaltIsNoBreak(t *testing.T) {
	for exit, want := range map[ir.Exit]bool{&ir.Return{}: true, &ir.Halt{}: false} {
		// while (1) { if (2) { 3 } 4 } 5
		g := edges{{1}, {2, 5}, {3, 4}, {}, {1}, {}}.graph()
		g.Blocks[3].Exit = exit
		if got := describe().Graph(g).Loops[0].Breaks; got != want {
			t.Errorf("left by a %T: breaks = %v", exit, got)
		}
	}
}
