package frontend_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"omplint/frontend"
)

func TestKeystrokesGiveWhatAFreshParseGives(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "field.h"), `#include <vector>
template <class F> void each(int n, F f) {
#pragma omp target teams distribute
  for (int i = 0; i < n; i++) f(i);
}
inline const char *usage = R"(two
lines)";
`)
	path, editor := write(t, filepath.Join(dir, "a b.cpp"), ""), open(t, frontend.Options{Editor: true, Jobs: 1})
	const start = "#include \"field.h\"\nstatic struct { int n; } sizes;\nvoid f(std::vector<int> &v) {\n"
	for step, c := range []struct {
		rest  string
		valid bool
	}{
		{"}", true},
		{"each(sizes.n, [p = v.data()](int i) { p[i] = 0; }); }", true},
		{"each(sizes.n, [p = v.data()](int i) { p[i] = 1; }); }", true},
		{"each(sizes.n, [p = v.data()](int i) { p[i] = 1; });", false},
		{"each(sizes.m, [p = v.data()](int i) { p[i] = 1; }); }", false},
		{"enum { two = 2 } e; each(two, [p = v.data()](int i) { p[i] = 1; }); }", true},
		{"v.resize(2); }", true},
	} {
		unsaved := frontend.Overlay{path: []byte(start + c.rest)}
		_, got, err := editor.Load(t.Context(), frontend.Command{File: path}, unsaved)
		_, want, wantErr := sharedFrontend(t).Load(t.Context(), frontend.Command{File: path, Args: []string{fmt.Sprint("-UNEVER_", step)}}, unsaved)
		if got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) || (err == nil) != c.valid {
			t.Errorf("%s: got %v (%v), want %v (%v)", c.rest, got, err, want, wantErr)
		}
	}
}
