package compdb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"omplint/internal/files"
)

const (
	maxResponseSize  = 4 << 20
	maxResponseFiles = 64
)

// ExpandResponseFiles replaces each @FILE by the arguments that the file holds.
func ExpandResponseFiles(args []string, dir string) ([]string, error) {
	var expanded []string
	for opened := 0; len(args) > 0; {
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

func readWords(path string) ([]string, error) {
	text, err := files.ReadText(path, maxResponseSize)
	if err != nil {
		return nil, err
	}
	return shellquote.Split(strings.ReplaceAll(string(text), "\r\n", "\n"))
}

// pathFlag splits off the flag that starts args, if it takes a path. Its length is 1 or 2 arguments.
func pathFlag(args []string) (flag, path string, length int) {
	for _, flag := range []string{
		"-I", "-iquote", "-isystem", "-idirafter", "-isysroot", "-include", "-imacros",
		"--sysroot=", "--sysroot", "--gcc-toolchain=", "--gcc-install-dir=",
	} {
		switch path, ok := strings.CutPrefix(args[0], flag); {
		case ok && path != "":
			return flag, path, 1
		case ok && len(args) > 1:
			return flag, args[1], 2
		}
	}
	return "", "", 0
}

// Anchor makes the paths in flags absolute, so that they can join a command of another directory.
func Anchor(flags []string, dir string) []string {
	anchored := slices.Clone(flags)
	for i := 0; i < len(flags); i++ {
		flag, path, length := pathFlag(flags[i:])
		if length == 0 {
			continue
		}
		i += length - 1
		// A forced include that is not here is looked for along the include path.
		if searched := flag == "-include" || flag == "-imacros"; !searched || files.Exists(files.Abs(dir, path)) {
			anchored[i] = strings.TrimSuffix(flags[i], path) + files.Abs(dir, path)
		}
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
	dirs := pathsOf(flags, wanted...)
	for i := range dirs {
		dirs[i] = files.Abs(dir, dirs[i])
	}
	return dirs
}

// ForcedIncludes returns the headers that flags put before every source, as they are spelt.
func ForcedIncludes(flags []string) []string { return pathsOf(flags, "-include", "-imacros") }

func pathsOf(flags []string, wanted ...string) []string {
	var paths []string
	for i := range flags {
		if flag, path, _ := pathFlag(flags[i:]); slices.Contains(wanted, flag) {
			paths = append(paths, path)
		}
	}
	return paths
}
