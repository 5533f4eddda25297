package headers

import (
	"embed"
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

// InstallGPU writes them under the directory that Install has returned.
func InstallGPU(include string) (GPU, error) {
	dir := filepath.Join(include, "omplint")
	return GPU(filepath.Join(dir, "gpu")), os.CopyFS(dir, gpuFiles)
}

func folderOf(dialect ir.Dialect) string { return strings.ToLower(dialect.String()) }

// Declares reports whether omplint has a header of its own in the place of a toolkit's.
func Declares(dialect ir.Dialect, header string) bool {
	info, err := fs.Stat(gpuFiles, path.Join("gpu", folderOf(dialect), header))
	return err == nil && !info.IsDir()
}

// Runtime returns what has Clang find omplint's declarations of a dialect's runtime API.
func (g GPU) Runtime(dialect ir.Dialect) []string {
	return []string{"-isystem" + filepath.Join(string(g), folderOf(dialect))}
}

// Compiler returns what has Clang declare all that a dialect's compiler does unasked, from a toolkit
// or without one. It must precede the command's own flags.
func (g GPU) Compiler(dialect ir.Dialect, hasToolkit bool) []string {
	dir, name := string(g), folderOf(dialect)
	if !hasToolkit {
		return []string{"-I" + filepath.Join(dir, name), "-Xclang", "-include", "-Xclang", filepath.Join(dir, name+"-alone.h")}
	}
	return []string{
		"-I" + filepath.Join(dir, "first"), "-idirafter" + filepath.Join(dir, "last"),
		"-Xclang", "-include", "-Xclang", filepath.Join(dir, name+"-toolkit.h"),
	}
}
