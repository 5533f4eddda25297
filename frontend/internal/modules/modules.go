// Package modules turns a module unit of C++20 into ordinary C++. So
//
//	export module heat;
//	export { void step(); }
//
// becomes
//
//	void step();
//
// Who may name a function has no bearing on what it does, and every version of libclang, like the
// pruning, reads what is left. A unit that needs another's compiled interface is left to fail.
package modules

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
)

// declarationLength returns the number of tokens in the module declaration that starts at i, or 0 if
// none does. It leaves out "module heat;", which imports the interface, and which before C++20 may
// declare a variable.
func declarationLength(tokens lex.Tokens, i int) int {
	exported := tokens.At(i) == "export" && tokens.At(i+1) == "module"
	if !exported && (tokens.At(i) != "module" || !startsDeclaration(tokens, i)) {
		return 0
	}
	end := slices.IndexFunc(tokens[i:], func(t lex.Token) bool { return t.Text == ";" })
	if end < 0 {
		return 0
	}
	words := tokens[i+1 : i+end]
	if exported || len(words) == 0 || words.At(nameLength(words)) == ":" {
		return end + 1
	}
	return 0
}

// startsDeclaration tells "module;" from the end of "int module;".
func startsDeclaration(tokens lex.Tokens, i int) bool {
	return i == 0 || tokens[i-1].Text == ";" || tokens[i-1].Text == "}" && tokens.At(i+1) != ";"
}

// nameLength returns the number of tokens in a name such as heat.rod, at the start of words.
func nameLength(words lex.Tokens) (n int) {
	for n < len(words) && words[n].Kind == lex.Identifier {
		if n++; words.At(n) != "." {
			break
		}
		n++
	}
	return n
}

// Declared reports whether a file has a module declaration, whatever the conditions around it.
func Declared(file *lex.File) bool {
	var pieces []align.Piece
	start := 0
	for i := 0; i < len(file.Tokens); i++ {
		if file.Tokens[i].StartsDirective() {
			pieces = append(pieces, align.Piece{Kind: align.Code, Tokens: file.Tokens[start:i]})
			start = i + len(file.Tokens.Line(i))
		}
	}
	return firstDeclaration(append(pieces, align.Piece{Kind: align.Code, Tokens: file.Tokens[start:]})) >= 0
}

// Flatten returns the pieces without module declarations, the word "export" and its braces.
func Flatten(pieces []align.Piece) []align.Piece {
	first := firstDeclaration(pieces)
	if first < 0 {
		return pieces
	}
	pieces = slices.Clone(pieces)
	var f flattener
	for i := first; i < len(pieces); i++ {
		switch piece := &pieces[i]; piece.Kind {
		case align.Code:
			piece.Tokens = f.code(piece.Tokens)
		case align.System:
			piece.Text = f.system(piece.Text)
		}
	}
	return pieces
}

// firstDeclaration returns the index of the piece that has it, or -1. What looks like one
// within brackets is a label, a bit-field or an expression.
func firstDeclaration(pieces []align.Piece) int {
	depth := 0
	for n, piece := range pieces {
		for i := 0; i < len(piece.Tokens) && piece.Kind == align.Code; i++ {
			if depth += lex.Nesting(piece.Tokens[i].Text); depth == 0 && declarationLength(piece.Tokens, i) > 0 {
				return n
			}
		}
	}
	return -1
}

type flattener struct {
	braces      []bool // of each that is open, whether it follows "export"
	afterExport bool
}

// drops must be given each token in turn.
func (f *flattener) drops(word string) (dropped bool) {
	switch last := len(f.braces) - 1; {
	case word == "export":
		dropped = true
	case word == "{":
		dropped, f.braces = f.afterExport, append(f.braces, f.afterExport)
	case word == "}" && last >= 0:
		dropped, f.braces = f.braces[last], f.braces[:last]
	}
	f.afterExport = word == "export"
	return dropped
}

func (f *flattener) code(tokens lex.Tokens) lex.Tokens {
	kept := make(lex.Tokens, 0, len(tokens))
	gap := false
	for i := 0; i < len(tokens); i++ {
		if length := declarationLength(tokens, i); length > 0 && len(f.braces) == 0 {
			i, gap = i+length-1, true
		} else if t := tokens[i]; f.drops(t.Text) {
			gap = true
		} else {
			t.First, gap = t.First || gap, false
			kept = append(kept, t)
		}
	}
	return kept
}

func (f *flattener) system(text string) string {
	blanked := []byte(text)
	for s := (lex.Scanner{Text: text}); s.Next(); {
		if f.drops(s.Word()) {
			copy(blanked[s.Begin:], strings.Repeat(" ", s.End-s.Begin))
		}
	}
	return string(blanked)
}
