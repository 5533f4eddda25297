package rules_test

import (
	"testing"

	"omplint/internal/wanttest"
)

type wording struct{ text, message, help string }

func wantWordings(t *testing.T, file, preamble string, cases map[string]wording) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fixture := wanttest.Source(t, file, preamble+c.text)
			fixture.WithAdvice = true
			outcome := wanttest.Run(t, fixture)
			if len(outcome.Findings) != 1 || outcome.Findings[0].Message != c.message || outcome.Findings[0].Help != c.help {
				t.Errorf("got\n%s", outcome.Text(t))
			}
		})
	}
}

func TestRacesShowTheirConflict(t *testing.T) {
	const (
		start = "#include <omp.h>\nvoid f(int *u, int n) {\n"
		loop  = "#pragma omp target teams distribute parallel for map(tofrom: u[0:n])\n"
	)
	wantWordings(t, "a.c", start, map[string]wording{
		"a dependence": {
			loop + "for (int i = n - 1; i > 0; i--) u[i] = u[i - 1]; }",
			"the parallel loop carries a dependence through 'u': iteration i = n - 2 writes 'u[i]' while iteration i = n - 1 reads 'u[i - 1]'",
			"write to a second array, or run this loop in order and another in parallel",
		},
		"one element": {
			"#pragma omp target parallel for collapse(2) map(tofrom: u[0:n])\nfor (int i = 0; i < n; i++) for (int j = 0; j < n; j++) u[i] += j; }",
			"the threads write the same part of 'u': iterations (i = 0, j = 0) and (i = 0, j = 1) both update 'u[i]'",
			"give each thread its own part, or use 'atomic' or a 'reduction' clause",
		},
		"a pointer that each iteration moves": {
			loop + "for (int i = 0; i < n; i++) { u += i; *u = 0; } }",
			"the threads share 'u': iterations i = 0 and i = 1 both update 'u'; Clang hides this by giving each thread a copy, and GCC does not",
			"let each thread change a copy that is declared where it is used; for a total of all, use a 'reduction' clause or 'atomic'",
		},
		"a transpose": {
			"#pragma omp target parallel num_threads(2) map(tofrom: u[0:4])\n{ int t = omp_get_thread_num();\n" +
				"for (int i = 0; i < 2; i++) u[2 * t + i] += 1;\nfor (int i = 0; i < 2; i++) { int x = u[2 * i + t]; u[2 * i + t] = x * x; } } }",
			"the threads write the same part of 'u': thread 0 writes 'u[2 * t + i]' while thread 1 reads 'u[2 * i + t]'",
			"give each thread its own part or, if they are meant to exchange values, put '#pragma omp barrier' between the two",
		},
		"a critical section": {
			loop + "for (int i = 0; i < n; i++)\n#pragma omp critical(sum)\nu[0] += i; }",
			"'critical(sum)' keeps out only the threads of one team, and all teams share 'u': iterations i = 0 and i = 1 both update 'u[0]'",
			"use 'atomic' or a 'reduction' clause, which cover all teams",
		},
		"a barrier": {
			"#pragma omp target parallel map(tofrom: u[0:n])\n{ int t = omp_get_thread_num(); u[t] = t; if (t == 0) u[0] += u[1]; } }",
			"no barrier stands between two uses of 'u' that its threads share: thread 1 writes 'u[t]' while thread 0 reads 'u[1]'",
			"put '#pragma omp barrier' between them",
		},
		"two loops of the teams": {
			"#pragma omp target teams map(tofrom: u[0:2 * n + 1])\n{\n#pragma omp distribute\nfor (int i = 0; i <= n; i++) u[i] = i;\n" +
				"#pragma omp distribute\nfor (int j = 0; j < n; j++) u[n + 1 + j] = u[j + 1]; } }",
			"the teams do not wait for each other between two uses of 'u': iteration i = 1 writes 'u[i]' while iteration j = 0 reads 'u[j + 1]'",
			"split the kernel in two between them, since only its end makes the teams wait",
		},
	})
}

func TestNeedlessTransfersSayHowMuchAndHowOften(t *testing.T) {
	const (
		start = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) {\nfloat *a = calloc(n + 1, 4);\n"
		step  = "for (int i = 0; i <= n; i++) a[i] += 1;\n"
	)
	wantWordings(t, "a.c", start, map[string]wording{
		"a round trip": {
			"for (int t = 0; t < 1000; t++) {\n#pragma omp target map(tofrom: a[0:n + 1])\n" + step + "}\nreturn a[0]; }",
			"'a[0:n + 1]' (4 * (n + 1) bytes) is copied to the device in each of the 1000 passes of the loop on 't < 1000', though the host does not use it in that loop",
			"put the loop in a region that keeps it on the device: 'target data map(tofrom: a[0:n + 1])'",
		},
		"a result for another build": {
			"#pragma omp target map(tofrom: a[0:n + 1])\n" + step + "#ifdef VERIFY\nprintf(\"%f\", a[0]);\n#endif\nfree(a); }",
			"'a[0:n + 1]' (4 * (n + 1) bytes) is copied from the device each time that this runs, and the host never reads it",
			"map it 'to'; but code that is left out under '#ifdef VERIFY' names it, and may need the copy",
		},
		"a loop that returns": {
			"for (int t = 0; t < n; t++) {\n#pragma omp target map(tofrom: a[0:n + 1])\n" + step + "if (rand()) return 1; }\nreturn a[0]; }",
			"'a[0:n + 1]' (4 * (n + 1) bytes) is copied to the device in the passes of the loop on 't < n', though the host does not use it in that loop",
			"keep it on the device: write 'target enter data map(to: a[0:n + 1])' before the loop and 'target exit data map(from: a[0:n + 1])' on each way out",
		},
		"a loop that may have no pass": {
			"#pragma omp target data map(to: a[0:n + 1])\nfor (int t = 1; t < n; t++) {\n#pragma omp target\n" + step + "#pragma omp target update from(a[0:n + 1])\n}\nreturn a[0]; }",
			"'a[0:n + 1]' (4 * (n + 1) bytes) is copied from the device in each of the 'n - 1' passes of the loop on 't < n', though the host reads only what the last pass brings",
			"make this copy once, just after the loop if that has made a pass",
		},
		"an update that also waits": {
			"#pragma omp target data map(tofrom: a[0:n + 1])\n{\n#pragma omp target update to(a[0:n + 1]) depend(in: n)\n#pragma omp target\n" + step + "}\nreturn a[0]; }",
			"'a[0:n + 1]' (4 * (n + 1) bytes) is copied to the device each time that this runs, though neither side has changed it since they were last made equal",
			"remove this 'target update'; the directive also orders other work, so keep a wait here in its place",
		},
		"an array of variable length": {
			"float w[n], sum;\nfor (int i = 0; i < n; i++) w[i] = i;\n#pragma omp target map(from: sum)\nsum = w[0];\nreturn sum; }",
			"'w' (4 * n bytes) is copied from the device each time that this runs, though neither side has changed it since they were last made equal",
			"add 'map(to: w)' to this directive",
		},
		"a large table": {
			"static float table[50000];\n#pragma omp target map(from: n)\nn = table[7];\nreturn n; }",
			"'table' (200,000 bytes) is copied from the device each time that this runs, though neither side has changed it since they were last made equal",
			"add 'map(to: table)' to this directive",
		},
	})
}

func TestANeedlessTransferInATemplateGivesTheLargestSize(t *testing.T) {
	wantWordings(t, "a.cpp", "template <class T> T first(T *a, int n) { T x;\n", map[string]wording{
		"two instances": {
			"#pragma omp target map(tofrom: a[0:n]) map(from: x)\nx = a[0];\nreturn x; }\n" +
				"double f(char *c, double *d, int n) { return first(c, n) + first(d, n); }",
			"'a[0:n]' (up to 8 * n bytes) is copied from the device each time that this runs and finds it absent, though neither side has changed it since they were last made equal",
			"map it 'to'",
		},
	})
}
