// Package owner tells the user's headers from other people's, among those that Clang counts as
// system headers. Builds hand out that status to silence warnings, and a header passes it on to all
// that it includes, so it says little about whose code a header is.
package owner

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"omplint/internal/files"
)

// Project is the tree that a source file belongs to. It remembers what it has seen of directories,
// so it should serve one run of the preprocessor.
type Project struct {
	top, sourceDir string          // without links
	owned          map[string]bool // by directory, as it is spelt
}

// NewProject takes absolute paths. A project with an empty top owns nothing.
func NewProject(top, source string) *Project {
	if top == "" {
		return &Project{}
	}
	return &Project{top: files.Real(top), sourceDir: files.Real(filepath.Dir(source)), owned: map[string]bool{}}
}

// Owns reports whether a header lies in the project, and not in a part that is someone else's.
func (p *Project) Owns(header string) bool {
	if p.top == "" {
		return false
	}
	if info, err := os.Lstat(header); err == nil && info.Mode()&os.ModeSymlink != 0 {
		header = files.Real(header)
	}
	dir, _ := filepath.Split(header) // not cleaned: ".." may follow a link
	owned, known := p.owned[dir]
	if !known {
		owned = p.ownsDirectory(files.Real(dir))
		p.owned[dir] = owned
	}
	return owned
}

func (p *Project) ownsDirectory(dir string) bool {
	if _, inside := files.Below(p.top, dir); !inside {
		return false
	}
	for at := range files.Ancestors(dir) {
		// A directory that also holds the source file is the user's, even if it is called vendor.
		if _, holdsSource := files.Below(at, p.sourceDir); holdsSource || at == p.top {
			_, isInstalled := files.Below(filepath.Join(at, "include"), dir)
			return !isInstalled || !isSharedPrefix(at)
		}
		if isForeign(at) {
			break
		}
	}
	return false
}

// isSharedPrefix reports whether dir is one in which people both keep sources and install libraries.
func isSharedPrefix(dir string) bool {
	home, _ := os.UserHomeDir()
	return dir == "/usr" || dir == "/usr/local" || dir == files.Real(home) && isInstallPrefix(dir)
}

var (
	// foreignName matches hidden directories, and the usual names of those for other people's code.
	// CMake's ExternalProject calls its own NAME-prefix.
	foreignName = regexp.MustCompile(`(?i)^(\..*|_?(third|3rd)[-_]?part(y|ies).*|_?extern(als?([-_].*)?)?|ext|_?vendor(ed|s)?|` +
		`_?deps|dependencies|subprojects|submodules|contrib|tpls?|.*-prefix|node_modules|(site|dist)-packages|vcpkg(_installed)?)$`)
	// systemDirectories are in a project whose top is the root of a container.
	systemDirectories = []string{"/usr", "/opt", "/nix"}
	// packageMarks stand at the top of a submodule, of an environment of conda or Python, of what Spack
	// has installed, and of a copy of another project.
	packageMarks = regexp.MustCompile(`^(\.git|conda-meta|pyvenv\.cfg|\.spack|(LICEN[CS]E|COPYING).*)$`)
	buildFile    = regexp.MustCompile(`^(CMakeLists\.txt|CMakeCache\.txt|meson\.build|build\.ninja|(GNUm|[Mm])akefile.*)$`)
	libraryEntry = regexp.MustCompile(`^(cmake|pkgconfig|lib.*\.(a|dylib|so[.\d]*))$`)
)

func isForeign(dir string) bool {
	return foreignName.MatchString(filepath.Base(dir)) || slices.Contains(systemDirectories, dir) ||
		holds(dir, packageMarks) || isInstallPrefix(dir)
}

// isInstallPrefix reports whether dir has headers and libraries, and nothing to build them with.
func isInstallPrefix(dir string) bool {
	if info, err := os.Stat(filepath.Join(dir, "include")); err != nil || !info.IsDir() || holds(dir, buildFile) {
		return false
	}
	return slices.ContainsFunc([]string{"lib", "lib64", "share"}, func(sub string) bool { return holds(filepath.Join(dir, sub), libraryEntry) })
}

func holds(dir string, name *regexp.Regexp) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return name.MatchString(entry.Name()) })
}
