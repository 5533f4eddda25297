package ir

import "testing"

func TestIsZeroKnowsIntegersAndFloats(t *testing.T) {
	float := &Type{Kind: Float, Size: 8}
	for name, test := range map[string]struct {
		expr Expr
		want bool
	}{
		"0":          {&Const{}, true},
		"1":          {&Const{Value: 1}, false},
		"0.0f":       {&Literal{Text: "0.0f", Type: float}, true},
		"1e-300":     {&Literal{Text: "1e-300", Type: float}, false},
		"(double)0":  {&Convert{X: &Const{}}, true},
		"a string 0": {&Literal{Text: "0", Type: &Type{Kind: Array}}, false},
		"a variable": {&Load{}, false},
	} {
		if got := IsZero(test.expr); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
