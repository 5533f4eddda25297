package model

import (
	"testing"

	"omplint/internal/ir"
)

func TestConventionOfAFunctionWithNoModelFollowsFromItsName(t *testing.T) {
	for name, want := range map[string]Convention{
		"fwrite":                         KeepsNothing,
		"std::thread::thread":            KeepsPointers,
		"std::basic_ostream::operator<<": KeepsNothing,
		"std::operator>>":                KeepsNothing,
		"std::bitset::operator<<=":       KeepsPointers,
		"std::function::operator=":       KeepsPointers,
		"std::less::operator()":          KeepsPointers,
	} {
		if got := ConventionOf(&ir.Callee{Name: name, System: true}); got != want {
			t.Errorf("%s: got convention %d, want %d", name, got, want)
		}
	}
}
