package sym

import "slices"

// polyTable interns polynomials. A fifth of an execution goes into that, and a Go map takes twice as long.
type polyTable struct {
	// slots is open-addressed, and at most half full. Its length is a power of two.
	slots []polySlot
	used  int
	// spare and spareTerms are allocated in bulk, since a table never lets go of a value.
	spare      []Poly
	spareTerms []Term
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

func (t *polyTable) newPoly(constant int64, terms []Term) *Poly {
	const bulk = 128
	if len(t.spare) == 0 {
		t.spare = make([]Poly, bulk)
	}
	if len(t.spareTerms) < len(terms) {
		t.spareTerms = make([]Term, max(2*bulk, len(terms)))
	}
	p := &t.spare[0]
	p.Const, p.Terms = constant, append(t.spareTerms[:0:len(terms)], terms...)
	t.spare, t.spareTerms = t.spare[1:], t.spareTerms[len(terms):]
	for _, term := range terms {
		for _, a := range term.Atoms {
			p.Flags |= a.Flags
		}
	}
	return p
}
