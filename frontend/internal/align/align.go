// Package align reads the output of "clang -E -dD -dI", and gives each token that comes from one of
// the user's files its true place there. The output keeps only lines, so this package repeats the
// macro expansion, with the definitions that the output lists, to learn the columns.
package align

import (
	"strconv"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Unit is a preprocessed translation unit.
type Unit struct {
	Pieces []Piece
	// Files holds the user's files in the order in which they were first read.
	Files []*lex.File
	// Read holds the path, as Clang spells it, of each file that was read, system headers too.
	Read []string
	// Includes holds each #include that was obeyed, even if a guard then kept the file out.
	Includes []Include
	// UnifiedMemory says that a requires directive in a system header asks for it.
	UnifiedMemory bool
}

// Include is one #include directive.
type Include struct {
	From   string // as in Unit.Read; empty for the command line
	Name   string
	Quoted bool
}

// PieceKind classifies a Piece.
type PieceKind uint8

// The kinds of piece.
const (
	Code   PieceKind = iota // the user's; has Tokens
	Pragma                  // the user's; has a Span, and the Tokens after the word "pragma"
	System                  // has Text, with no directives but "#pragma pack"
)

// Piece is a stretch of the output.
type Piece struct {
	Kind   PieceKind
	Tokens lex.Tokens
	Span   ir.Span
	Text   string
}

// Opener returns the file at a path as Clang spells it, or nil for one that counts as a system
// header although Clang does not say so.
type Opener func(path string) (*lex.File, error)

type reader struct {
	unit   Unit
	open   Opener
	macros macros
	files  map[string]*lex.File // by File.Path
	seen   map[string]bool      // what Unit.Read holds
	stack  []inclusion
	line   int32
	code   lex.Tokens // the user's tokens; those from codeAt on are in no Piece yet
	codeAt int
	system systemText
}

type inclusion struct {
	path       string
	cursor     *cursor // nil in a system header
	renumbered bool    // the file has #line directives
}

// Read splits the output into pieces. It fails only if open does.
func Read(output string, open Opener) (*Unit, error) {
	r := &reader{open: open, macros: builtinMacros(), files: map[string]*lex.File{}, seen: map[string]bool{}}
	for len(output) > 0 {
		if output[0] != '#' {
			output = output[r.readCode(output):]
			continue
		}
		var directive string
		directive, output, _ = strings.Cut(output, "\n")
		if err := r.readDirective(directive); err != nil {
			return nil, err
		}
	}
	r.endCode()
	r.endSystem()
	r.unit.UnifiedMemory = r.system.unifiedMemory
	return &r.unit, nil
}

func (r *reader) current() inclusion {
	if len(r.stack) == 0 {
		return inclusion{}
	}
	return r.stack[len(r.stack)-1]
}

func (r *reader) endSystem() {
	if text := r.system.take(); text != "" {
		r.unit.Pieces = append(r.unit.Pieces, Piece{Kind: System, Text: text})
	}
}

func (r *reader) endCode() {
	if end := len(r.code); end > r.codeAt {
		r.unit.Pieces = append(r.unit.Pieces, Piece{Kind: Code, Tokens: r.code[r.codeAt:end:end]})
		r.codeAt = end
	}
}

// readCode reads up to the next directive, and returns its offset.
func (r *reader) readCode(output string) int {
	c := r.current().cursor
	if c == nil {
		end := len(output)
		if i := strings.Index(output, "\n#"); i >= 0 {
			end = i + 1
		}
		if text := strings.TrimSpace(output[:end]); text != "" {
			r.endCode()
			r.system.addCode(text)
		}
		return end
	}
	counted := 0
	for s := (lex.Scanner{Text: output}); s.Next(); {
		if s.First {
			r.line += int32(strings.Count(output[counted:s.Begin], "\n"))
			counted = s.Begin
			if s.Begin > 0 && strings.HasPrefix(output[s.Begin-1:], "\n#") {
				return s.Begin
			}
		}
		r.endSystem()
		token := s.Token()
		token.Span = c.place(token, r.line)
		r.code = append(r.code, token)
	}
	return len(output)
}

func (r *reader) readDirective(directive string) error {
	name, rest, _ := strings.Cut(directive[1:], " ")
	switch name {
	case "":
		return r.readLineMarker(rest)
	case "define":
		r.macros.define(rest)
	case "undef":
		delete(r.macros, rest)
	case "include", "include_next", "import", "__include_macros":
		if end := strings.LastIndex(rest, " /* clang -E"); end > 2 {
			r.unit.Includes = append(r.unit.Includes, Include{r.current().path, rest[1 : end-1], rest[0] == '"'})
		}
	case "pragma":
		r.endCode()
		if c := r.current().cursor; c != nil {
			r.endSystem()
			tokens := lex.Split(rest, ir.Span{})
			r.unit.Pieces = append(r.unit.Pieces, Piece{Kind: Pragma, Span: c.placePragma(tokens, r.line), Tokens: tokens})
		} else {
			r.system.addPragma(rest)
		}
	}
	r.line++
	return nil
}

// readLineMarker reads `12 "path" 1 3`, where 1 enters a file, 2 returns to one, and 3 says that
// it is a system header.
func (r *reader) readLineMarker(marker string) error {
	number, rest, _ := strings.Cut(marker, " ")
	line, err := strconv.ParseInt(number, 10, 32)
	end := strings.LastIndexByte(rest, '"') + 1
	path, pathErr := strconv.Unquote(rest[:end])
	if err != nil || pathErr != nil {
		return nil // a "#" that some macro produced, which Clang will reject
	}
	r.line = int32(line)
	flags := rest[end:]
	system := strings.Contains(flags, "3")
	switch {
	case strings.HasPrefix(flags, " 1") || len(r.stack) == 0:
		return r.enter(path, system)
	case strings.HasPrefix(flags, " 2") && len(r.stack) > 1:
		r.stack = r.stack[:len(r.stack)-1]
	case system && len(r.stack) > 1: // after "#pragma GCC system_header"
		r.stack[len(r.stack)-1].cursor = nil
	case r.current().renumbered && r.current().cursor != nil:
		r.current().cursor.renumber(r.line)
	}
	return nil
}

func (r *reader) enter(path string, system bool) error {
	if strings.HasPrefix(path, "<") { // "<built-in>" and the like
		r.stack = append(r.stack, inclusion{})
		return nil
	}
	if !r.seen[path] {
		r.seen[path] = true
		r.unit.Read = append(r.unit.Read, path)
	}
	entered := inclusion{path: path}
	if !system {
		file, err := r.open(path)
		if err != nil {
			return err
		}
		if file != nil {
			if r.files[file.Path] == nil {
				r.files[file.Path] = file
				r.unit.Files = append(r.unit.Files, file)
			}
			entered.cursor = &cursor{expander: expander{macros: r.macros, source: file.Tokens}, file: file, files: r.files}
			entered.renumbered = hasLineDirectives(file.Tokens)
		}
	}
	r.stack = append(r.stack, entered)
	return nil
}
