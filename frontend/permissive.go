package frontend

import (
	"slices"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/marked"
	"omplint/frontend/internal/permit"
	"omplint/internal/ir"
)

// maxRetries bounds the parses for -fpermissive. Clang names one argument of a call at a time.
const maxRetries = 12

// lenientFlags has Clang accept an extra qualification, a missing "typename", a name from a dependent
// base, a jump past an initialisation, and a pointer that is cast to a smaller integer. The version
// is one from which char16_t is a keyword.
var lenientFlags = []string{"-fms-compatibility", "-fms-compatibility-version=19.30"}

// rejected handles a fault that Clang found in the pieces. Under -fpermissive it tries again with casts or
// lenient flags, and otherwise it returns the error.
func (t *translation) rejected(pieces []align.Piece, pruned bool, src *marked.Source, fault *clang.Diagnostic) (*ir.Unit, error) {
	failure, set := syntaxFailure(t.Job.File, src, fault), &t.Job.Flags
	if set.Permissive {
		failure.Remedy = "omplint accepts only part of what -fpermissive does: correct the code, so that g++ accepts it without that flag"
	}
	failure = t.blameModules(t.blameToolkit(failure), lineAround(src.Text, fault.Offset))
	if !set.Permissive || t.retries == maxRetries {
		return nil, failure
	}
	defer func(retries int, dialect []string) { t.retries, set.Dialect = retries, dialect }(t.retries, set.Dialect)
	t.retries++
	if converted := permit.Casts(t.Job.File, pieces, fault); converted != nil {
		return t.lower(converted, pruned)
	}
	if slices.Contains(set.Dialect, lenientFlags[0]) {
		return nil, failure
	}
	set.Dialect = slices.Concat(set.Dialect, lenientFlags)
	return t.lower(pieces, pruned)
}
