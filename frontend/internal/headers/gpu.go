package headers

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"omplint/internal/ir"
)

// The folder "first" adapts a toolkit and "last" fills its gaps. "cuda" and "hip" stand in for one,
// and share what lies beside them.
//
//go:embed gpu
var gpuFiles embed.FS

// GPU is the folder in which the headers for CUDA and HIP are installed.
type GPU string

// forwardedHeaders maps one of our headers to the toolkit's smaller headers whose declarations it has too.
var forwardedHeaders = map[string]string{
	"cuda/cuda_runtime.h": `builtin_types.h channel_descriptor.h cuda_device_runtime_api.h cuda_profiler_api.h device_atomic_functions.h
		device_functions.h device_launch_parameters.h device_types.h driver_functions.h driver_types.h host_defines.h math_functions.h
		texture_types.h vector_functions.h vector_types.h`,
	"hip/hip/hip_runtime.h":     "device_functions.h math_functions.h",
	"hip/hip/hip_runtime_api.h": "driver_types.h hip_common.h hip_vector_types.h",
}

// forwarders maps the path of each smaller header to the name of ours, which lies beside it.
func forwarders() map[string]string {
	all := map[string]string{}
	for whole, names := range forwardedHeaders {
		for name := range strings.FieldsSeq(names) {
			all[path.Join(path.Dir(whole), name)] = path.Base(whole)
		}
	}
	return all
}

// InstallGPU writes the headers for CUDA and HIP under the directory that Install has returned.
func InstallGPU(include string) (GPU, error) {
	dir := filepath.Join(include, "omplint")
	err := os.CopyFS(dir, gpuFiles)
	for name, whole := range forwarders() {
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, "gpu", name), fmt.Appendf(nil, "#include %q\n", whole), 0o600)
		}
	}
	return GPU(filepath.Join(dir, "gpu")), err
}

func folderOf(dialect ir.Dialect) string { return strings.ToLower(dialect.String()) }

// Declares reports whether omplint has a header of its own in the place of a toolkit's.
func Declares(dialect ir.Dialect, header string) bool {
	name := folderOf(dialect) + "/" + header
	info, err := fs.Stat(gpuFiles, "gpu/"+name)
	return err == nil && !info.IsDir() || forwarders()[name] != ""
}

// RuntimeFlags returns the flags with which Clang finds omplint's declarations of a dialect's runtime API.
func (g GPU) RuntimeFlags(dialect ir.Dialect) []string {
	return []string{"-isystem" + filepath.Join(string(g), folderOf(dialect))}
}

// CompilerFlags returns the flags that declare what nvcc or hipcc does without any #include, from a toolkit
// or without one. They must precede the command's own flags.
func (g GPU) CompilerFlags(dialect ir.Dialect, hasToolkit bool) []string {
	in := func(name string) string { return filepath.Join(string(g), name) }
	search, prelude := []string{"-I" + in(folderOf(dialect))}, "cuda-alone.h"
	if hasToolkit {
		search, prelude = []string{"-I" + in("first"), "-idirafter" + in("last")}, "cuda-toolkit.h"
	}
	if dialect == ir.HIP {
		prelude = "hip.h"
	}
	return append(search, "-Xclang", "-include", "-Xclang", in(prelude))
}
