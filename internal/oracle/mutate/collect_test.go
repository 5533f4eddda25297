//go:build e2e

package mutate

import (
	"io"
	"testing"

	"omplint/internal/oracle/device"
)

// Without its clause an array is tofrom, so only the swaps are wrong.
func TestCollectKeepsOnlyWrongMutants(t *testing.T) {
	dev, err := device.Open(t.Context(), "clang-22", t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	subject, err := NewSubject([]string{"testdata/twice.c"})
	if err != nil {
		t.Fatal(err)
	}
	for _, verdicts := range []string{"fresh", "remembered"} {
		c, err := Collect(t.Context(), dev, []*Subject{subject}, Sample{Seed: 1, Want: 10}, Conditions{CPUSeconds: 5}, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		if c.Tried != 4 || len(c.Wrong) != 2 || c.Wrong[0].Operator != SwapDirection || c.Wrong[1].Operator != SwapDirection {
			t.Errorf("%s: of %d tried, wrong are %v", verdicts, c.Tried, c.Wrong)
		}
	}
}
