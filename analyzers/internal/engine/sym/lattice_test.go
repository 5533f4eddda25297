package sym

import "testing"

func TestLatticeHoldsExactlyAGridsInterior(t *testing.T) {
	const nx, ny, nz = 7, 6, 5
	s := NewSpace()
	counter := func(last int64) *Atom {
		a := s.NewAtom(Counter, Varying)
		a.Lo, a.Hi = s.One, s.Int(last)
		return a
	}
	z, y, x := counter(nz-2), counter(ny-2), counter(nx-2)
	offset := z.Value.Times(ny).Add(y.Value).Times(nx).Add(x.Value)
	e := Facts{}.Extent(Sweep{Offset: offset, Size: s.One, Over: Varying, Running: []*Atom{z, y, x}})
	inner := func(i, n int64) bool { return 0 < i && i < n-1 }
	for at := range int64(nx * ny * nz) {
		want := inner(at%nx, nx) && inner(at/nx%ny, ny) && inner(at/nx/ny, nz)
		if got := (Facts{}).Holds(e.Lattice, s.Int(at)); got != want {
			t.Errorf("element %d: got %v, want %v", at, got, want)
		}
	}
}
