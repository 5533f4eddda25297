package flags

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"omplint/internal/files"
	"omplint/internal/ir"
)

// Toolkits is what a command says of the toolkits of CUDA and HIP.
type Toolkits struct {
	CUDA, HIP ToolkitHint
	// Guessed says that only the file's suffix speaks for CUDA. Programs in HIP often keep that suffix.
	Guessed bool
	// ByClang says that the command runs Clang itself, and not nvcc.
	ByClang bool
}

// ToolkitHint is what a command says of one toolkit.
type ToolkitHint struct {
	Root     string // from a flag such as --cuda-path
	Declined bool   // that flag is empty
	Compiler string // the path of nvcc or hipcc, if the command has one
}

func (h ToolkitHint) isGiven() bool { return h.Root != "" || h.Declined }

func (r *reader) readToolkit(arg string) bool {
	option, root, isJoined := strings.Cut(arg, "=")
	var hint *ToolkitHint
	switch option {
	case "--cuda-path":
		hint = &r.Toolkits.CUDA
	case "--rocm-path", "--hip-path":
		hint = &r.Toolkits.HIP
	default:
		return false
	}
	if !isJoined {
		root = r.take()
	}
	if hint.Root, hint.Declined = "", root == ""; root != "" {
		hint.Root = files.Abs(r.dir, root)
	}
	return true
}

// settleDialect decides between CUDA, HIP and neither, where no -x has. nvcc hands a .cpp file to the
// host's compiler, but hipcc takes it for HIP.
func (r *reader) settleDialect(compiler, file string) {
	name, extension := filepath.Base(compiler), filepath.Ext(file)
	r.Toolkits.ByClang = strings.Contains(name, "clang")
	switch name {
	case "nvcc":
		r.Toolkits.CUDA.Compiler = locate(compiler, r.dir)
	case "hipcc":
		r.Toolkits.HIP.Compiler = locate(compiler, r.dir)
	}
	if r.Language != "" {
		return
	}
	r.Language = languageOf(file, compiler)
	switch onNVIDIA := r.Defines("__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"); {
	case r.Language != CPlusPlus:
	case onNVIDIA && (isCUDAFile(file) || extension == ".hip"):
		r.Build.Dialect = ir.CUDA
	case extension == ".hip", name == "hipcc" && !onNVIDIA:
		r.Build.Dialect = ir.HIP
	case !isCUDAFile(file):
	case name != "nvcc" && r.Toolkits.HIP.isGiven() && !r.Toolkits.CUDA.isGiven():
		r.Build.Dialect = ir.HIP
	default:
		r.Build.Dialect, r.Toolkits.Guessed = ir.CUDA, name != "nvcc"
	}
}

// Defines reports whether the command defines any of some macros.
func (s Set) Defines(names ...string) bool {
	return slices.ContainsFunc(s.Build.Defines, func(name string) bool { return slices.Contains(names, name) })
}

// IncludeDirs returns the folders that the command has headers looked for in.
func (s Set) IncludeDirs() (dirs []string) {
	for _, flag := range s.Search {
		for _, option := range []string{"-I", "-isystem", "-idirafter"} {
			if dir, ok := strings.CutPrefix(flag, option); ok {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// languageSelection returns the flags that select the language, and for CUDA and HIP the host's side.
// The toolkit's path is /dev/null, so that Clang does not search for one.
func (s Set) languageSelection(clangVersion int) []string {
	switch s.Build.Dialect {
	case ir.CUDA:
		// Without a version Clang turns a launch into a call that CUDA 10 has removed. This one every Clang
		// knows. Relocatable code lets a kernel launch another.
		flags := []string{
			"-x", "cuda", "--cuda-host-only", "-nocudalib", "-nocudainc", "--cuda-path=" + os.DevNull,
			"-Xclang", "-target-sdk-version=11.0", "-Xclang", "-fgpu-rdc",
		}
		const firstWithVariadics = 22 // on a device, where CUDA's C++ library declares some
		if clangVersion < firstWithVariadics {
			flags = append(flags, "-Xclang", "-fcuda-allow-variadic-functions")
		}
		return flags
	case ir.HIP:
		// The version brings the same kind of launch, and Clang's wrappers of the C++ library.
		return []string{"-x", "hip", "--cuda-host-only", "-nogpulib", "-nogpuinc", "--rocm-path=" + os.DevNull, "--hip-version=6.0.0"}
	default:
		return []string{"-x", string(s.Language)}
	}
}
