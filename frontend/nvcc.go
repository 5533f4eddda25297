package frontend

import (
	"errors"
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// joinChevrons makes <<<...>>> of << <...>> >, which some formatters write and nvcc accepts.
func joinChevrons(pieces []align.Piece) []align.Piece {
	pieces = slices.Clone(pieces)
	for p, piece := range pieces {
		tokens, isOpen, isCopy := piece.Tokens, false, false // the tokens may be a lexed file's own
		for i := 1; i < len(tokens); i++ {
			switch before, text := tokens[i-1].Text, tokens[i].Text; {
			case before == "<<" && text == "<" && (i < 2 || tokens[i-2].Text != "operator"):
				isOpen = true
			case isOpen && before == ">>" && text == ">" && tokens.At(i+1) == "(":
				isOpen = false
			default:
				continue
			}
			if tokens[i].Spaced || tokens[i].First {
				if !isCopy {
					tokens, isCopy = slices.Clone(tokens), true
				}
				tokens[i].Spaced, tokens[i].First, pieces[p].Tokens = false, false, tokens
			}
		}
	}
	return pieces
}

// A guise says whether a CUDA file sees nvcc's macros, such as __NVCC__. With them, libraries use features
// that only nvcc has. So they are defined only if the user's own files mention them, and dropped if the parse fails.
type guise uint8

const (
	asClang guise = iota
	asNVCC
	asClangAfterAll
)

func (t *translation) translateInEitherGuise() (*response, error) {
	answer, first := t.translate()
	if t.guise != asNVCC || first == nil {
		return answer, first
	}
	t.guise = asClangAfterAll
	answer, err := t.translate()
	// A fault in the user's own text is best shown as their compiler would meet it.
	if failure, ok := errors.AsType[*Error](first); err != nil && ok && failure.Span.IsValid() {
		return nil, first
	}
	return answer, err
}

// wantsNVCC reports whether a run of the preprocessor should be repeated with nvcc's own macros.
func (t *translation) wantsNVCC(unit *align.Unit) bool {
	set := t.Job.Flags
	if t.guise != asClang || set.Build.Dialect != ir.CUDA || set.Toolkits.ByClang || set.Defines("__NVCC__") {
		return false
	}
	asks := func(t lex.Token) bool { return t.Text == "__NVCC__" || strings.HasPrefix(t.Text, "__CUDACC_VER_") }
	return slices.ContainsFunc(unit.Files, func(file *lex.File) bool { return slices.ContainsFunc(file.Tokens, asks) })
}
