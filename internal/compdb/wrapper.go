package compdb

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"omplint/internal/files"
)

// maxWrappers bounds a chain such as h5pcc, which runs mpicc, which runs gcc.
const maxWrappers = 4

// wrapperIncludes returns the directories that a compiler wrapper adds to the include path, from
// reading it: HDF5's and MPICH's are shell scripts, and Open MPI's is a program with a data file.
func wrapperIncludes(compiler, dir string) (dirs []string) {
	for range maxWrappers {
		if strings.Contains(compiler, "/") {
			compiler = files.Abs(dir, compiler)
		}
		path, err := exec.LookPath(compiler)
		if err != nil {
			break
		}
		settings := readWrapper(path)
		if settings == nil {
			break
		}
		dirs = append(dirs, settings.includes()...)
		// The library may be built with one compiler and told to run another, but seldom with another wrapper.
		if compiler = settings["CCBASE"] + settings["CXXBASE"]; compiler == "" {
			break
		}
	}
	return dirs
}

// wrapperSettings holds the variables that a wrapper sets.
type wrapperSettings map[string]string

// readWrapper returns nil for a program that is no wrapper.
func readWrapper(path string) wrapperSettings {
	program := files.Real(path)
	prefix := filepath.Dir(filepath.Dir(program))
	settings := wrapperSettings{"prefix": prefix, "includedir": filepath.Join(prefix, "include")}
	if filepath.Base(program) == "opal_wrapper" {
		// Debian keeps each MPI's headers apart, and only the program knows where.
		if apart, _ := filepath.Glob(filepath.Join(prefix, "lib", "*", "openmpi", "include")); len(apart) == 1 {
			settings["includedir"] = apart[0]
		}
		text, _ := files.ReadText(filepath.Join(prefix, "share", "openmpi", filepath.Base(path)+"-wrapper-data.txt"), maxScriptSize)
		settings.read(text)
		return settings
	}
	text, _ := files.ReadText(program, maxScriptSize)
	if !bytes.HasPrefix(text, []byte("#!")) {
		return nil
	}
	settings.read(text)
	return settings
}

const maxScriptSize = 256 << 10

// assignment matches those that need no shell to evaluate.
var assignment = regexp.MustCompile("(?m)^(\\w+)=\"?([^\"'`(;\r\n]*)\"?[ \t]*$")

func (s wrapperSettings) read(text []byte) {
	for _, match := range assignment.FindAllSubmatch(text, -1) {
		if value := os.Expand(string(match[2]), func(name string) string { return s[name] }); len(value) <= maxPathList {
			s[string(match[1])] = value
		}
	}
}

// maxPathList keeps variables that quote each other from growing without end.
const maxPathList = 8 << 10

func (s wrapperSettings) includes() []string {
	dirs := []string{s["includedir"]}
	for _, name := range []string{"H5BLD_CPPFLAGS", "CPPFLAGSBASE", "final_cppflags", "preprocessor_flags"} {
		dirs = append(dirs, pathsOf(strings.Fields(s[name]), "/", "-I", "-isystem")...)
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}
