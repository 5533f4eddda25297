package model_test

import (
	"testing"

	"omplint/internal/event"
	"omplint/internal/wanttest"
)

func TestBarrierLeavesAKernelChecked(t *testing.T) {
	outcome := wanttest.Run(t, wanttest.Source(t, "barrier.cu", `
__global__ void fill(int *out) { out[threadIdx.x] = 1; __syncthreads(); }
int main() { int *out; cudaMalloc(&out, 256); fill<<<1, 64>>>(out); cudaFree(out); }`))
	if len(outcome.Offloads) != 1 || outcome.Offloads[0].Gap.Reason != event.NoLoss {
		t.Errorf("got %+v, want one kernel that is checked", outcome.Offloads)
	}
}
