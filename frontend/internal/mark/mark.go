// Package mark writes a preprocessed unit out again with a marker in place of each directive.
// Package marked describes the result.
package mark

import (
	"strings"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/marked"
	"omplint/frontend/internal/omp"
	"omplint/internal/ir"
)

// Result is a marked source and what else its directives say.
type Result struct {
	Source        *marked.Source
	UnifiedMemory bool
	// Indirect says that a declare target directive has an indirect clause.
	Indirect bool
}

type writer struct {
	Result
	src   *marked.Source
	names int // that markers have declared

	depth    int   // of braces in the user's code
	braces   []int // the offsets of those that are open
	sections []int // the depths at which a section's block is open
	// declareTargets holds the open begin declare target directives.
	declareTargets []declareTarget
	variants       []variantRegion
	// postponed holds the mappers of a C function, which can only be written after it.
	postponed []*omp.Directive
}

// Write marks the pieces of one source file. Its error is a *pragma.Error.
func Write(path string, cplusplus bool, pieces []align.Piece) (Result, error) {
	src := &marked.Source{
		Path: path, Name: path + ".i", CPlusPlus: cplusplus,
		Markers: map[int]*marked.Marker{}, Attributes: map[int]marked.Attribute{},
		Mappers: map[int]marked.Mapper{}, Variants: map[int]marked.Variant{},
	}
	tokens, size := 0, 0
	for _, piece := range pieces {
		tokens, size = tokens+len(piece.Tokens), size+len(piece.Text)
	}
	const bytesPerToken = 8
	src.Origins, src.Text = make([]marked.Origin, 0, tokens+tokens/8), make([]byte, 0, size+bytesPerToken*tokens)
	w := &writer{Result: Result{Source: src}, src: src}
	for _, piece := range pieces {
		if err := w.piece(piece); err != nil {
			return Result{}, err
		}
	}
	for len(w.declareTargets) > 0 {
		w.endDeclareTarget()
	}
	w.raw("\n")
	return w.Result, nil
}

func (w *writer) piece(piece align.Piece) error {
	switch {
	case piece.Kind == align.Code:
		return w.code(piece.Tokens)
	case piece.Kind == align.System:
		w.raw(marked.EnterSystem)
		begin := len(w.src.Text)
		w.raw(piece.Text)
		w.src.SystemRanges = append(w.src.SystemRanges, marked.Range{Begin: begin, End: len(w.src.Text)})
		w.raw(marked.LeaveSystem)
	case piece.Tokens.HasPrefix("omp"):
		return w.directive(piece.Tokens[1:], piece.Span)
	case piece.Tokens.HasPrefix("acc"):
		return w.openACCDirective(piece.Tokens[1:], piece.Span)
	case piece.Tokens.HasPrefix("pack"), piece.Tokens.HasPrefix("clang", "force_cuda_host_device"):
		// Others are dropped, since a loop hint cannot precede a marker.
		w.raw("\n#pragma " + piece.Tokens.String() + "\n")
	}
	return nil
}

func (w *writer) code(tokens lex.Tokens) error {
	w.raw("\n")
	for i := 0; i < len(tokens); i++ {
		if attribute, ok := omp.ReadAttribute(tokens[i:]); ok {
			length, err := w.attribute(attribute, tokens[i:])
			if err != nil {
				return err
			}
			i += length - 1
			continue
		}
		t := w.renameVariant(tokens, i)
		switch t.Text {
		case "{":
			w.depth++
			w.braces = append(w.braces, len(w.src.Text))
		case "}":
			w.endSection()
			w.depth--
			w.braces = w.braces[:max(0, len(w.braces)-1)]
		}
		w.token(t)
		if t.Text == ";" || t.Text == "}" {
			w.endDeclaration()
		}
	}
	return nil
}

// attribute writes the directives of the attribute that starts the tokens, and returns how many
// tokens that replaces.
func (w *writer) attribute(attribute omp.Attribute, tokens lex.Tokens) (int, error) {
	span, length := tokens[:attribute.Length].Span(), attribute.Length
	for _, directive := range attribute.Directives {
		if attribute.Declares {
			w.declareThis(directive)
		} else if err := w.directive(directive, span); err != nil {
			return 0, err
		}
	}
	if tokens.At(length) == ";" && strings.HasSuffix(string(w.src.Text[max(0, len(w.src.Text)-len(noBody)):]), noBody) {
		length++ // the null statement that a stand-alone directive sits on
	}
	return length, nil
}

// endDeclaration follows each token that may end a declaration.
func (w *writer) endDeclaration() {
	w.endVariant()
	if n := len(w.declareTargets); n > 0 && w.declareTargets[n-1].once && w.declareTargets[n-1].depth == w.depth {
		w.endDeclareTarget()
	}
	if w.depth == 0 {
		postponed := w.postponed
		w.postponed = nil
		for _, d := range postponed {
			w.optional(func() { w.mapper(d, d.NameSpan) })
		}
	}
}

func (w *writer) raw(text string) { w.src.Text = append(w.src.Text, text...) }

// text writes made-up code on behalf of the user's text at span, and returns its offset.
func (w *writer) text(text string, span ir.Span) int {
	offset := len(w.src.Text)
	w.src.Origins = append(w.src.Origins, marked.Origin{Offset: offset, Span: span})
	w.raw(text)
	return offset
}

func (w *writer) token(t lex.Token) {
	if t.First {
		w.raw("\n")
	} else if t.Spaced {
		w.raw(" ")
	}
	w.text(t.Text, t.Span)
}

// tokens writes part of a directive.
func (w *writer) tokens(tokens lex.Tokens) {
	for _, t := range tokens {
		t.First = false
		w.token(t)
	}
}

// optional marks the text that write adds as one to blank out if Clang rejects it.
func (w *writer) optional(write func()) {
	begin := len(w.src.Text)
	write()
	w.src.Optional = append(w.src.Optional, marked.Range{Begin: begin, End: len(w.src.Text)})
}
