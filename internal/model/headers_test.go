package model_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
	"omplint/internal/model"
	"omplint/internal/wanttest"
)

const fixtures = "../../testdata/models"

// A library is an API's real header, and what its types say about the operands of its models.
type library struct {
	file, header string
	flags        []string
	// names selects the models of the file that the header declares.
	names string
	// missing matches the names that some versions of the header lack.
	missing        string
	queues, events string
	// packaged says that Debian has the header, so that CI must find it.
	packaged bool
}

func libraries() []library {
	return []library{
		{file: "libc", header: "malloc.h stdio.h stdlib.h string.h strings.h unistd.h sys/mman.h", flags: []string{"-D_GNU_SOURCE"},
			names: `^[a-z_0-9]+$`, missing: `^(_[^e]|mkl_|fftw|operator_|alloca|dynamic_object_size|trap|unreachable)`, packaged: true},
		{file: "openmp", header: "omp.h", names: `^omp_`, missing: `alloc_(device|host|shared)`, packaged: true},
		{file: "mpi", header: "mpi.h", flags: []string{"-isystem", "/usr/include/x86_64-linux-gnu/mpich", "-isystem", "/usr/include/aarch64-linux-gnu/mpich"},
			names: ".", missing: `^MPI_File.*_c$`, queues: "^int$", events: "^int$|ADIOI_RequestD", packaged: true},
		{file: "opencl", header: "CL/cl.h", flags: []string{"-DCL_TARGET_OPENCL_VERSION=300"},
			names: ".", queues: "_cl_command_queue", events: "_cl_event", packaged: true},
		{file: "level-zero", header: "level_zero/ze_api.h", names: ".", missing: "ListHostSynchronize",
			queues: "_ze_command_(list|queue)_handle_t", events: "_ze_(event|fence)_handle_t", packaged: true},
		{file: "hip", header: "hip/hip_runtime_api.h", flags: []string{"-D__HIP_PLATFORM_AMD__"}, names: ".",
			missing: "R0600|RecordWithFlags|LaunchHostFunc", queues: "ihipStream_t|ihipGraph", events: "ihipEvent_t", packaged: true},
		{file: "cuda", header: "cuda_runtime_api.h cuda.h", names: ".", missing: `^cudaThread|^cu[A-Z].*1D$`,
			queues: "CUstream_st|CUgraph_st", events: "CUevent_st"},
		{file: "blas", header: "cblas.h", names: "^cblas_"},
		{file: "blas", header: "cublas_v2.h", names: "^cublas"},
		{file: "vendor-blas", header: "cublas_v2.h", names: "^cublas", queues: "CUstream_st"},
	}
}

// The headers that Debian lacks are looked for in the directories of $OMPLINT_HEADER_PATH.
func TestModelsMatchTheRealHeaders(t *testing.T) {
	front, err := frontend.Open(frontend.Options{Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	for _, lib := range libraries() {
		t.Run(lib.file, func(t *testing.T) {
			for _, dir := range filepath.SplitList(os.Getenv("OMPLINT_HEADER_PATH")) {
				lib.flags = append(lib.flags, "-isystem", dir)
			}
			names := slices.DeleteFunc(model.NamesIn(t, lib.file), func(name string) bool {
				return !regexp.MustCompile(lib.names).MatchString(name) || lib.missing != "" && regexp.MustCompile(lib.missing).MatchString(name)
			})
			callees := lib.declarations(t, front, names)
			if len(callees) == 0 && (!lib.packaged || os.Getenv("OMPLINT_ALL_HEADERS") == "") {
				t.Skipf("%s is not installed", lib.header)
			}
			if len(callees) != len(names) {
				t.Fatalf("found %d of %d functions in %s", len(callees), len(names), lib.header)
			}
			for _, callee := range callees {
				f := model.Standard().Lookup(callee)
				if f == nil {
					t.Errorf("no model fits %s with its %d parameters", callee.Name, len(callee.Params))
					continue
				}
				for _, effect := range f.Effects {
					signature{t, lib, callee}.checkEffect(effect)
				}
			}
		})
	}
}

// declarations returns nothing if the header is not installed.
func (lib library) declarations(t *testing.T, front *frontend.Frontend, names []string) []*ir.Callee {
	headers := strings.Fields(lib.header)
	text := fmt.Sprintf("#if __has_include(<%s>)\n", headers[0])
	for _, header := range headers {
		text += "#include <" + header + ">\n"
	}
	if lib.file == "mpi" {
		text += "#endif\n#ifdef MPICH\n" // not omplint's own stand-in
	}
	text += "void use(void *);\nvoid use_all(void) {\n"
	for _, name := range names {
		text += "use((void *)" + name + ");\n"
	}
	path := filepath.Join(t.TempDir(), "uses.c")
	unit, err := front.Parse(t.Context(), frontend.Command{File: path, Args: lib.flags}, frontend.Overlay{path: []byte(text + "}\n#endif\n")})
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
	return callees
}

// SYCL's functions are templates and overloads, so its fixtures are run on the real headers instead.
func TestSYCLFixturesOnARealImplementation(t *testing.T) {
	dirs := filepath.SplitList(os.Getenv("OMPLINT_HEADER_PATH"))
	i := slices.IndexFunc(dirs, func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "sycl", "sycl.hpp"))
		return err == nil
	})
	if i < 0 {
		t.Skip("sycl/sycl.hpp is not in $OMPLINT_HEADER_PATH")
	}
	for _, name := range []string{"queues.cpp", "buffers.cpp"} {
		fixture := wanttest.Load(t, filepath.Join(fixtures, "sycl", name))
		fixture.Flags = []string{"-DREAL_SYCL", "-isystem", dirs[i]}
		wanttest.Check(t, fixture)
	}
}
