package exec_test

import (
	"testing"

	"omplint/analyzers/internal/engine/machine"
)

func TestALoopThatOffloadsNothingRunsOnceForAnArbitraryPass(t *testing.T) {
	examples{
		"its counter is any":          {"", "int k = 7; for (int i = 0; i < 1000; i++) see(i, k);", "? 7"},
		"within its bounds":           {"", "for (int i = 0; i < 1000; i++) if (i < 0 || i > 999) see(1); see(2);", "2"},
		"and ends past them":          {"", "int i; for (i = 0; i < 1000; i += 3) {} see(i);", "1002"},
		"counting down":               {"", "int i; for (i = 10; i >= 0; i--) {} see(i);", "-1"},
		"no pass, no body":            {"", "int n = 0; for (int i = 0; i < n; i++) see(1); see(2);", "2"},
		"what it changes is unknown":  {"", "int n = 1, k = 7; for (int i = 0; i < argc; i++) n *= 2; see(n, k);", "? 7"},
		"even by way of a pointer":    {"", "int n = 1, *p = &n; for (int i = 0; i < argc; i++) *p *= 2; see(n);", "?"},
		"a break may come at any one": {"", "int i; for (i = 0; i < 1000; i++) if (argv[i]) break; see(i);", "?"},
	}.run(t)
}

func TestALoopThatOffloadsIsFollowedPassByPass(t *testing.T) {
	const swap = "int a = 1, b = 2, *p = &a, *q = &b; for (int i = 0; i < N; i++) {" + offload + "int *t = p; p = q; q = t; } see(*p);"
	examples{
		"a short one is unrolled":      {"", "for (int i = 0; i < 3; i++) {" + offload + "see(i); }", "0; 1; 2"},
		"a long one has its two ends":  {"", "for (int i = 0; i < 1000; i++) {" + offload + "if (i == 0 || i == 999) see(i); }", "0; 999"},
		"an even number of swaps":      {"const int N = 1000;", swap, "1"},
		"an odd number of swaps":       {"const int N = 1001;", swap, "2"},
		"one that is not counted ends": {"bool more();", "int k = 7; while (more()) {" + offload + "} see(k);", "7"},
	}.run(t)
}

func TestTheCostOfALoopDoesNotGrowWithItsPasses(t *testing.T) {
	p := load(t, "", "for (int i = 0; i < 1000000; i++) {"+offload+"}")
	p.run(t, "")
	if most := 1 + machine.MiddlePasses + 1; p.executed < 2 || p.executed > most {
		t.Errorf("the directive was executed %d times, want 2 to %d", p.executed, most)
	}
}

func TestASummaryIsAbandonedForADirectiveBehindAPointer(t *testing.T) {
	p := load(t, "void step() {"+offload+"}", "void (*f)() = step; for (int i = 0; i < 2; i++) f();")
	p.run(t, "")
	if p.executed != 2 {
		t.Errorf("the directive was executed %d times, want once in each of the 2 passes", p.executed)
	}
}
