// Package omp parses the directives of OpenMP 4.5 to 6.0. Whatever bears on mapping, data sharing,
// tasks or synchronisation is structured; any other directive or clause is tolerated. Expressions
// stay tokens, for Clang to parse.
package omp

import (
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Form says what a directive applies to.
type Form uint8

// The forms of directive.
const (
	Ignored    Form = iota // the analysis has no use for it, or does not know it
	Region                 // applies to the next statement
	StandAlone             // is a statement
	Metadirective
	BeginMetadirective
	EndMetadirective
	DeclareTarget // with lists of names
	BeginDeclareTarget
	EndDeclareTarget
	DeclareMapper
	DeclareVariant
	BeginDeclareVariant
	EndDeclareVariant
	Allocate
	Requires
)

// Directive is a parsed directive.
type Directive struct {
	Form       Form
	Name       string // with spaces, where OpenMP 6.0 also allows underscores; empty if unknown
	NameSpan   ir.Span
	Constructs []ir.Construct
	// Argument is what stands in parentheses after the name, as in "declare variant(f)".
	Argument lex.Tokens
	Clauses  []Clause
	// Extra holds what follows the last thing that looks like a clause. Compilers ignore it.
	Extra lex.Tokens
}

// Clause is a parsed clause. Any clause has a Head and its Argument, and the other fields if its
// kind uses them.
type Clause struct {
	Head      ir.Clause // without expressions
	Argument  lex.Tokens
	Items     []Item
	Value     lex.Tokens
	Iterators []Iterator
}

// Iterator is one variable of an iterator modifier.
type Iterator struct {
	Declaration      lex.Tokens // the type, if one is written, and the name
	Begin, End, Step lex.Tokens
}

// Item is a list item.
type Item struct {
	Tokens lex.Tokens
	// Base is what precedes Dims. With a Shape, it is the pointer in "([n][m]) pointer".
	Base  lex.Tokens
	Shape []lex.Tokens
	Dims  []Dim // the trailing subscripts and sections
}

// Dim is a subscript or a section. What is not written is empty.
type Dim struct {
	Span                  ir.Span
	Subscript             bool
	Lower, Length, Stride lex.Tokens
}

// Error is a fault in a directive that the analysis needs to understand.
type Error struct {
	Span    ir.Span
	Message string
}

func (e *Error) Error() string { return e.Span.String() + ": " + e.Message }

// Find returns the first clause of a name, or nil.
func (d *Directive) Find(name string) *Clause {
	for i := range d.Clauses {
		if d.Clauses[i].Head.Name == name {
			return &d.Clauses[i]
		}
	}
	return nil
}
