//go:build e2e

package frontend_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// cudaToolkits returns a flag for each that scripts/install-api-headers.sh installs.
func cudaToolkits(t *testing.T) (flags []string) {
	t.Helper()
	for _, name := range []string{"cuda12", "cuda"} {
		dir, err := filepath.Abs("../bin/headers/" + name)
		if err == nil {
			_, err = os.Stat(dir)
		}
		if err != nil {
			t.Fatalf("%v; make e2e installs it", err)
		}
		flags = append(flags, "--cuda-path="+dir)
	}
	return flags
}

func TestDeviceCodeWithTheToolkits(t *testing.T) {
	for _, flag := range cudaToolkits(t) {
		checkDeviceCode(t, "a.cu", flag)
	}
	checkDeviceCode(t, "a.hip", "--rocm-path=/usr")
}

func TestCUDAsLibraries(t *testing.T) {
	const text = `
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
__global__ void kernel(float *p, half *h, cudaTextureObject_t texture) {
  __shared__ cub::BlockReduce<float, 64>::TempStorage storage;
  cooperative_groups::this_thread_block().sync();
  *h = __float2half(cub::BlockReduce<float, 64>(storage).Sum(tex1Dfetch<float>(texture, threadIdx.x)));
  __nv_atomic_store_n(p, 1, __NV_ATOMIC_RELAXED);
}
void run(cudaLaunchConfig_t config) {
  thrust::device_vector<float> v(config.gridDim.x);
  thrust::sort(v.begin(), v.end());
  kernel<<<1, 64>>>(thrust::raw_pointer_cast(v.data()), nullptr, 0);
}`
	for _, flag := range cudaToolkits(t) {
		calls := calleesOf(parse(t, "a.cu", text, flag))
		for _, want := range []string{"tex1Dfetch", "__float2half", "thrust::sort", "__cuda_launch"} {
			if !slices.Contains(calls, want) {
				t.Errorf("%s: no call of %s among %q", flag, want, calls)
			}
		}
	}
}

func TestAPlainFileFindsHIPWithNoPlatformNamed(t *testing.T) {
	// Only the real header has this function.
	const text = "#include <hip/hip_runtime_api.h>\nvoid f(void) { hipApiName(0); }"
	if calls := calleesOf(parse(t, "a.cpp", text, "--rocm-path=/usr")); !slices.Equal(calls, []string{"hipApiName"}) {
		t.Errorf("got %q", calls)
	}
}

func TestAProjectMayHaveACudaHOfItsOwn(t *testing.T) {
	own := filepath.Dir(write(t, filepath.Join(t.TempDir(), "cuda.h"), "void own(dim3);\n"))
	for _, flag := range cudaToolkits(t) {
		calls := calleesOf(parse(t, "a.cu", "#include <cuda.h>\nbool f(float x) { own(1); return isfinite(x); }", flag, "-I"+own))
		if !slices.Contains(calls, "own") {
			t.Errorf("%s: got %q", flag, calls)
		}
	}
}
