//go:build e2e

package model_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/frontendtest"
	"omplint/internal/ir"
	"omplint/internal/model"
	"omplint/internal/wanttest"
)

// An installation is one version of one implementation's headers.
type installation struct {
	name string
	// dirs are patterns for the directories that the compiler does not search by itself.
	dirs []string
	// queues and events match the types of those handles.
	queues, events string
}

// fromCondaForge is where scripts/install-api-headers.sh puts a package's headers.
func fromCondaForge(name string) string { return "../../bin/headers/" + name }

func mpiInstallations() []installation {
	const integers, pointers = "^(const )?int$|ADIOI_(Request|File)D", "ompi_(request|win|file|communicator)_t"
	return []installation{
		{"MPICH 5", []string{fromCondaForge("mpich")}, integers, integers},
		{"Open MPI 5", []string{fromCondaForge("openmpi")}, pointers, pointers},
		{"Debian's MPICH", []string{"/usr/include/*/mpich"}, integers, integers},
		{"Debian's Open MPI", []string{"/usr/lib/*/openmpi/include"}, pointers, pointers},
	}
}

func cudaToolkit() installation {
	dirs := []string{fromCondaForge("cuda"), fromCondaForge("cuda/cccl"), fromCondaForge("nccl")}
	return installation{"CUDA 13", dirs, "CUstream_st|CUgraph(Exec)?_st", "CUevent_st"}
}

func debian(queues, events string) []installation {
	return []installation{{"Debian", nil, queues, events}}
}

// ours returns the declarations that serve where there is no toolkit, whose handles are like the real ones.
func ours(folder string, like installation) []installation {
	return []installation{{"omplint", []string{"../../frontend/internal/headers/gpu/" + folder}, like.queues, like.events}}
}

func (in installation) flags(t *testing.T) []string {
	t.Helper()
	flags := []string{"--rocm-path=/usr"} // or the frontend of the tests would pass over Debian's HIP
	for _, pattern := range in.dirs {
		found, err := filepath.Glob(pattern)
		if err != nil || len(found) == 0 {
			t.Fatalf("%s is not in %s; make e2e installs it", in.name, pattern)
		}
		dir, err := filepath.Abs(found[0])
		if err != nil {
			t.Fatal(err)
		}
		flags = append(flags, "-isystem", dir)
	}
	return flags
}

// A library is a set of models, and the real headers that declare their functions.
type library struct {
	name string
	// files is a pattern for the files of models, and names selects among their functions.
	files, names    string
	headers, macros string
	installations   []installation
	// undeclared matches the names that none of the installations need have.
	undeclared string
}

func libraries() []library {
	// C has no declarations of these. The fixtures in testdata/models/device call them.
	const templates = "KernelGGL|cudaLaunchKernelEx$"
	cuda, hip := []installation{cudaToolkit()}, debian("ihipStream_t|ihipGraph|hipGraphExec", "ihipEvent_t")
	return []library{
		{name: "libc", files: "libc", names: `^[a-z_0-9]+$`,
			headers: "malloc.h stdio.h stdlib.h string.h strings.h unistd.h sys/mman.h", macros: "_GNU_SOURCE", installations: debian("", ""),
			undeclared: `^(_[^e]|mkl_|fftw|operator_|alloca_|dynamic_object_size|trap|unreachable)`},
		{name: "OpenMP", files: "openmp", names: `^omp_`, headers: "omp.h", installations: debian("", ""), undeclared: `alloc_(device|host|shared)`},
		{name: "MPI", files: "mpi*", headers: "mpi.h", installations: mpiInstallations()},
		{name: "OpenCL", files: "opencl*", headers: "CL/cl.h CL/cl_ext.h CL/cl_gl.h", macros: "CL_TARGET_OPENCL_VERSION=300",
			installations: debian("_cl_command_queue", "_cl_event")},
		{name: "Level Zero", files: "level-zero*", headers: "level_zero/ze_api.h",
			installations: debian("_ze_command_(list|queue)_handle_t", "_ze_(event|fence|command_list)_handle_t"),
			// These are newer than Debian's version 1.4 of the API.
			undeclared: "(ListHost|Device)Synchronize|With(Parameters|Arguments)|ImmediateAppend|Graph|HostFunction|Semaphore|CounterBased"},
		{name: "HIP", files: "gpu*", names: "^hip[A-Z]", headers: "hip/hip_runtime_api.h", macros: "__HIP_PLATFORM_AMD__",
			installations: hip,
			// These are newer than Debian's version 5.2.
			undeclared: templates + "|R0600|RecordWithFlags|WithParams|SetEnabled|Upload|MemAllocNode|ToGraph|ArrayToArray|Memcpy(Ato[AD]|DtoA|AtoHAsync|HtoAAsync)"},
		{name: "CUDA", files: "gpu*", names: "^cu(da)?[A-Z]", headers: "cuda_runtime_api.h cuda.h", installations: cuda, undeclared: templates + "|^cudaThread"},
		{name: "omplint's CUDA", files: "gpu*", names: "^cuda[A-Z]", headers: "cuda_runtime_api.h", installations: ours("cuda", cudaToolkit()), undeclared: templates},
		{name: "omplint's HIP", files: "gpu*", names: "^hip[A-Z]", headers: "hip/hip_runtime_api.h", installations: ours("hip", hip[0]), undeclared: templates + "|R0600"},
		{name: "NCCL", files: "gpu-nccl", headers: "nccl.h", installations: cuda, undeclared: "AllToAll"},
		{name: "cuBLAS", files: "gpu*", names: "^cublas", headers: "cublas_v2.h", installations: cuda,
			// Half precision is declared only for C++.
			undeclared: "^cublas(Init$|Shutdown|Alloc|Free|SetKernelStream|Hgemm)"},
		{name: "legacy cuBLAS", files: "gpu-blas-legacy", headers: "cublas.h", installations: cuda},
		{name: "CBLAS", files: "blas", names: "^cblas_", headers: "cblas.h", installations: debian("", "")},
	}
}

func TestModelsMatchTheRealHeaders(t *testing.T) {
	for _, lib := range libraries() {
		t.Run(lib.name, func(t *testing.T) {
			t.Parallel()
			selected := regexp.MustCompile(lib.names)
			names := slices.DeleteFunc(model.NamesIn(t, lib.files), func(name string) bool { return !selected.MatchString(name) })
			if len(names) == 0 {
				t.Fatalf("no models in %s", lib.files)
			}
			seen := map[string]bool{}
			for _, in := range lib.installations {
				flags := in.flags(t)
				for macro := range strings.FieldsSeq(lib.macros) {
					flags = append(flags, "-D"+macro)
				}
				declared := functionsIn(t, lib.headers, flags)
				present := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !declared[name] })
				for _, name := range present {
					seen[name] = true
				}
				t.Run(in.name, func(t *testing.T) {
					for _, callee := range declarations(t, lib.headers, flags, present) {
						checkSignature(t, in, callee)
					}
				})
			}
			for _, name := range names {
				if !seen[name] && (lib.undeclared == "" || !regexp.MustCompile(lib.undeclared).MatchString(name)) {
					t.Errorf("%s is not declared in %s", name, lib.headers)
				}
			}
		})
	}
}

func includes(headers string) string {
	var text strings.Builder
	for header := range strings.FieldsSeq(headers) {
		text.WriteString("#include <" + header + ">\n")
	}
	return text.String()
}

// preprocess runs Clang itself, which does not fall back on omplint's own headers.
func preprocess(t *testing.T, text string, flags ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), wanttest.Clang(t), append([]string{"-E", "-P", "-xc", "-"}, flags...)...)
	var errors strings.Builder
	command.Stdin, command.Stderr = strings.NewReader(text), &errors
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v; make e2e installs the headers\n%s", err, &errors)
	}
	return string(out)
}

var (
	beforeParenthesis = regexp.MustCompile(`(\w+)\s*\(`)
	renamingMacro     = regexp.MustCompile(`(?m)^#define (\w+) (\w+|\w+\(\w+\)) *$`)
)

// functionsIn returns the names of the functions in some headers, and of the macros that stand for one.
func functionsIn(t *testing.T, headers string, flags []string) map[string]bool {
	t.Helper()
	names := map[string]bool{}
	for _, match := range slices.Concat(
		beforeParenthesis.FindAllStringSubmatch(preprocess(t, includes(headers), flags...), -1),
		renamingMacro.FindAllStringSubmatch(preprocess(t, includes(headers), append([]string{"-dM"}, flags...)...), -1),
	) {
		names[match[1]] = true
	}
	return names
}

func declarations(t *testing.T, headers string, flags, names []string) []*ir.Callee {
	t.Helper()
	text := includes(headers) + "void use(void *);\nvoid use_all(void) {\n"
	for _, name := range names {
		text += "use((void *)" + name + ");\n"
	}
	path := filepath.Join(t.TempDir(), "uses.c")
	unit, err := frontendtest.Shared(t).Parse(t.Context(), frontend.Command{File: path, Args: flags}, frontend.Overlay{path: []byte(text + "}\n")})
	if err != nil {
		t.Fatal(err)
	}
	var callees []*ir.Callee
	for _, f := range unit.Functions {
		f.Body.Exprs(func(e ir.Expr) {
			if address, ok := e.(*ir.FuncAddr); ok {
				callees = append(callees, address.Callee)
			}
		})
	}
	if len(callees) != len(names) || len(names) == 0 {
		t.Fatalf("found %d of %d functions in %s", len(callees), len(names), headers)
	}
	return callees
}
