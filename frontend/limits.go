package frontend

import (
	"fmt"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// maxNesting is the deepest that brackets may nest. Much deeper ones overflow Clang's stack.
const maxNesting = 256

// maxPreprocessed is the limit on the preprocessor's output, system headers included, in bytes.
func maxPreprocessed(maxFileSize int64) int64 { return maxFileSize + DefaultMaxFileSize }

func tooLarge(file, what string, limit int64) *Error {
	size := fmt.Sprintf("%d bytes", limit)
	if limit%(1<<20) == 0 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	return &Error{
		Kind: TooLarge, File: file, Cause: what + " is larger than the limit of " + size,
		Remedy: "raise file-size under [limits] in .omplint.toml, or exclude the file there",
	}
}

func pastFixedLimit(file string, at ir.Span, cause string) *Error {
	return &Error{Kind: TooLarge, File: file, Span: at, Cause: cause, Remedy: "split the code up, or exclude the file in .omplint.toml"}
}

func tooManyTokens(file string) *Error {
	return pastFixedLimit(file, ir.Span{}, fmt.Sprintf("the code has more than the limit of %d tokens outside system headers", align.MaxTokens))
}

func checkNesting(file string, pieces []align.Piece) error {
	depth := 0
	for _, piece := range pieces {
		for i := range piece.Tokens {
			if depth += lex.Nesting(piece.Tokens[i].Text); depth > maxNesting {
				return pastFixedLimit(file, piece.Tokens[i].Span, fmt.Sprintf("brackets nest deeper than the limit of %d", maxNesting))
			}
		}
	}
	return nil
}
