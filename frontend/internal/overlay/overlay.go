// Package overlay puts unsaved text in the place of files, however their paths are spelt.
package overlay

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Files is the unsaved files. The zero value has none.
type Files []file

type file struct {
	path string // with links resolved
	text []byte
	disk fs.FileInfo // nil if the file is not on disk
}

// New takes the unsaved text by absolute path.
func New(texts map[string][]byte) Files {
	var files Files
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		disk, _ := os.Stat(path)
		files = append(files, file{resolve(path), texts[path], disk})
	}
	return files
}

// resolve follows the links in as much of a path as exists.
func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	dir, name := filepath.Split(strings.TrimSuffix(path, "/"))
	if dir == "" {
		return path
	}
	return filepath.Join(resolve(dir), name)
}

// Lookup returns the unsaved text for a path. Disk is what os.Stat gives for it, or nil.
func (files Files) Lookup(path string, disk fs.FileInfo) ([]byte, bool) {
	for _, f := range files {
		if f.isAt(path, disk) {
			return f.text, true
		}
	}
	return nil, false
}

func (f file) isAt(path string, disk fs.FileInfo) bool {
	return disk != nil && f.disk != nil && os.SameFile(disk, f.disk) ||
		disk == nil && f.disk == nil && filepath.Base(path) == filepath.Base(f.path) && resolve(path) == f.path
}

// With returns the files with a text for one more, or with another text for one of them.
func (files Files) With(path string, text []byte) Files {
	disk, _ := os.Stat(path)
	others := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return f.isAt(path, disk) })
	return append(others, file{resolve(path), text, disk})
}

// AddsFile reports whether a file of this base name exists only in the overlay.
func (files Files) AddsFile(name string) bool {
	return slices.ContainsFunc(files, func(f file) bool { return f.disk == nil && filepath.Base(f.path) == name })
}

type virtualFile struct {
	Type     string `json:"type"`
	Name     string `json:"name"`
	Contents string `json:"external-contents"`
}

// ClangFlags writes the files into scratch, and returns the flags with which Clang reads them there.
// Clang knows a file on disk by its inode, but a new one only by its name, so the new ones are also
// named through the links in the path of source.
func (files Files) ClangFlags(scratch, source string) ([]string, error) {
	var flags []string
	var virtual []virtualFile
	for i, f := range files {
		stand := filepath.Join(scratch, "unsaved"+strconv.Itoa(i))
		if err := os.WriteFile(stand, f.text, 0o600); err != nil {
			return nil, err
		}
		names := spellings(f.path, source)
		// Clang 15 goes on to call the file by this name, however it is included.
		if name := names[0]; f.disk != nil && !strings.Contains(name, ";") {
			flags = append(flags, "-Xclang", "-remap-file", "-Xclang", name+";"+stand)
			continue
		}
		for _, name := range names {
			virtual = append(virtual, virtualFile{"file", name, stand})
		}
	}
	if virtual == nil {
		return flags, nil
	}
	description, err := json.Marshal(struct {
		Version       int           `json:"version"`
		ExternalNames bool          `json:"use-external-names"`
		Roots         []virtualFile `json:"roots"`
	}{Roots: virtual})
	if err != nil {
		return nil, err
	}
	path := filepath.Join(scratch, "unsaved.json")
	return append(flags, "-ivfsoverlay", path), os.WriteFile(path, description, 0o600)
}

// spellings returns the names of a file, first the one that is most like that of source.
func spellings(path, source string) []string {
	var names []string
	for dir := filepath.Dir(source); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if rest, inside := strings.CutPrefix(path, resolve(dir)+"/"); inside && !slices.Contains(names, dir+"/"+rest) {
			names = append(names, dir+"/"+rest)
		}
	}
	if !slices.Contains(names, path) {
		names = append(names, path)
	}
	return names
}
