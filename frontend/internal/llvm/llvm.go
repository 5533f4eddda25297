// Package llvm finds a clang and a libclang of one version, without running or loading either.
package llvm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Oldest is the first major version that works.
const Oldest = 15

// Install is one version of Clang.
type Install struct {
	Clang, Library string
	Major          int
	// Resources is the directory of Clang's own headers if that is outside its prefix, or else empty.
	Resources string
}

// Flags returns what Clang must be told to read the headers that were found for it.
func (i Install) Flags() []string {
	if i.Resources == "" {
		return nil
	}
	return []string{"-resource-dir=" + i.Resources}
}

// Environment is where to look.
type Environment struct {
	Path     string   // as in $PATH
	Prefixes []string // patterns for filepath.Glob
}

// ThisMachine returns the search path, and the places where package managers put LLVM.
func ThisMachine() Environment {
	env := Environment{Path: os.Getenv("PATH")}
	for _, variable := range []string{"CONDA_PREFIX", "HOMEBREW_PREFIX", "ROCM_PATH"} {
		if prefix := os.Getenv(variable); filepath.IsAbs(prefix) {
			env.Prefixes = append(env.Prefixes, prefix, prefix+"/opt/llvm*", prefix+"/llvm")
		}
	}
	env.Prefixes = append(env.Prefixes,
		"/usr/lib/llvm-*", "/usr/lib64/llvm*", "/usr/lib/llvm*", "/usr/lib/llvm/*", "/usr", "/usr/local", "/usr/local/llvm*",
		"/opt/llvm*", "/opt/rocm/llvm", "/opt/homebrew/opt/llvm*", "/usr/local/opt/llvm*", "/opt/local/libexec/llvm-*",
		"/home/linuxbrew/.linuxbrew/opt/llvm*", "/Library/Developer/CommandLineTools/usr")
	return env
}

// Newest returns the newest usable install, and among equals the first on the search path.
func (env Environment) Newest() (Install, error) {
	var best Install
	for _, prefix := range env.prefixes() {
		for _, install := range installsIn(prefix) {
			if install.Major > best.Major {
				best = install
			}
		}
	}
	if best.Major == 0 {
		return best, fmt.Errorf("found no clang with its libclang, of version %d or later", Oldest)
	}
	return best, nil
}

// Named returns the install that a prefix holds, or that a library belongs to.
func (env Environment) Named(path string) (Install, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return Install{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return Install{}, fmt.Errorf("cannot use the libclang that was named: %w", err)
	}
	if info.IsDir() {
		if installs := slices.Concat(installsIn(path), installsIn(filepath.Dir(path)), installsLinkedFrom(path)); len(installs) > 0 {
			return installs[0], nil
		}
		return Install{}, fmt.Errorf("%s holds no clang with its libclang, of version %d or later", path, Oldest)
	}
	// Distributions keep the library outside the prefix, with a link inside it.
	for _, prefix := range append([]string{filepath.Dir(filepath.Dir(path))}, env.prefixes()...) {
		for _, install := range installsIn(prefix) {
			if library, err := os.Stat(install.Library); err == nil && os.SameFile(library, info) {
				return install, nil
			}
		}
	}
	return Install{}, fmt.Errorf("%s is not a libclang of version %d or later with a clang of the same version beside it", path, Oldest)
}

func (env Environment) prefixes() []string {
	var prefixes []string
	add := func(prefix string) {
		if !slices.Contains(prefixes, prefix) {
			prefixes = append(prefixes, prefix)
		}
	}
	for _, dir := range filepath.SplitList(env.Path) {
		if !filepath.IsAbs(dir) { // it would name a directory of the repository under review
			continue
		}
		for _, prefix := range linkedPrefixes(dir) {
			add(prefix)
		}
		if filepath.Base(dir) == "bin" { // it may hold only clang-22 or the like
			add(filepath.Dir(dir))
		}
	}
	for _, pattern := range env.Prefixes {
		matches, _ := filepath.Glob(pattern)
		for _, prefix := range matches {
			add(prefix)
		}
	}
	return prefixes
}
