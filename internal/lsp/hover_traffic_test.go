package lsp

import (
	"testing"

	"omplint/internal/traffic"
)

const busy = `#include <stdlib.h>
struct Vec { int n; double *d; };
#pragma omp declare mapper(Vec v) map(v, v.d[0:v.n])
#define OFFLOAD _Pragma("omp target map(from: b)")
static void scale(double *p, int n) {
  #pragma omp target teams loop map(tofrom: p[0:n])
  for (int i = 0; i < n; i++) p[i] *= 2;
}
template <class T> void bump(T *t) {
  #pragma omp target map(t[0:4])
  t[0]++;
}
void library(double *x, double *y, double *z, double *held, int n) {
  #pragma omp target map(to: x[0:n]) map(from: y[0:n]) map(always, to: z[0:4]) map(present, tofrom: held[0:n])
  y[0] = x[0] + z[0] + held[0];
}
int main(int argc, char **) {
  int n = 10000;
  double *a = (double *)calloc(n, 8), b[8] = {0}, w[4] = {1}, s = 0;
  float f[4] = {0};
  scale(a, n);
  #pragma omp target data map(a[0:n])
  {
    scale(a, n);
    #pragma omp target parallel for
    for (int i = 0; i < n; i++) a[i]++;
    #pragma omp target map(always, from: a[0:n])
    a[0]++;
  }
  #pragma omp target teams loop reduction(+: s) map(to: a[0:n]) firstprivate(w)
  for (int i = 0; i < 4; i++) s += a[i] + w[i];
  for (int k = 1; k < 9; k++) {
    #pragma omp target map(a[0:k])
    a[0]++;
  }
  #pragma omp target map(b[0:argc]) nowait if(argc > 1)
  b[0]++;
  #pragma omp taskwait
  bump(a), bump(f);
  Vec vec{n, a};
  #pragma omp target map(vec)
  vec.d[0]++;
  OFFLOAD // by a macro
  b[0] = 1;
  #pragma omp target device(0)
  {}
  if (n < 0) {
    #pragma omp target map(a[0:2])
    a[0]++;
  }
  return s > 0;
}
`

func trafficText(toDevice, toHost string) string {
	return "Each time that this kernel runs on a device:\n\n- To the device: " + toDevice + "\n- To the host: " + toHost + "\n\nThis kernel was"
}

func TestHoverSaysWhatCrossesTheBus(t *testing.T) {
	c := start(t)
	c.open("a.cpp", busy)
	c.await("analysis", func(r received) bool { return len(r.published) > 0 })
	const (
		unknown = ` (8 \* n bytes; unknown: crosses unless the caller has it on the device)`
		more    = "; perhaps more, since the kernel was not fully checked"
	)
	bothWays := func(text string) string { return trafficText(text, text) }
	for word, want := range map[string]string{
		"map(tofrom: p":       bothWays("`p[0:n]` (80,000 bytes; unless it is present already)"),
		"map(t[0:4])":         bothWays("`t[0:4]` (size not known)"),
		"map(to: x":           trafficText("`x[0:n]`"+unknown+", `z[0:4]` (32 bytes)"+more, "`y[0:n]`"+unknown+more),
		"target parallel for": trafficText("nothing but scalars, by value", "nothing"),
		"map(always, from":    trafficText("nothing", "`a[0:n]` (80,000 bytes)"),
		"reduction":           trafficText("`a[0:n]` (80,000 bytes), `w` (32 bytes), `s` (8 bytes); 80,040 bytes in all", "`s` (8 bytes)"),
		"map(a[0:k])":         bothWays("`a[0:k]` (8 \\* k bytes)"),
		"nowait":              bothWays("`b[0:argc]` (8 \\* argc bytes)"),
		"map(vec)":            bothWays("`vec` (size not known)"),
		"OFFLOAD //":          trafficText("nothing", "`b` (64 bytes)"),
		"device(0)":           bothWays("nothing"),
		"map(a[0:2])":         "omplint: This kernel was not checked",
		"target data":         "frees the device copy\n\nThis transfer was checked.",
	} {
		wantText(t, c.hover("a.cpp", word), want)
	}
}

func TestTrafficAsText(t *testing.T) {
	f := traffic.Flow{Copies: []traffic.Copy{{Name: "a['`']\x1b", Formula: "8 * [x](y)"}}}
	wantEqual(t, "Markdown", describeFlow(f, true), "`a[''']<U+001B>` (8 \\* \\[x\\](y) bytes)")
	wantEqual(t, "plain text", describeFlow(f, false), "a['`']<U+001B> (8 * [x](y) bytes)")
}
