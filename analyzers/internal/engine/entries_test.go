package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"omplint/internal/event"
	"omplint/internal/wanttest"
)

func TestAnEntryKeepsTheGuardsThatAllItsCallersShare(t *testing.T) {
	const work = `#include <stdio.h>
struct options { int fetches; };
int forced;
static void work(struct options *o, int always) {
  double a[8];
#pragma omp target data map(alloc: a)
  {
#pragma omp target
    a[0] = 1;
    if (o->fetches || always || forced) {
#pragma omp target update from(a)
    }
  }
  printf("%f\n", a[0]);
}
`
	for calls, want := range map[string]int{
		"work(o, 1); work(o, 1);":                                  0,
		"if (o->fetches) work(o, n);":                              0,
		"if (!forced) return; work(o, n); if (n) work(o, 0);":      0,
		"if (n) work(o, n);":                                       0,
		"work(o, 1); work(o, n);":                                  1,
		"if (o->fetches) work(o, n); else if (forced) work(o, n);": 1,
	} {
		fixture := wanttest.Source(t, "guards.c", work+"static void caller(struct options *o, int n) {"+calls+"}\n"+
			"int main(int n, char **v) { struct options o = {v[1][0]}; forced = v[2][0]; caller(&o, n - 3); }\n")
		fixture.Settings.MaxDepth = 1
		if log := wanttest.Run(t, fixture); len(log.Findings) != want || len(log.Cutoffs) == 0 {
			t.Errorf("%s: %d findings and %d cutoffs, want %d and some", calls, len(log.Findings), len(log.Cutoffs), want)
		}
	}
}

func TestAFunctionThatWasSteppedOverIsRunApart(t *testing.T) {
	fixture := wanttest.Source(t, "long.c", `#include <stdio.h>
#define TEN(x) x x x x x x x x x x
static void late(int n) {
  double a[8];
  TEN(TEN(n++; n++; n++;))
#pragma omp target map(alloc: a)
  a[0] = n;
  printf("%f\n", a[0]);
}
int main(int n, char **v) {
  TEN(TEN(TEN(n++; n++;)))
  late(n);
}
`)
	fixture.Settings.MaxSteps = 1000
	log := wanttest.Run(t, fixture)
	if len(log.Cutoffs) != 1 || log.Cutoffs[0].Bound != event.LongRunBound || len(log.Findings) != 1 {
		t.Errorf("the cutoffs are %+v and there are %d findings, want a long run and 1", log.Cutoffs, len(log.Findings))
	}
}

func TestACheckOfAStatusIsNotSteppedOver(t *testing.T) {
	fixture := wanttest.Source(t, "long.cu", `#define TEN(x) x x x x x x x x x x
static int calls;
static bool succeeded(cudaError_t status) {
  TEN(TEN(calls++; calls++; calls++;))
  return status == cudaSuccess;
}
static void work(int n) {
  float *d;
  if (succeeded(cudaMalloc(&d, n))) cudaFree(d);
}
int main(int n, char **v) {
  TEN(TEN(TEN(n++; n++;)))
  work(n);
}
`)
	fixture.Settings.MaxSteps = 4000
	if log := wanttest.Run(t, fixture); len(log.Findings) != 0 {
		t.Errorf("got %+v, though the block is freed whenever it was allocated", log.Findings)
	}
}

func TestOnceTheEntriesHaveRunForLongOnlyThoseThatOffloadThemselvesDo(t *testing.T) {
	source := `#define TEN(x) x x x x x x x x x x
void kernel(double *a) {
#pragma omp target map(a[0:8])
  a[0] = 1;
}
void middle(double *a) { kernel(a); }
`
	const entries = 10
	for i := range entries {
		source += fmt.Sprintf("void outer%d(double *a, int n) { middle(a); for (int k = 0; k < 6; k++) { TEN(TEN(n += k; n += k;)) middle(a); } }\n", i)
	}
	fixture := wanttest.Source(t, "library.c", source)
	fixture.Settings.MaxSteps = 4000
	left := slices.DeleteFunc(wanttest.Run(t, fixture).Cutoffs, func(c event.Cutoff) bool { return c.Bound != event.LongRunBound })
	if len(left) == 0 || len(left) == entries {
		t.Errorf("%d of %d entries were left out, want the later ones", len(left), entries)
	}
}

func TestALongRunEntersOnlySomeInstancesOfATemplate(t *testing.T) {
	text := `template <int N> void clear(double *a) {
#pragma omp target map(a[0:N])
  for (int i = 0; i < N; i++) a[i] = 0;
}
`
	for n := range 200 {
		text += fmt.Sprintf("template void clear<%d>(double *);\n", n+1)
	}
	for steps, wantCut := range map[int]bool{0: false, 100: true} {
		fixture := wanttest.Source(t, "instances.cpp", text)
		fixture.Settings.MaxSteps = steps
		isLong := func(c event.Cutoff) bool { return c.Bound == event.LongRunBound }
		if got := slices.ContainsFunc(wanttest.Run(t, fixture).Cutoffs, isLong); got != wantCut {
			t.Errorf("with %d steps: cut short = %t", steps, got)
		}
	}
}
