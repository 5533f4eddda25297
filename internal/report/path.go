package report

import (
	"fmt"
	"path/filepath"

	"omplint/internal/ir"
)

// repositoryPath is the path by which a repository at root knows a file: relative, with slashes,
// and with links resolved. A file outside root keeps its absolute path.
func repositoryPath(root, file string) string {
	if relative, ok := below(resolved(root), resolved(file)); ok {
		return relative
	}
	if relative, ok := below(root, file); ok {
		return relative
	}
	return filepath.ToSlash(file)
}

func below(dir, file string) (string, bool) {
	relative, err := filepath.Rel(dir, file)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (r *Report) fileAndLine(span ir.Span) string {
	return fmt.Sprintf("%s:%d", repositoryPath(r.Root, span.File), span.Line)
}
