package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

func TestFloatConstantsAreFollowedAndArithmeticIsNot(t *testing.T) {
	m, _ := start()
	negated := m.ApplyFloat(ir.Sub, m.Zero, m.Float(1.5))
	if negated != m.Float(-1.5) || m.ApplyFloat(ir.Lt, negated, m.Float(1)) != m.One {
		t.Errorf("-1.5 is %v", negated)
	}
	sum := m.ApplyFloat(ir.Add, m.Float(1), m.NewAtom(sym.Symbol, sym.Varying).Value)
	if !m.IsComputedFloat(sum) || !sum.Is(sym.Varying) || m.IsComputedFloat(negated) {
		t.Errorf("1 + x is %v", sum)
	}
}

func TestTwoTestsOfAComputedFloatAgreeOnlyOnceItIsNamed(t *testing.T) {
	m, _ := start()
	agree := func(v sym.Value) bool {
		first, second := m.ApplyFloat(ir.Gt, v, m.Float(1)), m.ApplyFloat(ir.Gt, v, m.Float(1))
		return first == second
	}
	if computed := m.ComputedFloat(0); agree(computed) || !agree(m.NameFloat(computed)) {
		t.Errorf("they agree unnamed = %v, named = %v", agree(computed), agree(m.NameFloat(computed)))
	}
}
