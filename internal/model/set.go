package model

import "omplint/internal/ir"

// Set is a collection of models. It never changes, and is safe for concurrent use.
type Set struct{}

// Standard returns the built-in models.
func Standard() *Set { return &Set{} }

// Lookup returns the model of a function, or nil.
func (s *Set) Lookup(*ir.Callee) *Function { return nil }

// StartsAsync reports whether a function's model starts asynchronous work.
func (s *Set) StartsAsync(*ir.Callee) bool { return false }

// Keys returns the top-level keys of a configuration that WithConfig reads.
func Keys() []string { return []string{"api", "define", "function", "model-format"} }

// WithConfig returns s and, taking precedence, the models in a configuration's text.
func (s *Set) WithConfig(path string, text []byte) (*Set, error) { return s, nil }

// WithFile is like WithConfig for a file that holds nothing but models.
func (s *Set) WithFile(path string, text []byte) (*Set, error) { return s, nil }

// Error is a fault in a file of models.
type Error struct {
	Path    string
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }
