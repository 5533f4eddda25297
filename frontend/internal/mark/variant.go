package mark

import (
	"slices"
	"strconv"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/marked"
	"omplint/internal/ir"
)

// variantRegion is what follows a begin declare variant directive. Each function that it defines
// gets a name of its own, and is then declared a variant of the function with the written name.
type variantRegion struct {
	begin, depth int
	context      ir.Context
	// header is that of the definition being written, and renamed its new name.
	header  lex.Tokens
	renamed lex.Token
}

// notFunctions holds words that "(" may follow in a function's header, before its name.
var notFunctions = []string{"__attribute__", "__declspec", "decltype", "__typeof__", "typeof", "alignas", "noexcept", "throw"}

// renameVariant returns token i, renamed if it names a function that a variant region defines.
func (w *writer) renameVariant(tokens lex.Tokens, i int) lex.Token {
	t := tokens[i]
	if len(w.variants) == 0 {
		return t
	}
	region := &w.variants[len(w.variants)-1]
	if region.depth != w.depth || region.header != nil || t.Kind != lex.Identifier || tokens.At(i+1) != "(" ||
		slices.Contains(notFunctions, t.Text) || slices.Contains([]string{"(", ",", "::"}, tokens.At(i-1)) {
		return t
	}
	begin, end := i, i
	for begin > 0 && tokens.At(begin-1) != ";" && tokens.At(begin-1) != "}" {
		begin--
	}
	for end < len(tokens) && tokens.At(end) != ";" && tokens.At(end) != "{" {
		end++
	}
	if tokens.At(end) != "{" {
		return t
	}
	t.Text += marked.Prefix + strconv.Itoa(w.names)
	w.names++
	region.header, region.renamed = tokens[begin:end], t
	return t
}

// endVariant declares the function that has just ended, if any, a variant.
func (w *writer) endVariant() {
	if len(w.variants) == 0 {
		return
	}
	region := &w.variants[len(w.variants)-1]
	if region.depth != w.depth || region.header == nil {
		return
	}
	w.optional(func() {
		w.src.Variants[w.reference(lex.Tokens{region.renamed})] = marked.Variant{Context: region.context}
		w.tokens(region.header)
		w.raw(";")
	})
	region.header = nil
}

func (w *writer) endVariantRegion() {
	if n := len(w.variants); n > 0 {
		w.src.Optional = append(w.src.Optional, marked.Range{Begin: w.variants[n-1].begin, End: len(w.src.Text)})
		w.variants = w.variants[:n-1]
	}
}
