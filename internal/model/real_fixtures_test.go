//go:build e2e

package model_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"omplint/internal/wanttest"
)

func TestMPIFixturesOnRealImplementations(t *testing.T) {
	newest := preprocess(t, includes("mpi.h"), mpiInstallations()[0].flags(t)...)
	prototypes := regexp.MustCompile(`(?m)^int (MPI_\w+)\([^)]*\)`).FindAllStringSubmatch(newest, -1)
	for _, in := range mpiInstallations() {
		t.Run(in.name, func(t *testing.T) {
			// A fixture may call a function that this version lacks. It then gets the newest prototype, in this version's types.
			declared := functionsIn(t, "mpi.h", in.flags(t))
			text := "#include_next <mpi.h>\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n"
			for _, prototype := range prototypes {
				if name := prototype[1]; !declared[name] && !needsNewTypes.MatchString(prototype[0]) {
					text += "#undef " + name + "\n" + prototype[0] + ";\n"
				}
			}
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "mpi.h"), []byte(text+"#ifdef __cplusplus\n}\n#endif\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			wanttest.Dir(t, filepath.Join(fixtures, "mpi"), slices.Concat([]string{"-isystem", dir}, in.flags(t))...)
		})
	}
}

var needsNewTypes = regexp.MustCompile(`MPI_(Session|T_|F08)|_function`)

func TestCUDAFixturesOnTheRealToolkit(t *testing.T) {
	for _, dir := range []string{"cuda", "blas", "nccl"} {
		t.Run(dir, func(t *testing.T) {
			wanttest.Dir(t, filepath.Join(fixtures, dir), append(cudaToolkit().flags(t), "-DREAL_CUDA")...)
		})
	}
}

// The functions of kernels and of Thrust are templates and overloads, so this is the only check of their signatures.
func TestDeviceFixturesOnTheRealToolkits(t *testing.T) {
	for _, version := range []string{"cuda12", "cuda"} {
		toolkit, err := filepath.Abs(fromCondaForge(version))
		if err != nil {
			t.Fatal(err)
		}
		for _, dir := range []string{"device", "thrust", "toolkit"} {
			t.Run(version+"/"+dir, func(t *testing.T) {
				wanttest.Dir(t, filepath.Join(fixtures, dir), "--cuda-path="+toolkit, "-DREAL_THRUST")
			})
		}
	}
	t.Run("HIP", func(t *testing.T) {
		wanttest.Dir(t, filepath.Join(fixtures, "device"), "-x", "hip", "--rocm-path=/usr", "-DREAL_HIP")
	})
}

// SYCL's functions are templates and overloads, so this is the only check of their signatures.
func TestSYCLFixturesOnARealImplementation(t *testing.T) {
	dpcpp := installation{name: "DPC++", dirs: []string{fromCondaForge("sycl")}}
	wanttest.Dir(t, filepath.Join(fixtures, "sycl"), append(dpcpp.flags(t), "-DREAL_SYCL")...)
}

func TestOpenCLFixturesOnTheRealHeaders(t *testing.T) {
	wanttest.Dir(t, filepath.Join(fixtures, "opencl"), "-DREAL_OPENCL")
}
