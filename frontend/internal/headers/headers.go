// Package headers holds declarations of the OpenMP, OpenACC and MPI interfaces, for machines that lack them.
package headers

import (
	"embed"
	"os"
	"path/filepath"
	"strings"
)

//go:embed include
var files embed.FS

// Install writes the headers under dir, and returns the directory to search after all others.
func Install(dir string) (string, error) {
	return filepath.Join(dir, "include"), os.CopyFS(dir, files)
}

// Flags returns the flags with which Clang falls back on the installed headers, for code that is meant for a toolchain.
func Flags(include, toolchain string) []string {
	flags := []string{"-idirafter" + include}
	if strings.HasPrefix(toolchain, "icx") {
		flags = append(flags, "-Xclang", "-include", "-Xclang", "omplint-intel.h")
	}
	return flags
}

// OpenACCFlags returns the flags with which Clang prefers our openacc.h to any in a directory of system
// headers. The analysis relies on its constants.
func OpenACCFlags(include string) []string {
	return []string{"-isystem" + filepath.Join(include, "openacc")}
}
