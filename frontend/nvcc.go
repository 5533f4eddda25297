package frontend

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// A guise says whether a CUDA file is told that nvcc reads it. Libraries then use what only nvcc has,
// so that is tried only where the user's own files ask, and given up if it fails.
type guise uint8

const (
	asClang guise = iota
	asNVCC
	asClangAfterAll
)

// wantsNVCC reports whether a run of the preprocessor should be repeated with nvcc's own macros.
func (t *translation) wantsNVCC(unit *align.Unit) bool {
	set := t.Job.Flags
	if t.guise != asClang || set.Build.Dialect != ir.CUDA || set.Toolkits.ByClang || set.Defines("__NVCC__") {
		return false
	}
	asks := func(t lex.Token) bool { return t.Text == "__NVCC__" || strings.HasPrefix(t.Text, "__CUDACC_VER_") }
	return slices.ContainsFunc(unit.Files, func(file *lex.File) bool { return slices.ContainsFunc(file.Tokens, asks) })
}
