package pmap

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func scramble(r *rand.Rand, m Map[int], plain map[uint32]int) (Map[int], map[uint32]int) {
	plain = maps.Clone(plain)
	for range r.IntN(40) {
		key, value := r.Uint32N(1<<r.UintN(20)+1), r.IntN(3)
		if m, plain[key] = m.Set(key, value), value; value == 0 {
			delete(plain, key)
		}
	}
	return m, plain
}

func TestAgreesWithBuiltinMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		base, plainBase := scramble(r, Map[int]{}, map[uint32]int{})
		a, plainA := scramble(r, base, plainBase)
		b, plainB := scramble(r, base, plainBase)

		listed := map[uint32]int{}
		base.Each(func(key uint32, value int) { listed[key] = value })
		if !maps.Equal(listed, plainBase) {
			t.Fatalf("after its copies changed, the map holds %v, want %v", listed, plainBase)
		}

		var got, want []uint32
		a.Diff(b, func(key uint32, mine, theirs int) {
			if got = append(got, key); mine != plainA[key] || theirs != plainB[key] || a.Get(key) != mine {
				t.Fatalf("key %d differs as %d and %d, want %d and %d", key, mine, theirs, plainA[key], plainB[key])
			}
		})
		for _, key := range slices.Concat(slices.Collect(maps.Keys(plainA)), slices.Collect(maps.Keys(plainB))) {
			if plainA[key] != plainB[key] {
				want = append(want, key)
			}
		}
		if slices.Sort(want); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("Diff visited %v, want %v", got, want)
		}
	}
}

func TestSetAllOfTheDifferenceGivesTheOtherMap(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		a, plainA := scramble(r, Map[int]{}, map[uint32]int{})
		b, plainB := scramble(r, a, plainA)
		for _, pair := range []struct {
			from, to Map[int]
			want     map[uint32]int
		}{{a, b, plainB}, {b, a, plainA}, {Map[int]{}, b, plainB}} {
			var entries []Entry[int]
			pair.from.Diff(pair.to, func(key uint32, _, theirs int) { entries = append(entries, Entry[int]{key, theirs}) })
			changed, got := pair.from.SetAll(entries), map[uint32]int{}
			changed.Each(func(key uint32, _ int) { got[key] = changed.Get(key) })
			if !maps.Equal(got, pair.want) {
				t.Fatalf("got %v, want %v", got, pair.want)
			}
		}
	}
}
