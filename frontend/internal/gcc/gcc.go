// Package gcc finds an installation of GCC by the names of its directories, without running it.
package gcc

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Install is one version of GCC.
type Install struct {
	Dir   string // such as /usr/lib/gcc/x86_64-linux-gnu/12; empty for none
	Major int
}

// Find returns the GCC under a prefix that has a major version, or else the newest.
func Find(prefix string, major int) Install {
	var installs []Install
	// The last is Homebrew's.
	for _, parent := range []string{"lib/gcc", "lib64/gcc", "lib/gcc/current/gcc"} {
		for _, target := range subdirectories(filepath.Join(prefix, parent)) {
			if !isThisMachine(filepath.Base(target)) {
				continue
			}
			for _, dir := range subdirectories(target) {
				if install := At(dir); install.Dir != "" {
					installs = append(installs, install)
				}
			}
		}
	}
	if i := slices.IndexFunc(installs, func(install Install) bool { return install.Major == major }); i >= 0 {
		return installs[i]
	}
	return slices.MaxFunc(append(installs, Install{}), func(a, b Install) int { return cmp.Compare(a.Major, b.Major) })
}

// At returns the GCC whose directory that is, if any.
func At(dir string) Install {
	if _, err := os.Stat(filepath.Join(dir, "include", "stddef.h")); err != nil {
		return Install{}
	}
	version, _, _ := strings.Cut(filepath.Base(dir), ".")
	major, _ := strconv.Atoi(version)
	return Install{dir, major}
}

// Include returns the directory of GCC's own headers.
func (i Install) Include() string { return filepath.Join(i.Dir, "include") }

// HasCPlusPlus reports whether Clang can take the C++ library's headers from it. Clang refuses an
// installation that lacks crtbegin.o.
func (i Install) HasCPlusPlus() bool {
	has := func(path string) bool {
		_, err := os.Stat(i.Dir + path)
		return err == nil
	}
	return has("/crtbegin.o") && (has("/include/c++/cstddef") || has("/../../../../include/c++/"+filepath.Base(i.Dir)+"/cstddef"))
}

// isThisMachine tells the native compiler's target from those of cross compilers and of GPUs.
func isThisMachine(target string) bool {
	processors := map[string][]string{"amd64": {"x86_64"}, "arm64": {"aarch64"}, "ppc64le": {"powerpc64le", "ppc64le"}}[runtime.GOARCH]
	processor, system, _ := strings.Cut(target, "-")
	return strings.Contains(system, runtime.GOOS) && (processors == nil || slices.Contains(processors, processor))
}

func subdirectories(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}
