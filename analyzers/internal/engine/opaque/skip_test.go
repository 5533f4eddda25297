package opaque_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// inSight returns a caller of the function callee(int *p), and the program's global g.
func inSight(t *testing.T, body string) (caller, *ir.Function, *memory.Object) {
	t.Helper()
	m, s := enginetest.Load(t, enginetest.Source{Text: enginetest.Program("int g, *kept; void callee(int *p) {"+body+"}", "return g;")})
	enginetest.Enter(m, m.Program.Main)
	for _, g := range m.Program.Globals {
		if g.Name == "g" {
			return newCaller(m, s), enginetest.Function(m, "callee"), m.Heap.Global(g)
		}
	}
	t.Fatal("the program has no g")
	return caller{}, nil, nil
}

func TestASkippedFunctionDoesNoMoreThanItsTextAllows(t *testing.T) {
	for body, want := range map[string]struct{ argument, global fate }{
		"*p = 1;":         {written, untouched},
		"*p = g;":         {written, untouched},
		"g = ++*p;":       {written, written},
		"++*p; kept = p;": {lost, untouched},
	} {
		t.Run(body, func(t *testing.T) {
			c, f, g := inSight(t, body)
			given := c.block()
			c.seven(g)
			call := callOf(2, enginetest.Void, pointerTo(given, enginetest.Int))
			c.Skipped(c.s, call, call.Loss(event.DepthLimit), []*ir.Function{f})
			c.want(t, "the argument", given, want.argument)
			c.want(t, "the global", g, want.global)
		})
	}
}

func TestACallReachesTrackedStorageByItsArgumentsOrItsGlobals(t *testing.T) {
	for name, want := range map[string]bool{"the argument": true, "the global": true, "another block": false} {
		t.Run(name, func(t *testing.T) {
			c, f, g := inSight(t, "g = *p;")
			given := c.block()
			c.mapIt(map[string]*memory.Object{"the argument": given, "the global": g, "another block": c.block()}[name])
			steps := c.Steps
			if got := c.ReachesTracked(c.s, callOf(2, enginetest.Void, pointerTo(given, enginetest.Int)), f); got != want || c.Steps != steps {
				t.Errorf("got %v for %d steps, want %v for none", got, c.Steps-steps, want)
			}
		})
	}
}
