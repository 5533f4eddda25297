package sym

import "testing"

func TestShedKeepsOnlyWhatIsOlder(t *testing.T) {
	s := NewSpace()
	n, m := s.NewAtom(Symbol, 0).Value, s.NewAtom(Symbol, 0).Value
	sum, quotient, large := n.Add(m), n.Div(m), s.Int(1<<20)
	from := s.Now()
	late := s.NewAtom(Symbol, 0).Value
	first := late.Plus(1)
	if s.Shed(from) || late.Plus(1) != first {
		t.Fatal("a small space was shed")
	}
	for i := range int64(250_000) {
		late.Plus(i)
	}
	if !s.Shed(from) || s.polys.used > 10 {
		t.Errorf("%d values are left", s.polys.used)
	}
	if n.Add(m) != sum || n.Div(m) != quotient || s.Int(1<<20) != large {
		t.Error("an older value is no longer the same pointer")
	}
}
