package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/wanttest"
)

// boundCase is a family of correct programs, of which the larger ones meet a bound.
type boundCase struct {
	name  string
	bound event.Bound
	// function is the one that the cutoff names.
	function     string
	steps, depth int
	// within and past are sizes on the two sides of the bound.
	within, past int
	program      func(size int) string
}

// mainWith returns a program that runs some statements while the array a is mapped.
func mainWith(declarations, statements string) string {
	return "static void launch(double *a, int n) {\n" + kernelOn("a") + "}\n" + declarations + `
int main(void) {
  static double a[1000];
  int n = 1000;
#pragma omp target enter data map(to: a)
` + statements + `
#pragma omp target exit data map(delete: a)
}
`
}

// nestedCalls nests so many calls below main, of which the last is that of launch.
func nestedCalls(depth int) string {
	last := depth - 1
	chain := "static void innermost(double *a, int n) { launch(a, n); }\n#define f1 innermost\n" + repeat(last-1, func(i int) string {
		return fmt.Sprintf("static void f%d(double *a, int n) { f%d(a, n); }\n", i+2, i+1)
	})
	return mainWith(chain, fmt.Sprintf("f%d(a, n);", last))
}

// setUpCalls makes so many calls of about 500 instructions each, which send data and launch nothing.
func setUpCalls(calls int) string {
	setUp := "static void set_up(double *a, int n) {\nint sum;\n" + strings.Repeat("sum = n;\n", 500) + "#pragma omp target update to(a[0:sum])\n}\n"
	return mainWith(setUp, repeat(calls, func(i int) string { return fmt.Sprintf("set_up(a, %d);\n", i+1) }))
}

// cheapCalls makes so many calls of about 100 instructions each.
func cheapCalls(calls int) string {
	cheap := "static void cheap(double *a, int n) {\nint sum;\n" + strings.Repeat("sum = n;\n", 100) + "#pragma omp target update to(a[0:sum])\n}\n"
	return mainWith(cheap, strings.Repeat("cheap(a, n);\n", calls))
}

// longLoop has a loop of about so many instructions, and no call.
func longLoop(instructions int) string {
	return mainWith("", "for (int t = 0; t < n; t++) {\nint sum;\n"+strings.Repeat("sum = n;\n", instructions)+kernelOn("a")+"}")
}

func arrays(count int) string {
	return repeat(count, func(i int) string { return fmt.Sprintf("static double b%d[8];\n", i) })
}

func pendingKernels(count int) string {
	return mainWith(arrays(count), repeat(count, func(i int) string {
		return fmt.Sprintf("#pragma omp target nowait map(from: b%d)\nb%[1]d[0] = 1;\n", i)
	})+"#pragma omp taskwait")
}

func buffersOfOneTask(count int) string {
	writes := repeat(count, func(i int) string { return fmt.Sprintf("b%d[0] = 1;\n", i) })
	return mainWith(arrays(count), "#pragma omp parallel\n#pragma omp single\n#pragma omp task\n{\n"+writes+"}")
}

func scatteredWrites(count int) string {
	return mainWith("", repeat(count, func(i int) string { return fmt.Sprintf("a[%d] = 1;\n", i*i+2*i) }))
}

// recursiveFill fills the array by a function that calls itself so many times.
func recursiveFill(depth int) string {
	return mainWith("static void fill(double *a, int i) { if (i > 0) fill(a, i - 1); a[i] = 1; }\n", fmt.Sprintf("fill(a, %d);", depth))
}

// callTree has a kernel whose calls nest so deep, four in each function.
func callTree(depth int) string {
	tree := "static void f0(double *a, int i) { a[i] += 1; }\n" + repeat(depth, func(i int) string {
		return fmt.Sprintf("static void f%d(double *a, int i) { %s }\n", i+1, strings.Repeat(fmt.Sprintf("f%d(a, i);", i), 4))
	})
	return mainWith(tree, fmt.Sprintf("#pragma omp target teams loop\nfor (int i = 0; i < n; i++) f%d(a, i);", depth))
}

// unreadResults fetches an array so many times.
func unreadResults(count int) string {
	fetch := "static void fetch(double *a) {\n#pragma omp target update from(a[0:1000])\n}\n#define TEN(s) s s s s s s s s s s\n"
	return mainWith(fetch, strings.Repeat("TEN(TEN(fetch(a);))\n", count/100))
}

var boundCases = []boundCase{
	{name: "steps in calls", bound: event.StepBound, function: "main", steps: 2000, within: 15, past: 25, program: cheapCalls},
	{name: "steps in a loop", bound: event.StepBound, function: "main", steps: 2000, within: 200, past: 2500, program: longLoop},
	{name: "default depth", bound: event.DepthBound, function: "innermost", within: 48, past: 49, program: nestedCalls},
	{name: "chosen depth", bound: event.DepthBound, function: "innermost", depth: 5, within: 5, past: 6, program: nestedCalls},
	{name: "long run", bound: event.LongRunBound, function: "main", steps: 20000, within: 8, past: 20, program: setUpCalls},
	{name: "pending", bound: event.PendingBound, function: "main", within: event.MaxPending, past: event.MaxPending + 1, program: pendingKernels},
	{name: "buffers", bound: event.BufferBound, function: "main", within: event.MaxBuffers, past: event.MaxBuffers + 1, program: buffersOfOneTask},
	{name: "stale ranges", bound: event.StaleRangeBound, function: "main", within: event.MaxStaleRanges, past: event.MaxStaleRanges + 1, program: scatteredWrites},
	{name: "recursion", bound: event.RecursionBound, function: "fill", within: 0, past: 1, program: recursiveFill},
	{name: "races", bound: event.RaceBound, function: "main", within: 5, past: 8, program: callTree},
	{name: "ledger", bound: event.LedgerBound, function: "main", within: 1000, past: 12000, program: unreadResults},
}

func (c boundCase) cutoffs(t *testing.T, size int) []event.Cutoff {
	t.Helper()
	fixture := wanttest.Source(t, "large.c", c.program(size))
	fixture.Settings.MaxSteps, fixture.Settings.MaxDepth = c.steps, c.depth
	return wanttest.Run(t, fixture).Cutoffs
}

func TestCutoffIsLoggedOnlyPastItsBound(t *testing.T) {
	for _, c := range boundCases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := c.cutoffs(t, c.within); len(got) > 0 {
				t.Errorf("size %d: got %v, want no cutoff", c.within, got)
			}
			if got := c.cutoffs(t, c.past); len(got) != 1 || got[0].Bound != c.bound || got[0].Function != c.function || got[0].Span.Line == 0 {
				t.Errorf("size %d: got %v, want one cutoff in %s at the limit on %s", c.past, got, c.function, coverage.LimitOf(c.bound).Name)
			}
		})
	}
}

func TestEveryBoundHasACase(t *testing.T) {
	for bound := range event.Bound(math.MaxUint8) {
		name := coverage.LimitOf(bound).Name
		if name != "" && !slices.ContainsFunc(boundCases, func(c boundCase) bool { return c.bound == bound }) {
			t.Errorf("no case meets the limit on %s", name)
		}
	}
}
