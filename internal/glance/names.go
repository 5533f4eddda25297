package glance

import (
	"regexp"
	"slices"
	"strings"
	"text/scanner"

	"omplint/internal/source"
)

// Names is the identifiers of a file, outside its comments and strings.
type Names struct {
	Words map[string]bool
	// Called holds the words before "(" or "<", and Members those after "." or "->".
	Called, Members map[string]bool
	// Defined holds the functions that other files can call. One that is defined as Grid::step is
	// there both under that name and as step.
	Defined map[string]bool
	// Launches says that it has a "<<<".
	Launches bool
}

// HasKernels reports whether the file has or launches a kernel of CUDA or HIP.
func (n *Names) HasKernels() bool {
	return n.Launches || n.Words["__global__"] || n.Called["hipLaunchKernelGGL"]
}

var runtimeFunction = regexp.MustCompile(`^(?:cuda|hip)[A-Z]`)

// UsesGPU reports whether the file has kernels, device variables, or calls of CUDA's or HIP's runtime.
func (n *Names) UsesGPU() bool {
	if n.HasKernels() || n.Words["__constant__"] || n.Words["__managed__"] || n.Words["thrust"] && n.Words["device_vector"] {
		return true
	}
	for name := range n.Called {
		if runtimeFunction.MatchString(name) {
			return true
		}
	}
	return false
}

// Uses reports whether the file names a function that another defines.
func (n *Names) Uses(other *Names) bool {
	for name := range other.Defined {
		if name != "main" && n.Words[name] {
			return true
		}
	}
	return false
}

// ReadNames scans a text.
func ReadNames(text []byte) *Names {
	r := nameReader{Names: &Names{Words: map[string]bool{}, Called: map[string]bool{}, Members: map[string]bool{}, Defined: map[string]bool{}}}
	var s scanner.Scanner
	plain := source.PlainSpaces(string(withLineFeeds(text)))
	s.Init(strings.NewReader(plain))
	s.Mode &^= scanner.ScanRawStrings
	s.Whitespace &^= 1 << '\n'
	s.Error = func(*scanner.Scanner, string) {} // the scanner is Go's, and its complaints about C concern no name
	var last token
	inDirective := false
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		t := token{kind: kind}
		switch kind {
		case scanner.Ident:
			t.word = s.TokenText()
			r.Words[t.word] = true
			if last.kind == '.' || last.kind == '>' {
				r.Members[t.word] = true
			}
		case '(', '<':
			if last.word != "" {
				r.Called[last.word] = true
			}
			r.Launches = r.Launches || kind == '<' && last.mayEndKernelName() && strings.HasPrefix(plain[s.Pos().Offset:], "<<")
		case scanner.Char, scanner.String:
			// A lone quote, as in "#error don't", takes the rest of its line.
			if strings.HasSuffix(s.TokenText(), "\n") {
				inDirective = false
				continue
			}
		case '#':
			inDirective = true
		case '\n':
			inDirective = inDirective && last.kind == '\\'
			continue
		}
		if last = t; !inDirective {
			r.read(t)
		}
	}
	return r.Names
}

type token struct {
	kind rune
	word string
}

// mayEndKernelName reports whether a "<<<" after t starts a launch. "operator<<<T>" names a template's instance.
func (t token) mayEndKernelName() bool {
	return t.word != "" && t.word != "operator" || t.kind == '>' || t.kind == ')'
}

// nameReader finds definitions by their shape alone, since the branches of an #if may leave braces unpaired.
type nameReader struct {
	*Names
	// head holds the tokens since the last ";" or brace.
	head []token
	// open holds the index in head of each "(" that is not closed, and closed that of the one that just was.
	open   []int
	closed int
}

// maxHead is more tokens than any function's head has. It bounds the memory for a table of numbers, which may have millions.
const maxHead = 4096

func (r *nameReader) read(t token) {
	// After its parameters, a definition has a body, initialisers, a specifier or old-style declarations.
	if r.closed > 0 && (t.kind == '{' || t.kind == ':' || t.kind == scanner.Ident || t.kind == '-') {
		r.define(r.head[:r.closed])
	}
	r.closed = 0
	if t.kind == ';' || t.kind == '{' || t.kind == '}' || len(r.head) == maxHead {
		r.head, r.open = r.head[:0], r.open[:0]
		return
	}
	switch t.kind {
	case '(':
		r.open = append(r.open, len(r.head))
	case ')':
		if len(r.open) == 1 {
			r.closed = r.open[0]
		}
		r.open = r.open[:max(len(r.open)-1, 0)]
	}
	r.head = append(r.head, t)
}

// notInHeads holds the words that no external definition has before its parameters.
var notInHeads = []string{"static", "typedef", "return", "if", "else", "for", "while", "switch", "case", "do", "catch", "throw", "new"}

// define takes the tokens before a list of parameters.
func (r *nameReader) define(head []token) {
	name := head[len(head)-1].word
	isAttribute := strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") // such as __launch_bounds__(256)
	if name == "" || isAttribute || len(head) == 1 || slices.ContainsFunc(head, func(t token) bool {
		return t.kind == '=' || t.kind == '?' || slices.Contains(notInHeads, t.word)
	}) {
		return
	}
	switch before := head[len(head)-2]; before.kind {
	case scanner.Ident, '*', '&', '>', ')':
		r.Defined[name] = true
	case ':':
		if scope := scopeOf(head[:len(head)-1]); scope != "" {
			r.Defined[name], r.Defined[scope+"::"+name] = true, true
		}
	}
}

// scopeOf returns Grid for tokens that end in "Grid::" or "Grid<T>::", or else "".
func scopeOf(head []token) string {
	if len(head) < 3 || head[len(head)-2].kind != ':' {
		return ""
	}
	depth := 0
	for _, t := range slices.Backward(head[:len(head)-2]) {
		switch {
		case t.kind == '>':
			depth++
		case t.kind == '<':
			depth--
		case depth == 0:
			return t.word
		}
	}
	return ""
}
