package sym

import "slices"

// polyTable interns polynomials. That is the hottest step of an execution, and slower with a Go map.
type polyTable struct {
	// slots is open-addressed, and at most half full. Its length is a power of two.
	slots []polySlot
	used  int
}

type polySlot struct {
	hash uint64
	poly *Poly
}

// find returns the slot of a polynomial. If it is empty, the caller must fill it.
func (t *polyTable) find(constant int64, terms []Term) *polySlot {
	const multiplier = 0x9e3779b97f4a7c15
	hash := uint64(constant) * multiplier
	for _, term := range terms {
		hash = ((hash^uint64(term.id))*multiplier + uint64(term.Coef)) * multiplier
	}
	if hash ^= hash >> 32; 2*t.used >= len(t.slots) {
		t.grow()
	}
	for i := hash; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if slot.poly == nil {
			slot.hash = hash
			t.used++
			return slot
		}
		if slot.hash == hash && slot.poly.Const == constant && slices.Equal(slot.poly.Terms, terms) {
			return slot
		}
	}
}

func (t *polyTable) grow() {
	const leastSlots = 256
	old := t.slots
	t.slots = make([]polySlot, max(leastSlots, 2*len(old)))
	mask := uint64(len(t.slots) - 1)
	for _, slot := range old {
		if slot.poly != nil {
			i := slot.hash & mask
			for t.slots[i].poly != nil {
				i = (i + 1) & mask
			}
			t.slots[i] = slot
		}
	}
}

func newPoly(constant int64, terms []Term) *Poly {
	var p *Poly
	if len(terms) > 2 {
		p = &Poly{Terms: slices.Clone(terms)}
	} else { // most are this short, and take one allocation
		short := &struct {
			Poly
			room [2]Term
		}{}
		p, short.Terms = &short.Poly, append(short.room[:0:len(terms)], terms...)
	}
	p.Const = constant
	for _, term := range terms {
		for _, a := range term.Atoms {
			p.Flags |= a.Flags
		}
	}
	return p
}

// isFrom reports whether v, which may be nil, has an atom whose ID is time or greater.
func (v *Poly) isFrom(time uint32) bool {
	return v != nil && v.Newest(func(a *Atom) bool { return a.ID >= time }) != nil
}

// Shed drops the compound values that have an atom whose ID is from or greater, if the space has grown
// large. It reports whether it did. A dropped value must not be used again, since an equal one would be
// another pointer.
func (s *Space) Shed(from uint32) bool {
	const many = 200_000
	if s.polys.used+len(s.operations) < many+s.kept {
		return false
	}
	old := s.polys
	s.polys = polyTable{}
	for _, slot := range old.slots {
		if p := slot.poly; p != nil && !p.isFrom(from) {
			s.polys.find(p.Const, p.Terms).poly = p
		}
	}
	operations := map[operation]*Atom{}
	for key, a := range s.operations {
		if a.ID < from {
			operations[key] = a
		}
	}
	s.operations, s.choices, s.kept = operations, map[[3]Value]Value{}, s.polys.used+len(operations)
	return true
}
