package memory

import "omplint/analyzers/internal/engine/sym"

// atomTable holds something for some atoms. Their IDs are dense, so a slice is faster than a map.
type atomTable[T any] []*T

func (t atomTable[T]) get(id uint32) *T {
	if int(id) < len(t) {
		return t[id]
	}
	return nil
}

func (t *atomTable[T]) set(a *sym.Atom, value *T) {
	if missing := int(a.ID) + 1 - len(*t); missing > 0 {
		*t = append(*t, make([]*T, missing)...)
	}
	(*t)[a.ID] = value
}
