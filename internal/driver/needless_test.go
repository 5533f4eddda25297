package driver

import (
	"testing"

	"omplint/internal/files/filestest"
)

func TestACopyThatOneProgramNeedsIsNotNeedless(t *testing.T) {
	const (
		step = "static void step(float *a, int n) {\n#pragma omp target map(tofrom: a[0:n])\nfor (int i = 0; i < n; i++) a[i] += 1;\n}\n"
		call = "#include <stdlib.h>\n#include \"step.h\"\nint main(int n, char **v) { float *a = calloc(n, 4); step(a, n); "
	)
	for ending, want := range map[string]int{"return a[0]; }": 0, "return 0; }": 1} {
		dir := filestest.Tree(t, map[string]string{"step.h": step, "timing.c": call + "return 0; }", "other.c": call + ending})
		out := concluded(t, dir, Request{Paths: []string{dir}}, func(int, *program) {})
		if len(out.Results) != want {
			t.Errorf("with %q: got %+v, want %d notes", ending, out.Results, want)
		}
	}
}
