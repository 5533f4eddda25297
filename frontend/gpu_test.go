package frontend_test

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

func calleesOf(unit *ir.Unit) (names []string) {
	for _, f := range unit.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			if call, ok := instr.(*ir.Call); ok && call.Callee != nil {
				names = append(names, call.Callee.Name)
			}
		})
	}
	return names
}

func TestTheCommandAndThenTheSuffixTellTheDialect(t *testing.T) {
	const usesHIP = "#include \"gpu.h\"\n"
	for _, c := range []struct {
		file, command, text string
		want                ir.Dialect
	}{
		{"a.cu", "", "", ir.CUDA},
		{"a.cuh", "", "", ir.CUDA},
		{"a.hip", "", "", ir.HIP},
		{"a.cu", "", usesHIP, ir.HIP},
		{"a.cu", "", "#ifdef __HIPCC__\n" + usesHIP + "#endif\n", ir.CUDA},
		{"a.cu", "cc --rocm-path=", "", ir.HIP},
		{"a.cu", "cc --rocm-path= --cuda-path=", "", ir.CUDA},
		{"a.cu", "hipcc", "", ir.HIP},
		{"a.cu", "hipcc -D__HIP_PLATFORM_NVIDIA__", "", ir.CUDA},
		{"a.cu", "clang++ -x c++", "", ir.Plain},
		{"a.cpp", "hipcc", "", ir.HIP},
		{"a.c", "hipcc", "", ir.Plain},
		{"a.cpp", "nvcc", "", ir.Plain},
		{"a.cpp", "nvcc -x cu", "", ir.CUDA},
		{"a.cpp", "clang++ -xhip", "", ir.HIP},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "gpu.h"), "#include <hip/hip_runtime.h>\n")
		compiler, args, _ := strings.Cut(c.command, " ")
		cmd := frontend.Command{File: write(t, filepath.Join(dir, c.file), c.text), Compiler: compiler, Args: strings.Fields(args)}
		if unit, err := sharedFrontend(t).Parse(t.Context(), cmd, nil); err != nil {
			t.Errorf("%+v: %v", c, err)
		} else if unit.Build.Dialect != c.want {
			t.Errorf("%+v: got %q", c, unit.Build.Dialect)
		}
	}
}

func TestAnEditKeepsTheDialectThatTheIncludesChose(t *testing.T) {
	f := open(t, frontend.Options{NoToolkit: true, CacheDir: t.TempDir()})
	path := filepath.Join(t.TempDir(), "a.cu")
	for _, threads := range []string{"1", "22"} {
		write(t, path, "#include <hip/hip_runtime.h>\n__global__ void k() {}\nvoid f() { k<<<1, "+threads+">>>(); }\n")
		unit, err := f.Parse(t.Context(), frontend.Command{File: path}, nil)
		if err != nil || unit.Build.Dialect != ir.HIP || !slices.Equal(calleesOf(unit), []string{ir.HIPLaunch}) {
			t.Fatalf("with %s threads: got %v and %+v", threads, err, unit)
		}
	}
}

func TestPlainFilesGetTheRuntimeOnlyOnceTheyIncludeIt(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.c", "#include <cuda_runtime.h>\nvoid f(void **p) { cudaMalloc(p, 8); }", "cudaMalloc"},
		{"a.cpp", "#include <cuda_runtime_api.h>\nvoid f(float **p) { cudaMalloc(p, 8); }", "cudaMalloc"},
		{"a.c", "#include <cuda.h>\nvoid f(CUdeviceptr p) { cuMemFree(p); }", "cuMemFree"},
		{"a.c", "#include <hip/hip_runtime_api.h>\nvoid f(void *p) { hipFree(p); }", "hipFree"},
		{"a.cpp", "#include <hip/hip_runtime.h>\n#include <cuda_runtime.h>\nvoid f() { hipDeviceReset(); cudaDeviceReset(); }", "hipDeviceReset cudaDeviceReset"},
		{"a.c", "void without(void);\n#if !__has_include(<cuda_profiler_api.h>)\nvoid f(void) { without(); }\n#endif", "without"},
	} {
		if got := strings.Join(calleesOf(parse(t, c.file, c.text)), " "); got != c.want {
			t.Errorf("%s: got %q", c.text, got)
		}
	}
}

// fakeToolkit returns a prefix whose cuda_runtime.h has USE call a function of a name.
func fakeToolkit(t *testing.T, include, name string) string {
	t.Helper()
	prefix := t.TempDir()
	write(t, filepath.Join(prefix, include, "crt/host_config.h"), "")
	write(t, filepath.Join(prefix, include, "cuda_runtime_api.h"), "#define CUDART_VERSION  12040\n")
	write(t, filepath.Join(prefix, include, "cuda_runtime.h"), "void "+name+"(void);\n#define USE "+name+"()\n")
	return prefix
}

func TestTheToolkitIsChosenAnewDespiteTheCache(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.c"), "#include <cuda_runtime.h>\n#ifndef USE\n#define USE cudaDeviceReset()\n#endif\nvoid f(void) { USE; }")
	cache, named := t.TempDir(), fakeToolkit(t, "include", "named")
	variable, conda := fakeToolkit(t, "include", "variable"), fakeToolkit(t, "targets/x86_64-linux/include", "conda")
	t.Setenv("CONDA_PREFIX", conda)
	t.Setenv("CUDA_HOME", filepath.Join(cache, "gone"))
	for _, c := range []struct{ variable, flag, want string }{
		{variable, "", "variable"},
		{variable, "--cuda-path=" + named, "named"},
		{variable, "--cuda-path=/gone", "variable"},
		{variable, "--cuda-path=", "cudaDeviceReset"},
		{"/gone", "", "conda"},
		{"", "", "cudaDeviceReset"},
	} {
		t.Setenv("CUDA_PATH", c.variable)
		f := open(t, frontend.Options{CacheDir: cache})
		unit, err := f.Parse(t.Context(), frontend.Command{File: path, Args: []string{c.flag}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := calleesOf(unit); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%+v: got %q", c, got)
		}
		if got := f.Toolkit(ir.CUDA); c.variable == variable && got != "12.4 ("+variable+"/include)" || c.variable == "" && got != "" {
			t.Errorf("%+v: the toolkit is %q", c, got)
		}
	}
}

func TestWhatOnlyAToolkitHasIsNamedWithItsPackage(t *testing.T) {
	for _, c := range []struct {
		file, text string
		kind       frontend.ErrorKind
		want       string
	}{
		{"a.cu", "#include <cusparse.h>", frontend.MissingToolkit, "conda-forge cuda-cudart-dev cuda-crt libcusparse-dev`"},
		{"a.cu", "#include <cuda_fp8.h>", frontend.MissingToolkit, "conda-forge cuda-cudart-dev cuda-crt`"},
		{"a.hip", "#include <hipblaslt/hipblaslt.h>", frontend.MissingToolkit, "hipblaslt-dev"},
		{"a.cu", "void f() { cudaGraphDebugDotPrint(0, 0, 0); }", frontend.MissingToolkit, "no CUDA toolkit is in use"},
		{"a.c", "#include <cusparse.h>", frontend.MissingHeader, "libcusparse-dev"},
		{"a.cu", "#include \"cuda_helpers.h\"", frontend.MissingHeader, "give its directory with -I"},
		{"a.cu", "void f() { undeclared(); }", frontend.Syntax, "correct the code"},
	} {
		_, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: write(t, filepath.Join(t.TempDir(), c.file), c.text)}, nil)
		if failure := failureOf(t, err); failure.Kind != c.kind || !strings.Contains(failure.Remedy, c.want) {
			t.Errorf("%s: got the kind %d and %v", c.text, failure.Kind, failure)
		}
	}
}

func TestFunctionsThatADeviceCompilesOtherwiseAreMarked(t *testing.T) {
	unit := parse(t, "a.cu", `
#ifdef __CUDA_ARCH__
#define BOTH __host__ __device__
#define PUT(p) (*(p) = 1)
#else
#define BOTH __host__ __device__
#define PUT(p)
#endif
#define PUT_TWICE(p) PUT(p); PUT(p + 1)
#define IS_NEW (__CUDA_ARCH__ >= 800)
#if IS_NEW
constexpr int tile = 32;
__device__ void chosen(int *p) { *p = 1; }
#else
constexpr int tile = 16;
__device__ void chosen(int *p) {}
#endif
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
__global__ void onlyGuarded(int *p) { *p = 1; }
#endif
BOTH void qualified(int *p) { *p = 1; }
__global__ void conditional(int *p) {
#if __CUDA_ARCH__ >= 700
  *p = 1;
#endif
}
__global__ void throughMacros(int *p) { PUT_TWICE(p); }
__global__ void throughConstant(int *p) { p[tile] = 1; }
__global__ void unrelated(int *p) {
#ifdef DEBUG
  *p = 1;
#endif
}
void host(int *p) { PUT(p); }
`)
	var got []string
	for _, f := range unit.Functions {
		if f.HidesDeviceCode {
			got = append(got, f.Callee.Name)
		}
	}
	if want := []string{"chosen", "conditional", "throughMacros", "throughConstant"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNVCCsMacrosAreDefinedWhereTheyWork(t *testing.T) {
	const asks = "void nvcc(), other();\nvoid f() {\n#if defined __NVCC__ && __CUDACC_VER_MAJOR__ >= 12\n nvcc(); MORE\n#else\n other();\n#endif\n}"
	for more, want := range map[string]string{"": "nvcc", "onlyNVCCKnowsThis();": "other"} {
		if got := calleesOf(parse(t, "a.cu", asks, "-DMORE="+more)); !slices.Equal(got, []string{want}) {
			t.Errorf("with %q: got %q", more, got)
		}
	}
}

func TestAFaultIsShownAsNVCCWouldMeetIt(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.cu"), "#ifdef __NVCC__\n#define BOTH __host__ __device__\n#endif\nBOTH void f() { slip(); }")
	if _, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path}, nil); !strings.Contains(failureOf(t, err).Cause, "slip") {
		t.Errorf("got %v", err)
	}
}

func TestKeystrokesInAKernelGiveWhatAFreshParseGives(t *testing.T) {
	path, editor := write(t, filepath.Join(t.TempDir(), "a.cu"), ""), open(t, frontend.Options{Editor: true, Jobs: 1, NoToolkit: true})
	for step, body := range []string{"", "p[threadIdx.x] = 1;", "p[threadIdx.y] = NEW;", "atomicAdd(p, 1);"} {
		unsaved := frontend.Overlay{path: []byte("#ifdef __CUDA_ARCH__\n#define NEW 1\n#else\n#define NEW 0\n#endif\n" +
			"__global__ void k(int *p) { " + body + " }\nvoid f(int *p) { k<<<1, 2>>>(p); }")}
		_, got, err := editor.Load(t.Context(), frontend.Command{File: path}, unsaved)
		_, want, wantErr := sharedFrontend(t).Load(t.Context(), frontend.Command{File: path, Args: []string{"-UNEVER_" + strconv.Itoa(step)}}, unsaved)
		if got != want || err != nil || wantErr != nil {
			t.Errorf("%s: got %v (%v), want %v (%v)", body, got, err, want, wantErr)
		}
	}
}

func TestOpenMPInACUDAFile(t *testing.T) {
	const text = "void defined();\nvoid f(int *p) {\n#pragma omp target map(p[:2])\n  p[0] = 1;\n#ifdef _OPENMP\n  defined();\n#endif\n}"
	for flag, calls := range map[string]int{"": 0, "-fopenmp": 1} {
		if unit := parse(t, "a.cu", text, flag); len(directivesOf(unit)) != 1 || len(calleesOf(unit)) != calls {
			t.Errorf("with %q: got %d directives and the calls %q", flag, len(directivesOf(unit)), calleesOf(unit))
		}
	}
}

func TestALaunchFromAKernelIsAnUnknownCall(t *testing.T) {
	if major, _ := strconv.Atoi(strings.Fields(sharedFrontend(t).Version())[0]); major < 22 {
		t.Skip("older versions of Clang refuse it")
	}
	unit := parse(t, "a.cu", "__global__ void inner(int *p) {}\n__global__ void outer(int *p) { inner<<<1, 1>>>(p); }")
	if got := calleesOf(unit); !slices.Equal(got, []string{string(ir.UnknownFunction)}) {
		t.Errorf("got %q", got)
	}
}

// deviceCode must be read with any toolkit, and with none.
const deviceCode = `
#include <algorithm>
#include <cassert>
#include <complex>
#include <cstdio>
#if !__CUDACC__
#include <hip/hip_runtime.h>
#endif
using namespace std;
#pragma clang force_cuda_host_device begin
inline int forced(int i) { return i; }
#pragma clang force_cuda_host_device end
template <class F> __global__ void __launch_bounds__(128, 2) each(F f) { f(threadIdx.x); }
__host__ __device__ int larger(int a, int b) { return max(a, b); }
__global__ void kernel(std::complex<double> *z, float *p, float4 *v, unsigned *u) {
  z[0] = z[1] * z[2];
  assert(p);
  printf("%u\n", blockIdx.y);
  p[forced(0)] = sqrtf(p[1]) + exp(p[2]) + __expf(p[3]) + rsqrtf(p[4]) + min(threadIdx.x, 4u) + fabs(p[5]);
  v[0] = make_float4(p[0], 0, 0, 1);
  atomicCAS(u, 0, __popc(*u) + warpSize);
  ::free(::malloc(4));
}
void run(float *p, int n) {
  each<<<larger(n, 1), 128>>>([=] __device__(int i) { p[i] = 0; });
}
`

func checkDeviceCode(t *testing.T, file string, args ...string) {
	t.Helper()
	unit := parse(t, file, deviceCode, args...)
	calls := calleesOf(unit)
	for _, want := range []string{"atomicCAS", "__popc", "printf", "forced", "__" + strings.ToLower(unit.Build.Dialect.String()) + "_launch"} {
		if !slices.Contains(calls, want) {
			t.Errorf("%s: no call of %s among %q", file, want, calls)
		}
	}
	var dump strings.Builder
	if err := ir.Print(&dump, unit); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"copy index(v, 0, 16), ", "blockIdx.y", "(f, threadIdx.x)"} {
		if !strings.Contains(dump.String(), want) {
			t.Errorf("%s: no %q in\n%s", file, want, &dump)
		}
	}
}

func TestDeviceCodeWithNoToolkit(t *testing.T) {
	checkDeviceCode(t, "a.cu")
	checkDeviceCode(t, "a.hip")
}
