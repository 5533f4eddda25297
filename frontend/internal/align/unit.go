// Package align reads the output of "clang -E -dD -dI", and gives each token that comes from one of
// the user's files its true place there. The output keeps only lines, so this package repeats the
// macro expansion, with the definitions that the output lists, and checks its tokens against Clang's.
//
// Where all of them agree it also gives an Outline, with which it can preprocess the unit again
// after an edit, and Clang need not run.
package align

import (
	"errors"
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// MaxTokens bounds the user's tokens in a unit, and with that a worker's memory.
const MaxTokens = 3_000_000

// ErrTooManyTokens says that a unit passes MaxTokens.
var ErrTooManyTokens = errors.New("too many tokens")

// Unit is a preprocessed translation unit.
type Unit struct {
	Pieces []Piece
	// Files holds the user's files in the order in which they were first read.
	Files []*lex.File
	// UnifiedMemory says that a requires directive in a system header asks for it.
	UnifiedMemory bool

	final *state // the macros at the end of the unit
}

// PieceKind classifies a Piece.
type PieceKind uint8

// The kinds of piece.
const (
	Code   PieceKind = iota // the user's; has Tokens
	Pragma                  // the user's; has a Span, and the Tokens after the word "pragma"
	System                  // has Text, with no directives but a few pragmas, such as "pack"
)

// Piece is a part of the output.
type Piece struct {
	Kind   PieceKind
	Tokens lex.Tokens
	Span   ir.Span
	Text   string
}

// Opener returns the file at a path as Clang spells it, or nil for one that counts as a system
// header although Clang does not say so.
type Opener func(path string) (*lex.File, error)

// Run is all that one run of Clang's preprocessor tells. Its paths are as Clang spells them.
type Run struct {
	Unit
	Own, System []string // the user's files, and the system headers, that it read
	// Includes holds each #include that was obeyed, even if a guard then kept the file out.
	Includes []Include
	Outline  *Outline // nil if the run cannot be repeated without Clang
}

// Include is one #include directive.
type Include struct {
	From   string // empty for the command line
	Name   string
	Quoted bool
}

// source is one of the user's files, under one spelling of its path.
type source struct {
	spelt     string
	file      *lex.File
	stretches []stretch
	renumbers bool // it has #line directives
}

// addSource notes that the unit reads a file.
func (u *Unit) addSource(s *state, spelt string, file *lex.File) *source {
	if s.files[file.Path] == nil {
		s.files[file.Path] = file
		u.Files = append(u.Files, file)
	}
	src := &source{spelt: spelt, file: file, stretches: stretchesOf(file)}
	src.renumbers = slices.ContainsFunc(src.stretches, func(s stretch) bool {
		return len(s.directive) > 1 && (s.directive[1].Text == "line" || s.directive[1].Kind == lex.Number)
	})
	return src
}
