package compdb

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"omplint/internal/files"
)

// buildTree is the top of the CMake build tree that dir is in, or "".
func buildTree(dir string) string {
	for above := range files.Ancestors(dir) {
		if files.Exists(filepath.Join(above, "CMakeCache.txt")) {
			return above
		}
	}
	return ""
}

var homeSetting = regexp.MustCompile(`(?m)^CMAKE_HOME_DIRECTORY:INTERNAL=([^\r\n]+)`)

// sourceTree is the directory that CMake was given for a build tree, or "".
func sourceTree(buildTree string) string {
	text, _ := files.ReadText(filepath.Join(buildTree, "CMakeCache.txt"), maxResponseSize)
	if match := homeSetting.FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

var cmakeSetting = regexp.MustCompile(`(?m)^set\(CMAKE_(?:C|CXX|CUDA|HIP)_(\w+) "([^"]*)"\)`)

// readCompilers reads CMakeFiles/VERSION/CMake{C,CXX,CUDA,HIP}Compiler.cmake. Without them the
// database still serves, so what cannot be read is passed over.
func readCompilers(tree string) map[string]compilerRecord {
	records := map[string]compilerRecord{}
	versions, _ := os.ReadDir(filepath.Join(tree, "CMakeFiles"))
	for _, version := range versions {
		// One program may serve several languages, and then its record for C++ counts.
		for _, language := range []string{"CUDA", "HIP", "C", "CXX"} {
			text, err := files.ReadText(filepath.Join(tree, "CMakeFiles", version.Name(), "CMake"+language+"Compiler.cmake"), maxResponseSize)
			if err != nil {
				continue
			}
			settings := map[string]string{}
			for _, match := range cmakeSetting.FindAllStringSubmatch(string(text), -1) {
				settings[match[1]] = match[2]
			}
			records[settings["COMPILER"]] = compilerRecord{
				toolchain: toolchainName(settings),
				flags:     hiddenFlags(strings.Split(settings["IMPLICIT_INCLUDE_DIRECTORIES"], ";")),
			}
		}
	}
	return records
}

func toolchainName(settings map[string]string) string {
	var family string
	switch settings["COMPILER_ID"] {
	case "GNU":
		family = "gcc"
	case "Clang":
		family = "clang"
		// Vendors' compilers identify as the Clang they derive from, but ship their own runtime.
		if name := filepath.Base(settings["COMPILER"]); strings.HasPrefix(name, "amdclang") || name == "hipcc" {
			family = "amdclang"
		} else if settings["COMPILER_WRAPPER"] == "CrayPrgEnv" {
			family = "cray"
		}
	case "Cray", "CrayClang":
		family = "cray"
	case "Intel", "IntelLLVM":
		family = "icx"
	case "NVHPC", "PGI":
		family = "nvhpc"
	case "XL", "XLClang", "IBMClang":
		family = "xl"
	default:
		return ""
	}
	if major := majorVersion.FindString(settings["COMPILER_VERSION"]); major != "" {
		return family + "-" + major
	}
	return family
}

var (
	majorVersion = regexp.MustCompile(`^[1-9]\d{0,3}`)
	gccHeaders   = regexp.MustCompile(`^(.+)/lib(?:64)?/gcc/[^/]+/[^/]+/include$`)
)

// hiddenFlags stands in for what a wrapper such as mpicxx adds to the include path. The compiler's
// own headers are left out, since Clang cannot read them in place of its own.
func hiddenFlags(implicitDirs []string) []string {
	var flags []string
	for _, dir := range implicitDirs {
		if _, err := os.Stat(dir); err != nil {
			continue
		}
		if match := gccHeaders.FindStringSubmatch(dir); match != nil && match[1] != "/usr" {
			flags = append(flags, "--gcc-toolchain="+match[1])
		} else if !holdsStandardHeaders(dir) {
			flags = append(flags, "-isystem", dir)
		}
	}
	return flags
}

func holdsStandardHeaders(dir string) bool {
	if dir == "/usr/local/include" || filepath.Base(dir) == "cuda_wrappers" || strings.Contains(dir+"/", "/c++/") || filepath.Base(dir) == "include-fixed" {
		return true
	}
	return slices.ContainsFunc([]string{"stddef.h", "stdlib.h", "math.h", "limits.h", "cmath", "bits/types.h"}, func(name string) bool {
		return files.Exists(filepath.Join(dir, name))
	})
}
