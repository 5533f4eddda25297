package sym

import (
	"math/rand/v2"
	"testing"

	"omplint/internal/ir"
)

// A numberTest is a condition on one number, and the same in Go.
type numberTest struct {
	cond  Value
	holds func(int64) bool
}

func randomTest(random *rand.Rand, x Value) numberTest {
	s, n, r := x.space, 2+random.Int64N(14), random.Int64N(2)
	test := []numberTest{
		{Truth(Apply(ir.And, x, s.Int(n))), func(v int64) bool { return v&n != 0 }},
		{Compare(ir.Eq, Apply(ir.And, x, s.Int(n)), s.Int(n)), func(v int64) bool { return v&n == n }},
		{Truth(Apply(ir.And, Apply(ir.Shr, x, s.Int(2)), s.One)), func(v int64) bool { return v>>2&1 != 0 }},
		{Compare(ir.Eq, x.Rem(s.Int(n)), s.Int(r)), func(v int64) bool { return v%n == r }},
		{Compare(ir.Ge, x, s.Int(n)), func(v int64) bool { return v >= n }},
		{Compare(ir.Eq, x, s.Int(n)), func(v int64) bool { return v == n }},
	}[random.IntN(6)]
	if holds := test.holds; random.IntN(2) == 0 {
		return numberTest{Not(test.cond), func(v int64) bool { return !holds(v) }}
	}
	return test
}

func TestCanHoldAgreesWithTryingEachNumber(t *testing.T) {
	answers := map[Answer]int{}
	for seed := range uint64(2000) {
		random, x := rand.New(rand.NewPCG(seed, 0)), NewSpace().NewAtom(Symbol, 0).Value
		known, a, b := randomTest(random, x), randomTest(random, x), randomTest(random, x)
		possible := false
		for v := int64(0); v < 5000 && !possible; v++ {
			possible = known.holds(v) && a.holds(v) && b.holds(v)
		}
		facts := Facts{}.Assume(known.cond)
		answer := facts.CanHold([]Value{a.cond, b.cond})
		if answers[answer]++; possible && (answer == No || facts.Decide(a.cond) == No) {
			t.Fatalf("seed %d: ruled out, though a number passes all three tests", seed)
		}
		if !possible && answer == Yes {
			t.Fatalf("seed %d: allowed, though no number passes all three tests", seed)
		}
	}
	if answers[No] < 200 || answers[Unknown] > 20 {
		t.Errorf("the answers are %v, want most to be decided and some ruled out", answers)
	}
}

func TestTwoFunctionsOfOneInputAreRelated(t *testing.T) {
	s := NewSpace()
	resultOf := func(input Value) Value {
		result := s.NewAtom(Symbol, 0)
		result.ResultOf(input)
		return Truth(result.Value)
	}
	option, other := s.NewAtom(Symbol, 0).Value, s.NewAtom(Symbol, 0).Value
	skipped := []Value{Not(resultOf(option))}
	if got := (Facts{}).Assume(resultOf(option)).CanHold(skipped); got != Unknown {
		t.Errorf("of one input: got %v, want Unknown", got)
	}
	if got := (Facts{}).Assume(resultOf(other)).CanHold(skipped); got != Yes {
		t.Errorf("of two inputs: got %v, want Yes", got)
	}
}
