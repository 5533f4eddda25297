package llvm

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// resources is a directory of Clang's own headers. Its name tells its version.
type resources struct {
	dir   string
	major int
}

// resourcesAt reports whether dir is such a directory, of a version that works.
func resourcesAt(dir string) (resources, bool) {
	major := versionIn(dir)
	return resources{dir, major}, major >= Oldest && firstFile(dir, "include/stddef.h") != ""
}

func resourcesIn(prefix string) (found []resources) {
	for _, lib := range []string{"lib", "lib64"} {
		entries, _ := os.ReadDir(filepath.Join(prefix, lib, "clang"))
		for _, entry := range entries {
			if r, ok := resourcesAt(filepath.Join(prefix, lib, "clang", entry.Name())); ok {
				found = append(found, r)
			}
		}
	}
	return found
}

// resourcesAbove serves Fedora's /usr/lib64/llvm18 and Gentoo's /usr/lib/llvm/18, whose headers are
// in /usr/lib/clang/18, among those of other versions.
func resourcesAbove(prefix string) (found []resources) {
	const levels = 3
	above := prefix
	for range levels {
		above = filepath.Dir(above)
		found = append(found, resourcesIn(above)...)
	}
	return slices.DeleteFunc(found, func(r resources) bool {
		version := strconv.Itoa(r.major)
		return versionIn(prefix) != r.major && firstFile(prefix, "bin/clang-"+version) == "" && versionedLibrary(prefix, version) == ""
	})
}

// versionIn returns the major version in a name such as clang-18 or llvm18.1, or 0.
func versionIn(path string) int {
	version, _, _ := strings.Cut(strings.TrimLeftFunc(filepath.Base(path), func(r rune) bool { return !unicode.IsDigit(r) }), ".")
	major, _ := strconv.Atoi(version)
	return major
}

// installsIn returns a prefix's installs, the newest first.
func installsIn(prefix string) (installs []Install) {
	home, err := filepath.EvalSymlinks(prefix)
	if err != nil {
		return nil
	}
	own := resourcesIn(prefix)
	for i, r := range append(own, resourcesAbove(home)...) {
		version := strconv.Itoa(r.major)
		install := Install{Major: r.major, Clang: firstFile(prefix, "bin/clang-"+version, "bin/clang"), Library: libraryIn(prefix, version)}
		if i >= len(own) {
			install.Resources = r.dir
		}
		// /usr has the headers of every version that is installed, whichever "clang" is there.
		clang, err := filepath.EvalSymlinks(install.Clang)
		if err == nil && install.Library != "" && prefixOf(clang) == home && slices.Contains([]int{0, r.major}, versionIn(clang)) {
			installs = append(installs, install)
		}
	}
	if install, ok := nixWrapper(prefix); ok {
		installs = append(installs, install)
	}
	slices.SortStableFunc(installs, func(a, b Install) int { return b.Major - a.Major })
	return installs
}

// installsLinkedFrom serves a prefix that holds only links, as that of Fedora's default version does.
func installsLinkedFrom(prefix string) []Install {
	clang, err := filepath.EvalSymlinks(filepath.Join(prefix, "bin/clang"))
	if err != nil {
		return nil
	}
	return installsIn(prefixOf(clang))
}

// nixWrapper reads a prefix of Nix, whose clang is a script. A link there leads to the headers,
// which share a prefix of their own with the library.
func nixWrapper(prefix string) (Install, bool) {
	headers, err := filepath.EvalSymlinks(filepath.Join(prefix, "resource-root/include"))
	if err != nil {
		return Install{}, false
	}
	r, ok := resourcesAt(filepath.Dir(headers))
	install := Install{Major: r.major, Clang: firstFile(prefix, "bin/clang"), Library: libraryIn(filepath.Join(r.dir, "../../.."), strconv.Itoa(r.major))}
	return install, ok && install.Clang != "" && install.Library != ""
}

// linkedPrefixes returns where a directory's clang really is, and where its clang-18 and the like are.
func linkedPrefixes(bin string) (prefixes []string) {
	names := []string{"clang"}
	for _, r := range resourcesIn(filepath.Dir(bin)) {
		names = append(names, "clang-"+strconv.Itoa(r.major))
	}
	for _, name := range names {
		if clang, err := filepath.EvalSymlinks(filepath.Join(bin, name)); err == nil {
			prefixes = append(prefixes, prefixOf(clang))
		}
	}
	return prefixes
}

func prefixOf(program string) string { return filepath.Dir(filepath.Dir(program)) }

// libraryIn knows that conda-forge calls every version's library 13, after its interface.
func libraryIn(prefix, version string) string {
	return cmp.Or(versionedLibrary(prefix, version),
		firstLibrary(prefix, "libclang.so.13", "libclang.13.dylib", "libclang.so", "libclang.so.1", "libclang.dylib"))
}

func versionedLibrary(prefix, version string) string {
	return firstLibrary(prefix, "libclang-"+version+".so.1", "libclang.so."+version, "libclang.so."+version+".1", "libclang.so."+version+".0")
}

// firstLibrary prefers lib64, since beside it lib holds the libraries for 32 bits.
func firstLibrary(prefix string, names ...string) string {
	return cmp.Or(firstFile(filepath.Join(prefix, "lib64"), names...), firstFile(filepath.Join(prefix, "lib"), names...))
}

func firstFile(dir string, names ...string) string {
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && !info.IsDir() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}
