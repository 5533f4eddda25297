package ir_test

import (
	"testing"

	"omplint/internal/ir"
)

func TestConstructorsAndDestructorsAreMethodsNamedAfterTheirClass(t *testing.T) {
	for _, c := range []struct {
		name                            string
		method, constructor, destructor bool
	}{
		{"Grid::Grid", true, true, false},
		{"std::vector::vector", true, true, false},
		{"std::vector::~vector", true, false, true},
		{"std::vector::size", true, false, false},
		{"std::bitset::operator~", true, false, false},
		{"grid::grid::size", true, false, false},
		{"solve::solve", false, false, false}, // a function in a namespace of the same name
		{"operator()", true, false, false},
	} {
		callee := &ir.Callee{Name: c.name, Method: c.method}
		if callee.IsConstructor() != c.constructor || callee.IsDestructor() != c.destructor {
			t.Errorf("%s: constructor = %v, destructor = %v", c.name, callee.IsConstructor(), callee.IsDestructor())
		}
	}
}
