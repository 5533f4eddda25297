package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
)

func TestRepeatedTestTakesAJoinApartAgain(t *testing.T) {
	m, s := start()
	x, flag := m.malloc(s, "x"), m.Unknown(long)
	a, b := s.Split(flag, line(4))
	m.assign(a, x, m.Int(1))
	m.assign(b, x, m.Int(2))
	a.Result, b.Result = m.Int(3), m.Int(4)
	a.DefaultDevice = m.Int(5)
	m.launch(b, x)

	then, otherwise := m.Join(a, b).Split(flag, line(8))
	for s, want := range map[*machine.State][4]int64{then: {1, 3, 5, 0}, otherwise: {2, 4, 0, 1}} {
		for i, v := range []sym.Value{s.Read(x, m.Zero, 8, false), s.Result, s.DefaultDevice, m.Int(int64(len(s.Pending().Operations)))} {
			if got := s.Facts.Simplify(v); got != m.Int(want[i]) {
				t.Errorf("%s is %v, want %d", [...]string{"x", "the result", "the device", "the pending work"}[i], got, want[i])
			}
		}
	}
	if a.Read(x, m.Zero, 8, false) != m.Int(1) || a.Result != m.Int(3) || a.Pending().Touches(x) {
		t.Error("the join changed one of its paths")
	}
}

func TestDistanceWeighsAMappingAboveAPointerAndNumbersNotAtAll(t *testing.T) {
	m, s := start()
	number, pointer, a, b := m.malloc(s, "number"), m.malloc(s, "pointer"), m.malloc(s, "a"), m.malloc(s, "b")
	m.assign(s, number, m.One)
	m.assign(s, pointer, a.Address())
	distance := func(change func(*machine.State)) int {
		other := s.Fork()
		change(other)
		return m.Compare(s, other).Distance
	}
	byNumber := distance(func(s *machine.State) { m.assign(s, number, m.Zero) })
	byOffset := distance(func(s *machine.State) { m.assign(s, pointer, a.Address().Plus(8)) })
	byPointer := distance(func(s *machine.State) { m.assign(s, pointer, b.Address()) })
	byMapping := distance(func(s *machine.State) { m.mapToDevice(s, a) })
	if byNumber != 0 || byOffset != 0 || byPointer <= 0 || byMapping <= byPointer {
		t.Errorf("number %d, offset %d, pointer %d, mapping %d", byNumber, byOffset, byPointer, byMapping)
	}
}
