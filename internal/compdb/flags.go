package compdb

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/internal/files"
)

const (
	maxResponseSize  = 4 << 20
	maxResponseFiles = 64
)

// ExpandResponseFiles replaces each @FILE, and nvcc's --options-file FILE, by the arguments that the file holds.
func ExpandResponseFiles(args []string, dir string) ([]string, error) {
	var expanded []string
	for opened := 0; len(args) > 0; {
		args = withOptionsFileAsResponse(args)
		arg := args[0]
		args = args[1:]
		name, isResponse := strings.CutPrefix(arg, "@")
		if !isResponse {
			expanded = append(expanded, arg)
			continue
		}
		// CMake writes these during the build, and they only locate C++ modules.
		if strings.HasSuffix(name, ".modmap") {
			continue
		}
		if opened++; opened > maxResponseFiles {
			return nil, fmt.Errorf("more than %d response files: %s may name itself", maxResponseFiles, arg)
		}
		words, err := readWords(files.Abs(dir, name))
		if err != nil {
			return nil, fmt.Errorf("response file %s: %w", name, err)
		}
		args = append(words, args...)
	}
	return expanded, nil
}

// withOptionsFileAsResponse spells "--options-file a,b" as "@a @b", if args starts with that.
func withOptionsFileAsResponse(args []string) []string {
	name, list, isJoined := strings.Cut(args[0], "=")
	if name != "--options-file" && name != "-optf" || !isJoined && len(args) == 1 {
		return args
	}
	if args = args[1:]; !isJoined {
		list, args = args[0], args[1:]
	}
	var responses []string
	for file := range strings.SplitSeq(list, ",") {
		responses = append(responses, "@"+file)
	}
	return append(responses, args...)
}

func readWords(path string) ([]string, error) {
	text, err := files.ReadText(path, maxResponseSize)
	if err != nil {
		return nil, err
	}
	return shellquote.Split(strings.ReplaceAll(string(text), "\r\n", "\n"))
}

// pathFlags holds the flags that take a path, each with GCC's name for it. The long names are nvcc's.
var pathFlags = [][2]string{
	{"-I", "-I"}, {"--include-path", "-I"}, {"-iquote", "-iquote"}, {"-isystem", "-isystem"}, {"--system-include", "-isystem"},
	{"-idirafter", "-idirafter"}, {"-isysroot", "-isysroot"}, {"-include", "-include"}, {"--pre-include", "-include"}, {"-imacros", "-imacros"},
	{"--sysroot", "--sysroot"}, {"--gcc-toolchain", "--gcc-toolchain"}, {"--gcc-install-dir", "--gcc-install-dir"},
	{"--cuda-path", "--cuda-path"}, {"--rocm-path", "--rocm-path"}, {"--hip-path", "--hip-path"},
}

// pathFlag splits off the flag that starts args, if it takes a path. Its length is 1 or 2 arguments.
func pathFlag(args []string) (flag, path string, length int) {
	for _, names := range pathFlags {
		switch path, ok := strings.CutPrefix(args[0], names[0]); {
		case ok && path != "":
			return names[1], strings.TrimPrefix(path, "="), 1
		case ok && len(args) > 1:
			return names[1], args[1], 2
		}
	}
	return "", "", 0
}

// listedPaths splits a list such as nvcc takes, unless the commas are part of one name.
func listedPaths(list, dir string) []string {
	if strings.Contains(list, ",") {
		if _, err := os.Stat(files.Abs(dir, list)); err != nil {
			return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
		}
	}
	return []string{list}
}

// Anchor makes the paths in flags absolute, so that they can join a command of another directory.
// A list of paths becomes a flag for each.
func Anchor(flags []string, dir string) (anchored []string) {
	for len(flags) > 0 {
		flag, list, length := pathFlag(flags)
		if list == "" {
			anchored, flags = append(anchored, flags[0]), flags[1:]
			continue
		}
		for _, path := range listedPaths(list, dir) {
			// A forced include that is not here is looked for along the include path.
			if searched := flag == "-include" || flag == "-imacros"; !searched || files.Exists(files.Abs(dir, path)) {
				path = files.Abs(dir, path)
			}
			anchored = append(append(anchored, flags[:length-1]...), strings.TrimSuffix(flags[length-1], list)+path)
		}
		flags = flags[length:]
	}
	return anchored
}

// IncludeDirs returns the directories in which flags have the user's own headers looked for.
func IncludeDirs(flags []string, dir string) []string { return dirsOf(flags, dir, "-I", "-iquote") }

// SystemDirs returns the directories whose headers the flags call system headers.
func SystemDirs(flags []string, dir string) []string {
	return dirsOf(flags, dir, "-isystem", "-idirafter")
}

func dirsOf(flags []string, dir string, wanted ...string) []string {
	dirs := pathsOf(flags, dir, wanted...)
	for i := range dirs {
		dirs[i] = files.Abs(dir, dirs[i])
	}
	return dirs
}

// ForcedIncludes returns the headers that flags put before every source, as they are spelt.
func ForcedIncludes(flags []string, dir string) []string {
	return pathsOf(flags, dir, "-include", "-imacros")
}

func pathsOf(flags []string, dir string, wanted ...string) []string {
	var paths []string
	for i := range flags {
		if flag, list, _ := pathFlag(flags[i:]); slices.Contains(wanted, flag) {
			paths = append(paths, listedPaths(list, dir)...)
		}
	}
	return paths
}
