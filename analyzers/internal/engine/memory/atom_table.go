package memory

// atomTable holds something for some atoms. Their IDs are dense, so a slice is faster than a map.
type atomTable[T any] []*T

func (t atomTable[T]) get(id uint32) *T {
	if int(id) < len(t) {
		return t[id]
	}
	return nil
}

func (t *atomTable[T]) set(id uint32, value *T) {
	if missing := int(id) + 1 - len(*t); missing > 0 {
		*t = append(*t, make([]*T, missing)...)
	}
	(*t)[id] = value
}
