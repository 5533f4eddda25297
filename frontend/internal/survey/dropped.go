package survey

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/omp"
	"omplint/internal/ir"
)

// resemblesOmp reports whether a word is "omp" or "openmp" in another case, or "omp" with a slip.
func resemblesOmp(word string) bool {
	word = strings.ToLower(word)
	// The sentinels of OpenMP's extensions and of OmpSs are meant as they are.
	if word == "ompx" || word == "omx" || word == "oss" {
		return false
	}
	letters := []byte(word)
	slices.Sort(letters)
	return word == "openmp" || string(letters) == "mop" || oneEditApart(word, "omp")
}

// resemblesTarget reports whether a word is "target" in another case or with a slip.
func resemblesTarget(word string) bool {
	letters := []byte(strings.ToLower(word))
	slices.Sort(letters)
	return word != "target" && (string(letters) == "aegrtt" || oneEditApart(word, "target"))
}

func oneEditApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1
}

// lacksOmp leaves alone the pragmas of the same names that compilers have of their own, such as
// "unroll", "simd" and "target(avx2)".
func lacksOmp(tokens lex.Tokens) bool {
	d, err := omp.Parse(tokens)
	if err != nil || d.Name == "target" && (d.Argument != nil || len(d.Extra) > 0) {
		return false
	}
	return omp.IsOffload(tokens) || len(d.Constructs) > 1 || d.Name == "teams" || d.Name == "taskwait"
}

// cutOff returns the place where a directive's continuation goes wrong, if there is one.
func cutOff(piece align.Piece, file *lex.File) ir.Span {
	if piece.Span.Expanded || file == nil {
		return ir.Span{}
	}
	// A backslash too many makes the next line part of the directive, and compilers skip it.
	if d, err := omp.Parse(piece.Tokens[1:]); err == nil && d.Extra.HasPrefix("#", "pragma") {
		return d.Extra[:2].Span()
	}
	backslash, lines := file.Swallowed(piece.Span)
	for _, line := range lines {
		if omp.IsClause(lex.Split(line, ir.Span{})) {
			return backslash
		}
	}
	return ir.Span{}
}
