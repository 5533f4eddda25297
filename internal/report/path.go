package report

import (
	"fmt"
	"path/filepath"

	"omplint/internal/files"
	"omplint/internal/ir"
)

// repositoryPath is the path by which a repository at root knows a file: relative, with slashes,
// and with links resolved. A file outside root keeps its absolute path.
func repositoryPath(root, file string) string {
	if relative, ok := files.Below(files.Real(root), files.Real(file)); ok {
		return filepath.ToSlash(relative)
	}
	if relative, ok := files.Below(root, file); ok {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(file)
}

func (r *Report) fileAndLine(span ir.Span) string {
	return fmt.Sprintf("%s:%d", repositoryPath(r.Root, span.File), span.Line)
}
