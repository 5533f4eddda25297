package rules_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/wanttest"
)

func TestStepsTellTheStory(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"through calls, without idle maps": {`#define N 8
static void idle(int *v) {
#pragma omp target data map(to: v[0:N])
  {}
}
static int first(int *v) {
  int y;
#pragma omp target map(to: v[0:N]) map(from: y)
  y = v[0];
  return y;
}
int main(void) {
  int x[N];
  x[0] = 1;
#pragma omp target data map(alloc: x[0:N])
  {
    idle(x);
    first(x);
  }
}`, `13 host: 'x' is declared
14 host: the host writes 'x'
15 device, count 1: 'x[0:N]' is mapped with no copy
18 host: 'first' is called
8 device, count 2: 'v[0:N]' is already present, so nothing is copied (reference count 2)
9 device, faulty: the kernel reads 'v', which nothing has written on the device
`},
		"from the function of the birth": {`static int bump(int seed) {
  int sum = seed;
#pragma omp target map(to: sum)
  sum++;
  return sum;
}
int main(void) { return bump(1); }`, `2 host: 'sum' is declared
3 upload, count 1: 'sum' is mapped and copied to the device
4 device: the device writes 'sum'
3 device, count 0: 'sum' is unmapped with no copy
5 host, faulty: the host reads its own, old copy of 'sum'
`},
		"in the names of the place": {`#include <stdlib.h>
static void send(int *v, int rows) {
#pragma omp target data map(to: v[0:2 * rows])
  {}
}
void run(int n) {
  int *x = calloc(n, sizeof *x);
  send(x, n);
  free(x);
}`, `7 host: 'x' is allocated
8 host: 'send' is called
3 host, faulty: the section covers elements 0 to 2 * rows - 1, but 'x' has elements 0 to rows - 1
`},
		"with the conditions as written": {`#define OK 0
#define TRY(call) if (call) return
int probe(void);
void run(int *y, int status) {
  int x[1] = {1};
  y[0] = 0;
#pragma omp target map(to: x) map(from: y[0:1]) nowait
  y[0] = x[0];
  if (status != OK)
    TRY(probe());
#pragma omp taskwait
}`, `5 host: 'x' is declared
7 host: the 'nowait' kernel is queued, and reads 'x' when it runs
9 host: 'status != OK' is true
10 host: a condition in this macro is true
10 host, faulty: the local 'x' goes out of scope with the operation pending
`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got strings.Builder
			for _, f := range wanttest.Run(t, wanttest.Source(t, "story.c", test.text)).Findings {
				for _, step := range f.Steps {
					fmt.Fprintf(&got, "%d %s", step.Span.Line, [...]string{"host", "device", "upload", "download"}[step.Lane])
					if step.Count != finding.NoCount {
						fmt.Fprintf(&got, ", count %d", step.Count)
					}
					if step.Faulty {
						got.WriteString(", faulty")
					}
					fmt.Fprintf(&got, ": %s\n", step.Message)
				}
			}
			if got.String() != test.want {
				t.Errorf("got\n%swant\n%s", &got, test.want)
			}
		})
	}
}

func TestStepsNameTheFunctionsThatHoldThem(t *testing.T) {
	fixture := wanttest.Source(t, "story.cpp", `extern "C" [[noreturn]] void exit(int);
void before() {}
int x[8];
struct Grid {
  static void upload() {
#pragma omp target enter data map(to: x)
  }
};
void solve() {
  auto step = [] {
#pragma omp target
    x[0] = 1;
  };
  step();
#pragma omp target exit data map(release: x)
}
int main() {
  Grid::upload();
  solve();
  exit(x[0]);
}`)
	got := map[int32]string{}
	for _, f := range wanttest.Run(t, fixture).Findings {
		for _, step := range f.Steps {
			got[step.Span.Line] = step.Function
		}
	}
	want := map[int32]string{3: "", 6: "Grid::upload", 11: "solve", 12: "solve", 14: "solve", 15: "solve", 18: "main", 19: "main", 20: "main"}
	if !maps.Equal(got, want) {
		t.Errorf("the steps lie in %v, want %v", got, want)
	}
}
