//go:build e2e

package bench

import (
	"strings"
	"testing"

	"omplint/internal/oracle/lint"
)

// Times are not judged here: only that every kind of run works, and that omplint sees the planted fault alone.
func TestMeasureGeneratedApplication(t *testing.T) {
	commands, err := Generate(t.TempDir(), 0.03)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Measure(t.Context(), Options{Omplint: lint.Build(t), Clang: "clang-22", Jobs: 2, Rounds: 1}, commands)
	if err != nil {
		t.Fatal(err)
	}
	for _, cost := range []Cost{r.Baseline, r.Cold, r.Warm, r.FileBaseline, r.Edit, r.Hook, r.Keystroke} {
		if cost.Wall == 0 || cost.Failed > 0 {
			t.Fatalf("a run did not work:\n%s", r.Table(nil))
		}
	}
	if !strings.Contains(r.Verdict, "1 error") || strings.Contains(r.Verdict, "warning") {
		t.Errorf("want the planted fault alone, got: %s", r.Verdict)
	}
}
