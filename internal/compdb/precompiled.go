package compdb

import (
	"path/filepath"
	"slices"
	"strings"

	"omplint/internal/files"
)

// findPrecompiled returns the header from which each precompiled header is made. CMake's entries
// for them compile an empty source, and force a header that the other commands name too.
func (db *Database) findPrecompiled() map[string]string {
	headers := map[string]string{}
	for _, e := range db.Entries {
		if extension := filepath.Ext(e.output); (extension == ".gch" || extension == ".pch") && !strings.HasPrefix(filepath.Base(e.File), "cmake_pch.") {
			headers[e.output] = e.File
		}
	}
	return headers
}

// withHeadersForPrecompiled forces the header itself where flags force its precompiled form, which
// Meson keeps in another directory. It is "-include-pch DIR/NAME.pch" for Clang, and for GCC
// "-include NAME" with NAME.gch on the include path.
func (db *Database) withHeadersForPrecompiled(args []string, dir string) []string {
	headers := db.precompiled()
	if len(headers) == 0 {
		return args
	}
	args = slices.Clone(args)
	for i := 1; i < len(args); i++ {
		option := i - 1
		if option > 0 && args[option] == "-Xclang" {
			option--
		}
		var candidates []string
		switch args[option] {
		case "-include-pch":
			candidates = []string{files.Abs(dir, args[i])}
		case "-include":
			for _, searched := range append([]string{dir}, IncludeDirs(args, dir)...) {
				candidates = append(candidates, files.Abs(searched, args[i])+".gch", files.Abs(searched, args[i])+".pch")
			}
		}
		if at := slices.IndexFunc(candidates, func(path string) bool { return headers[path] != "" }); at >= 0 {
			args[option], args[i] = "-include", headers[candidates[at]]
		}
	}
	return args
}
