package rules_test

import (
	"testing"

	"omplint/internal/wanttest"
)

func TestBlocksAreSpokenOfAsTheProgramKnowsThem(t *testing.T) {
	const kernel = "__global__ void add(float *x) { x[threadIdx.x] += 1; }\n"
	for name, c := range map[string]struct{ text, want string }{
		"an end that may lie anywhere": {
			"void f(float *given) { float *d; cudaMalloc(&d, 4); cudaMemcpy(given, d, 4, cudaMemcpyHostToDevice); cudaFree(d); }",
			"'cudaMemcpy' is told to copy from host to device, but 'd' is device memory",
		},
		"a helper that allocates for its caller": {
			"static void make(float **out) { cudaMalloc(out, 4); cudaDeviceSynchronize(); cudaDeviceSynchronize(); }\n" +
				"void f() { float *field; make(&field); add<<<1, 1>>>(field); cudaFree(field); }",
			"the kernel 'add' reads 'field', which was allocated on the device and never written",
		},
		"an owner with much to note": {
			"struct Vector { float *data; int size, room, kind, owns; void resize(int n) { cudaMalloc(&data, 4 * n); } };\n" +
				"int main() { Vector force; force.resize(1); add<<<1, 1>>>(force.data); cudaFree(force.data); }",
			"the kernel 'add' reads 'force', which was allocated on the device and never written",
		},
		"a member that nothing frees": {
			"struct Plan { float *kept, *freed; };\nvoid make(Plan *p) { cudaMalloc(&p->kept, 4); cudaMalloc(&p->freed, 4); }\n" +
				"void drop(Plan *p) { cudaFree(p->freed); }",
			"the device memory in 'Plan::kept' leaks: nothing in the program frees it, though another block of the same object is freed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			outcome := wanttest.Run(t, wanttest.Source(t, "a.cu", kernel+c.text))
			if len(outcome.Findings) != 1 || outcome.Findings[0].Message != c.want {
				t.Errorf("got\n%s", outcome.Text(t))
			}
		})
	}
}
