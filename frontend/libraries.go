package frontend

import (
	"regexp"
	"strings"

	"omplint/internal/ir"
)

// A gpuLibrary is a part of CUDA or of ROCm that omplint has no declarations of its own for.
type gpuLibrary struct {
	headers *regexp.Regexp
	// cuda is its package on conda-forge, and hip that of ROCm. Either may be empty.
	cuda, hip string
}

func library(headers, cuda, hip string) gpuLibrary {
	return gpuLibrary{regexp.MustCompile("^(" + headers + ")"), cuda, hip}
}

// The packages of the runtimes. The first brings Thrust and CUB along.
const (
	cudaRuntime = "cuda-cudart-dev cuda-crt"
	hipRuntime  = "hip-dev"
)

var gpuLibraries = []gpuLibrary{
	library(`thrust/`, cudaRuntime, "rocthrust-dev"),
	library(`cub/|cuda/(std/|[a-z_]+$)|nv/target$|nvfunctional$|cooperative_groups(\.h$|/)|crt/|sm_\d+_\w+\.h$|`+
		`(mma|math_constants|library_types|cuComplex|cudaTypedefs|cudaGL|cudaEGL|(texture|surface)_(types|\w+_functions)|`+
		`cuda_(fp\d+|bf16|pipeline\w*|awbarrier\w*|occupancy|\w+_interop))\.h$`, cudaRuntime, ""),
	library(`cuda_profiler_api\.h$|cudaProfiler\.h$`, "cuda-profiler-api", ""),
	library(`cublas(_v2|_api|Lt|Xt)?\.h$`, "libcublas-dev", ""),
	library(`curand(_kernel|_mtgp32\w*)?\.h$`, "libcurand-dev", ""),
	library(`cufft(Xt|w)?\.h$`, "libcufft-dev", ""),
	library(`cusparse(_v2)?\.h$`, "libcusparse-dev", ""),
	library(`cusolver(Dn|Sp|Rf|Mg|_common)\.h$`, "libcusolver-dev", ""),
	library(`npp(i|s|core|defs)?\.h$`, "libnpp-dev", ""),
	library(`nvrtc\.h$`, "cuda-nvrtc-dev", ""),
	library(`nvml\.h$`, "cuda-nvml-dev", ""),
	library(`nvtx3/|nvToolsExt\w*\.h$`, "cuda-nvtx-dev", ""),
	library(`cudnn\.h$`, "libcudnn-dev", ""),
	library(`nccl\.h$`, "nccl", ""),
	library(`hip/(hip_|amd_detail/)\w+\.h$|hip/hiprtc\.h$`, "", hipRuntime),
	library(`rccl(/|\.h$)`, "", "rccl-dev"),
}

// rocmLibrary matches the headers of the libraries whose packages are named after them.
var rocmLibrary = regexp.MustCompile(`^((?:hip|roc)(?:blas|blaslt|cub|prim|rand|fft|sparse|solver|wmma))(?:/|(?:_kernel)?\.h$)`)

// howToGet says how to come by a header of CUDA's or ROCm's, or returns "" for any other.
func (t *translation) howToGet(header string) string {
	if match := rocmLibrary.FindStringSubmatch(header); match != nil {
		return t.howToInstall(ir.HIP, match[1]+"-dev")
	}
	for _, l := range gpuLibraries {
		switch {
		case !l.headers.MatchString(header):
		case l.cuda == "" || l.hip != "" && t.Job.Flags.Build.Dialect == ir.HIP:
			return t.howToInstall(ir.HIP, l.hip)
		default:
			return t.howToInstall(ir.CUDA, l.cuda)
		}
	}
	return ""
}

// howToInstall names the runtime's packages too, since all must lie in one folder.
func (t *translation) howToInstall(dialect ir.Dialect, packages string) string {
	include, how := t.Job.Toolkits.of(dialect).Include, "with no GPU and no root, "
	if include != "" {
		how = "the toolkit in " + include + " lacks it: " + how
	}
	if dialect == ir.HIP {
		if packages == hipRuntime {
			packages = "hip-dev (Debian's libamdhip64-dev)"
		} else {
			packages = hipRuntime + " and " + packages
		}
		return how + "unpack ROCm's " + packages + " with dpkg -x, and set ROCM_PATH to the folder that holds their include"
	}
	if packages != cudaRuntime {
		packages = cudaRuntime + " " + packages
	}
	return how + "run `micromamba create -p ~/cuda -c conda-forge " + packages + "` and set CUDA_PATH=~/cuda"
}

// toolkitName matches an error that quotes a name such as a toolkit declares.
var toolkitName = regexp.MustCompile(`'(?:(?:const |struct |enum )*)(?:(?:cuda|cu|hip|surf|tex|atomic)[A-Z0-9]|CU[A-Za-z]|HIP_|make_(?:cuda|hip)|__[a-z]|(?:half2?|texture)')`)

// blameToolkit rewords an error that may only show what omplint's own declarations lack.
func (t *translation) blameToolkit(failure *Error) *Error {
	isSuspect := !failure.Span.IsValid() || toolkitName.MatchString(failure.Cause) && !strings.HasPrefix(failure.Cause, "expected ")
	for _, dialect := range t.runtimes() {
		if t.Job.Toolkits.of(dialect).Include != "" || !isSuspect {
			continue
		}
		packages := map[ir.Dialect]string{ir.CUDA: cudaRuntime, ir.HIP: hipRuntime}[dialect]
		failure.Remedy = "no " + dialect.String() + " toolkit is in use, and omplint's own declarations cover only its common part: if the code compiles, then " +
			t.howToInstall(dialect, packages)
		if t.Job.Flags.Build.Dialect != ir.Plain {
			failure.Kind = MissingToolkit
		}
	}
	return failure
}
