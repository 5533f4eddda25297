package survey

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/omp"
	"omplint/internal/ir"
)

// resemblesOmp reports whether a word is "omp" or "openmp" in another case, or "omp" with a typo.
func resemblesOmp(word string) bool {
	word = strings.ToLower(word)
	// The sentinels of OpenMP's extensions and of OmpSs are meant as they are.
	if word == "ompx" || word == "omx" || word == "oss" {
		return false
	}
	return word == "openmp" || resembles(word, "omp")
}

// resemblesTarget reports whether a word is "target" in another case or with a typo.
func resemblesTarget(word string) bool {
	return word != "target" && resembles(strings.ToLower(word), "target")
}

// resembles reports whether a word has the letters of another in any order, or is one edit away from it.
func resembles(word, other string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(other)))) || oneEditApart(word, other)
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

// cutOff returns the place where a directive's continuation goes wrong, if there is one. Extra is what follows its clauses.
func cutOff(piece align.Piece, file *lex.File, extra lex.Tokens, isClause func(lex.Tokens) bool) ir.Span {
	if piece.Span.Expanded || file == nil {
		return ir.Span{}
	}
	// A backslash too many makes the next line part of the directive, and compilers skip it.
	if extra.HasPrefix("#", "pragma") {
		return extra[:2].Span()
	}
	backslash, lines := file.ContinuedComment(piece.Span)
	for _, line := range lines {
		if isClause(lex.Split(line, ir.Span{})) {
			return backslash
		}
	}
	return ir.Span{}
}
