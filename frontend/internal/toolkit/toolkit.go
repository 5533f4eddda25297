// Package toolkit finds the headers of CUDA and of HIP. It only looks at files, and runs nothing.
package toolkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"omplint/internal/files"
	"omplint/internal/ir"
)

// Toolkit is the headers of one dialect. With an empty Include, omplint's own declarations serve.
type Toolkit struct {
	Include string
	// Declined says that the user has asked for omplint's declarations, whatever is installed.
	Declined bool
}

// layout says how the toolkit of a dialect is installed.
type layout struct {
	marks     []string // headers that it must have
	compiler  string
	variables []string
	prefixes  []string // patterns
}

var layouts = map[ir.Dialect]layout{
	ir.CUDA: {
		marks: []string{"cuda_runtime.h", "crt/host_config.h"}, compiler: "nvcc", variables: []string{"CUDA_PATH", "CUDA_HOME"},
		prefixes: []string{"/usr/local/cuda", "/opt/cuda", "/usr/local/cuda-*", "/usr"},
	},
	ir.HIP: {
		marks: []string{"hip/hip_runtime.h", "hip/hip_version.h"}, compiler: "hipcc", variables: []string{"ROCM_PATH", "HIP_PATH"},
		prefixes: []string{"/opt/rocm", "/opt/rocm-*", "/usr"},
	},
}

// Installed returns the toolkit that serves where a command names none.
func Installed(dialect ir.Dialect) Toolkit {
	l := layouts[dialect]
	for _, name := range l.variables {
		if root, isSet := os.LookupEnv(name); isSet && root == "" {
			return Toolkit{Declined: true}
		} else if found := At(dialect, root); found.Include != "" {
			return found
		}
	}
	roots := []string{os.Getenv("CONDA_PREFIX")}
	if compiler, err := exec.LookPath(l.compiler); err == nil {
		roots = append(roots, Around(compiler)...)
	}
	for _, pattern := range l.prefixes {
		matches, _ := filepath.Glob(pattern)
		slices.SortStableFunc(matches, func(a, b string) int { return slices.Compare(versionOf(b), versionOf(a)) }) // the newest first
		roots = append(roots, matches...)
	}
	return At(dialect, roots...)
}

// versionOf returns the numbers in a folder's name, such as 12 and 9 for /usr/local/cuda-12.9.
func versionOf(dir string) (numbers []int) {
	for _, digits := range strings.FieldsFunc(filepath.Base(dir), func(r rune) bool { return !unicode.IsDigit(r) }) {
		number, _ := strconv.Atoi(digits)
		numbers = append(numbers, number)
	}
	return numbers
}

// Around returns the folders that a compiler's toolkit may be in. The compiler is often a link.
func Around(compiler string) []string {
	roots := []string{filepath.Dir(filepath.Dir(compiler))}
	if target, err := filepath.EvalSymlinks(compiler); err == nil {
		roots = slices.Insert(roots, 0, filepath.Dir(filepath.Dir(target)))
	}
	return roots
}

// targets holds NVIDIA's names for the folders of each processor.
var targets = map[string][]string{
	"amd64": {"x86_64-linux"}, "arm64": {"sbsa-linux", "aarch64-linux", "x86_64-linux"}, "ppc64le": {"ppc64le-linux"},
}

// At returns the first toolkit in some folders. Each is a prefix, or holds the headers itself.
func At(dialect ir.Dialect, roots ...string) Toolkit {
	for _, root := range roots {
		if root == "" {
			continue
		}
		dirs := []string{root, filepath.Join(root, "include")}
		for _, target := range targets[runtime.GOARCH] {
			dirs = append(dirs, filepath.Join(root, "targets", target, "include"))
		}
		for _, dir := range dirs {
			lacks := func(header string) bool { return !files.Exists(filepath.Join(dir, header)) }
			if absolute, err := filepath.Abs(dir); err == nil && !slices.ContainsFunc(layouts[dialect].marks, lacks) {
				return Toolkit{Include: absolute}
			}
		}
	}
	return Toolkit{}
}

// Dirs returns the folders that the toolkit's compiler searches.
func (t Toolkit) Dirs() []string {
	if t.Include == "" {
		return nil
	}
	// Since CUDA 13, Thrust and CUB have a folder of their own.
	return []string{t.Include, filepath.Join(t.Include, "cccl")}
}

// Has reports whether the toolkit has a header, named as in an #include.
func (t Toolkit) Has(header string) bool {
	return slices.ContainsFunc(t.Dirs(), func(dir string) bool { return files.Exists(filepath.Join(dir, header)) })
}

var (
	cudaVersion = regexp.MustCompile(`#define\s+CUDART_VERSION\s+(\d+)`)
	hipVersion  = regexp.MustCompile(`#define\s+HIP_VERSION_MAJOR\s+(\d+)\s+#define\s+HIP_VERSION_MINOR\s+(\d+)`)
)

// Version returns one such as "12.9", or "" if the headers do not tell.
func (t Toolkit) Version(dialect ir.Dialect) string {
	if dialect == ir.HIP {
		text, _ := os.ReadFile(filepath.Join(t.Include, "hip/hip_version.h"))
		if match := hipVersion.FindSubmatch(text); match != nil {
			return fmt.Sprintf("%s.%s", match[1], match[2])
		}
		return ""
	}
	text, _ := os.ReadFile(filepath.Join(t.Include, "cuda_runtime_api.h"))
	if match := cudaVersion.FindSubmatch(text); match != nil {
		number, _ := strconv.Atoi(string(match[1]))
		return fmt.Sprintf("%d.%d", number/1000, number%1000/10)
	}
	return ""
}
