package driver

import (
	"slices"
	"testing"

	"omplint/internal/files/filestest"
	"omplint/internal/traffic"
)

func TestTrafficHasEachKernelDirectiveOnce(t *testing.T) {
	const includes = "#include \"shared.h\"\n#include \"vendor.h\"\n"
	dir := filestest.Tree(t, map[string]string{
		".omplint.toml": `exclude = ["vendor.h"]`,
		"shared.h":      "static void f(int *p, int n) {\n#pragma omp target map(to: p[0:n])\n{}\n}\n",
		"vendor.h":      "static void g(int *p) {\n#pragma omp target map(p[0:1])\n{}\n}\n",
		"a.c":           includes + "int main(void) { int a[2] = {0}; f(a, 2); g(a); }\n",
		"b.c":           includes + "int main(void) { int b[3] = {0}; f(b, 3); }\n",
		"c.cu":          "__global__ void target() {}\nint main() { target<<<1, 1>>>(); }\n",
	})
	asIs := func(int, *program) {}
	out := concluded(t, dir, Request{Paths: []string{dir}, Effects: true}, asIs)
	want := []traffic.Copy{{Name: "p[0:n]", Formula: "4 * n"}}
	if out.Summary.Kernels != 2 || len(out.Traffic) != 1 || !slices.Equal(out.Traffic[0].ToDevice.Copies, want) {
		t.Errorf("%d kernels have the traffic %+v, want 2, of which one sends %+v", out.Summary.Kernels, out.Traffic, want)
	}
	if out := concluded(t, dir, Request{Paths: []string{dir}}, asIs); out.Traffic != nil {
		t.Errorf("a run that asks for no effects has the traffic %+v", out.Traffic)
	}
}
