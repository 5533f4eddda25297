package flags

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"omplint/internal/ir"
)

// readLine takes a compiler, a file and the arguments. A compiler of "-" stands for none.
func readLine(t *testing.T, line, dir string) Set {
	t.Helper()
	words, err := shellquote.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	return Read(strings.TrimPrefix(words[0], "-"), "", words[2:], dir, filepath.Join(dir, words[1]))
}

// The rows for nvcc agree with what its --dryrun gives the host's compiler.
func TestNVCCOptions(t *testing.T) {
	const perThread = "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"
	for line, want := range map[string]string{
		`nvcc k.cu -DA=1,B=2 -UC,D -D=E --define-macro F,G --undefine-macro=H`:      `-DA=1 -DB=2 -UC -UD -DE -DF -DG -UH`,
		`nvcc k.cu '-DL=a\,b' '-DS="a,b"' '-DQ=\"q\"'`:                              `-DL=a,b -DS="a,b" -DQ="q"`,
		`nvcc k.cu -Ia,b -I=c --include-path d -isystem=e,f --system-include g`:     `-I/b/a -I/b/b -I/b/c -I/b/d -isystem/b/e -isystem/b/f -isystem/b/g`,
		`nvcc k.cu --pre-include /p.h,/q.h`:                                         `-Xclang -include -Xclang /p.h -Xclang -include -Xclang /q.h`,
		`nvcc k.cu -DA=0 -Xcompiler '-fopenmp -DA=1,-DY=1\,2' -Xcompiler=-pthread`:  `-DA=1 -DY=1,2 -D_REENTRANT -DA=0`,
		`nvcc k.cu --compiler-options '"-DV=1,2"' -noeh -ftemplate-depth 9`:         `-fno-exceptions -ftemplate-depth=9 -DV=1,2`,
		`nvcc k.cu -forward-unknown-to-host-compiler -Wp,-DA,-DB -funsigned-char`:   `-funsigned-char -DA -DB`,
		`nvcc k.cu -Xcudafe -DA -Xptxas -DB -ccbin -DC -Xnvlink=-DD --run-args -DE`: ``,
		`nvcc k.cu -dc --expt-extended-lambda -expt-relaxed-constexpr`:              `-D__CUDACC_RDC__ -D__CUDACC_EXTENDED_LAMBDA__ -D__CUDACC_RELAXED_CONSTEXPR__`,
		`nvcc k.cu -rdc true -rdc=false`:                                            ``,
		`nvcc a.cpp -x=cu --relocatable-device-code=true`:                           `-D__CUDACC_RDC__`,
		`nvcc a.cpp -rdc=true --extended-lambda --default-stream=per-thread`:        perThread,
		`nvcc k.cu -default-stream per-thread --default-stream legacy`:              ``,

		`- k.cu -DA=1,B=2 -DSIZES=1,2 '-DT=pair<a,b>' '-DF(a,b)=a'`: `-DA=1 -DB=2 -DSIZES=1,2 -DT=pair<a,b> -DF(a,b)=a`,
		`- a.cpp -DARGS=a,b`:                              `-DARGS=a,b`,
		`mpicxx a.cpp -arch=sm_80 -DA,B`:                  `-DA -DB`,
		`gcc a.c -Xcompiler -DARGS=a,b`:                   `-DARGS=a,b`,
		`nvcc_wrapper a.cpp -DARGS=a,b -extended-lambda`:  `-DARGS=a,b -D__CUDACC_EXTENDED_LAMBDA__`,
		`clang++ k.cu --cuda-gpu-arch=sm_80 -DARGS=a,b`:   `-DARGS=a,b`,
		`clang++ k.hip -fgpu-default-stream=per-thread`:   perThread + ` -DHIP_API_PER_THREAD_DEFAULT_STREAM=1 -D__HIP_API_PER_THREAD_DEFAULT_STREAM__=1`,
		`clang++ k.hip -Xarch_device -DA -Xarch_host -DB`: `-DB`,
	} {
		if got := passed(readLine(t, line, "/b")); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestNVCCSettings(t *testing.T) {
	if s := readLine(t, "nvcc k.cu --std c++14 -Xcompiler=-Wall,-fPIC", "/b"); s.Standard != "c++14" || !s.Build.SharedLibrary {
		t.Errorf("got %q and %+v", s.Standard, s.Build)
	}
	dir := filepath.Join(t.TempDir(), "a,b")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if got := passed(Read("", "", []string{"-I" + dir}, dir, "/k.cu")); got != "-I"+dir {
		t.Errorf("a folder with a comma in its name gave %s", got)
	}
}

func TestCommandsThatCompileAsCUDA(t *testing.T) {
	for line, want := range map[string]ir.Dialect{
		"nvcc a.cpp --x cu": ir.CUDA, "nvcc a.cpp -arch=sm_80": ir.Plain, "nvcc k.cu -x=c++": ir.Plain, "mpicxx a.cpp -x=cu": ir.CUDA,
		"nvcc_wrapper a.cpp": ir.CUDA, "nvcc_wrapper a.cpp --host-only": ir.Plain, "nvcc_wrapper a.c": ir.Plain,
		"nvc++ a.cpp -cuda": ir.CUDA, "nvc++ a.cpp -cudalib=cublas": ir.Plain, "nvc++ a.cpp -cuda -x c++": ir.Plain,
		"hipcc k.cu --offload-arch=gfx90a": ir.HIP, "hipcc a.cpp -fopenmp-targets=amdgcn-amd-amdhsa": ir.Plain,
	} {
		if got := readLine(t, line, "/b").Build.Dialect; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
