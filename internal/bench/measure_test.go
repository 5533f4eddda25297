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
	omplint := lint.Build(t)
	r, err := Measure(t.Context(), Options{Omplint: omplint, Against: []string{omplint}, Clang: "clang-22", Jobs: 2, Rounds: 1}, commands)
	if err != nil {
		t.Fatal(err)
	}
	if r.Header.Rebuilt != 3 {
		t.Errorf("%d files include %s, want 3", r.Header.Rebuilt, r.Header.Path)
	}
	for _, b := range []Build{r.Build, r.Against[0]} {
		edit := b.AfterEdit[0]
		for _, cost := range []Cost{r.Baseline, b.Cold, b.Warm, r.Sources[0].Baseline, edit.Alone, edit.Hook, edit.FirstAnswer, edit.Keystroke, r.Header.Baseline, b.HeaderHook} {
			if cost.Wall == 0 || cost.Failed > 0 {
				t.Fatalf("a run did not work:\n%s", r.Table(nil))
			}
		}
		if !strings.Contains(b.Verdict, "1 error") || strings.Contains(b.Verdict, "warning") {
			t.Errorf("want the planted fault alone, got: %s", b.Verdict)
		}
	}
}
