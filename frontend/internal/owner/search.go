package owner

import (
	"path/filepath"

	"omplint/internal/files"
)

// SearchPath says of each directory that is searched for headers whether it is one of system headers.
type SearchPath map[string]bool

// NewSearchPath takes all the directories, and those among them that hold no system headers.
func NewSearchPath(all, plain []string) SearchPath {
	s := SearchPath{}
	for _, dir := range all {
		s[filepath.Clean(dir)] = true
	}
	for _, dir := range plain {
		s[filepath.Clean(dir)] = false
	}
	return s
}

// IsSystem reports whether a header would be a system header whoever included it.
func (s SearchPath) IsSystem(header string) bool {
	for dir := range files.Ancestors(filepath.Dir(header)) {
		if isSystem, searched := s[dir]; searched {
			return isSystem
		}
	}
	return false
}
