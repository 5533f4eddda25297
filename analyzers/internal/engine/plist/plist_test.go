package plist_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/plist"
)

func TestNoFunctionChangesTheListThatItIsGiven(t *testing.T) {
	for name, c := range map[string]struct {
		apply func([]int) []int
		want  []int
	}{
		"Filter":           {func(l []int) []int { return plist.Filter(l, func(n int) bool { return n != 1 }) }, []int{2, 3}},
		"With":             {func(l []int) []int { return plist.With(l, 8, 9) }, []int{1, 2, 3, 8, 9}},
		"Changed":          {func(l []int) []int { return plist.Changed(l, func(n *int) { *n *= 10 }) }, []int{10, 20, 30}},
		"Newest":           {func(l []int) []int { return plist.Newest(l, 2) }, []int{2, 3}},
		"Newest of a few":  {func(l []int) []int { return plist.Newest(l, 7) }, []int{1, 2, 3}},
		"Newest then With": {func(l []int) []int { return plist.With(plist.Newest(l, 1), 9) }, []int{3, 9}},
	} {
		// Another path's list goes on in the same array, where append would write.
		longer := []int{1, 2, 3, 4, 5}
		if got := c.apply(longer[:3]); !slices.Equal(got, c.want) {
			t.Errorf("%s gives %v, want %v", name, got, c.want)
		}
		if !slices.Equal(longer, []int{1, 2, 3, 4, 5}) {
			t.Errorf("%s changed the shared array to %v", name, longer)
		}
	}
}

func TestFilterThatKeepsAllDoesNotCopy(t *testing.T) {
	list := []int{1, 2, 3}
	if kept := plist.Filter(list, func(int) bool { return true }); len(kept) != 3 || &kept[0] != &list[0] {
		t.Errorf("got %v, want the list itself", kept)
	}
}
