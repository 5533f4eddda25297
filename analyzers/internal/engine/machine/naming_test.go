package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

func TestElementsAreSpeltInTheVariablesOfTheRunningFunction(t *testing.T) {
	m, s := start()
	named := func(name string) sym.Value {
		v := m.Unknown(long)
		v.Atom().Name = name
		return v
	}
	size, halo, hidden := named("size"), named("halo"), named("hidden")
	m.call("caller", "size", "halo", "hidden")
	parameters := m.call("callee", "n", "h")
	m.assign(s, parameters[0], size)
	m.assign(s, parameters[1], halo)

	for _, c := range []struct {
		rule string
		end  sym.Value
		want event.Range
	}{
		{"a constant", m.Int(80), event.Range{First: "1", End: "10"}},
		{"a parameter", size.Times(8), event.Range{First: "1", End: "n"}},
		{"next to a parameter", size.Plus(1).Times(8), event.Range{First: "1", End: "n + 1"}},
		{"a sum of two", size.Add(halo).Times(8), event.Range{First: "1", End: "n + h"}},
		{"a global", named("count").Times(8), event.Range{First: "1", End: "count"}},
		{"a variable of the caller", hidden.Times(8), event.Range{}},
		{"a part of an element", m.Int(84), event.Range{}},
		{"no end", nil, event.Range{}},
	} {
		if got := m.Elements(s, constraint.Interval{Lo: m.Int(8), Hi: c.end}, 8); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
	}
}
