package flow_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

func TestCapturesAreTheVariablesFromOutsideOnceEach(t *testing.T) {
	outside, inside, register := local("outside"), local("inside"), local("register")
	register.Local.Register = true
	body := straight(
		&ir.Begin{Local: inside.Local},
		store(inside, load(outside)),
		store(register, load(global("g"))),
		&ir.Directive{Body: straight(store(local("nested"), load(outside)), store(global("g"), one))},
	)
	var names []string
	for _, addr := range describe().Captures(body, []ir.Expr{load(local("more")), outside}) {
		names = append(names, ir.Spell(addr))
	}
	if !slices.Equal(names, []string{"outside", "g", "nested", "more"}) {
		t.Errorf("got %v", names)
	}
}

func TestVariableThatIsAssignedFirstIsNotReadFirst(t *testing.T) {
	for _, x := range []ir.Expr{local("x"), global("x")} {
		use := store(local("y"), load(x))
		for body, want := range map[*ir.Graph]bool{straight(use): true, straight(add(x, one)): true, straight(store(x, one), use, add(x, one)): false} {
			if got := flow.ReadsFirst(body, x); got != want {
				t.Errorf("%T in %d instructions: read first = %v", x, len(body.Blocks[0].Instrs), got)
			}
		}
	}
}
