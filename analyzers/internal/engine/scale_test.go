package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"omplint/internal/wanttest"
)

// These programs have more paths than could ever be walked one by one, and a fault after them.

const (
	prologue = `#include <stdlib.h>
int main(int argc, char **argv) {
  int n = 64 * argc;
  double *lost = calloc(n, 8), *kept = calloc(n, 8);
#pragma omp target data map(to: lost[0:n]) map(tofrom: kept[0:n]) // want: stale-host-read
  {
`
	epilogue = "  }\n  return lost[0] + kept[0];\n}\n"
)

func kernelOn(array string) string {
	return "#pragma omp target teams distribute parallel for\nfor (int i = 0; i < n; i++) " + array + "[i] += 1;\n"
}

func repeat(times int, text func(i int) string) string {
	var all strings.Builder
	for i := range times {
		all.WriteString(text(i))
	}
	return all.String()
}

func TestFaultIsFoundInLargePrograms(t *testing.T) {
	const branches = 200
	onFlag := func(i int, body string) string { return fmt.Sprintf("if (argv[%d][0] == 'x') {\n%s}\n", i, body) }
	kernels := repeat(branches, func(i int) string { return onFlag(i, kernelOn("kept")) })
	tables := repeat(branches, func(i int) string {
		return fmt.Sprintf("double *p%d = calloc(n, 8);\n", i) + onFlag(i, fmt.Sprintf("#pragma omp target enter data map(to: p%d[0:n])\n", i))
	}) + repeat(branches, func(i int) string {
		return onFlag(i, fmt.Sprintf("#pragma omp target exit data map(from: p%d[0:n])\n", i))
	})
	directives := repeat(5000, func(int) string { return kernelOn("kept") + "#pragma omp target update from(kept[0:n])\n" })
	tree := "static void f0(double *a, int n) {\n" + kernelOn("a") + "}\n" + repeat(40, func(i int) string {
		return fmt.Sprintf("static void f%d(double *a, int n) { f%d(a, n); f%d(a, n); }\n", i+1, i, i)
	}) + "static void recur(double *a, int n, int d) { if (d) { recur(a, n, d - 1); recur(a, n, d - 1); } else f0(a, n); }\n"

	for name, parts := range map[string][2]string{
		"branches around kernels":  {"", kernels},
		"branches around mappings": {"", tables},
		"10,000 directives":        {"", directives},
		"calls and recursion":      {tree, "f40(kept, n);\nrecur(kept, n, 100000);\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wanttest.Check(t, wanttest.Source(t, "large.c", parts[0]+prologue+parts[1]+kernelOn("lost")+epilogue))
		})
	}
}
