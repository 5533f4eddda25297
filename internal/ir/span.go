package ir

import (
	"cmp"
	"fmt"
)

// Span is a stretch of the user's own text. What a macro produced has the span of the argument
// that supplied it or else of the macro's use. Lines and columns count from 1, columns count
// bytes (a byte order mark does not count), and the end is exclusive.
type Span struct {
	File            string // absolute and clean
	Line, Col       int32
	EndLine, EndCol int32
	// Expanded says that the text here is not what was compiled, so it must not be edited.
	Expanded bool
}

// IsValid reports whether s names a place.
func (s Span) IsValid() bool { return s.Line > 0 }

func (s Span) String() string { return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Col) }

// Compare orders spans by file, then by start, then by end.
func (s Span) Compare(t Span) int {
	return cmp.Or(
		cmp.Compare(s.File, t.File),
		cmp.Compare(s.Line, t.Line), cmp.Compare(s.Col, t.Col),
		cmp.Compare(s.EndLine, t.EndLine), cmp.Compare(s.EndCol, t.EndCol),
	)
}
