package align

import (
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// traced is a token on its way through macro expansion.
type traced struct {
	lex.Token
	// noExpand marks a macro's name that was met inside its own expansion, and so stays as it is.
	noExpand bool
	// quoted holds the tokens that "#" made this string of.
	quoted []traced
}

func tracedTokens(tokens lex.Tokens) []traced {
	result := make([]traced, len(tokens))
	for i, t := range tokens {
		result[i].Token = t
	}
	return result
}

func plainTokens(tokens []traced) lex.Tokens {
	result := make(lex.Tokens, len(tokens))
	for i, t := range tokens {
		result[i] = t.Token
	}
	return result
}

// expander repeats the preprocessor's macro expansion, to learn where each token came from.
type expander struct {
	*state
	source lex.Tokens // what follows the open expansions
	open   []expansion
	depth  int // of arguments within arguments
	// spaced and first pass from a macro's name to the next token that is read.
	spaced, first bool
}

type expansion struct {
	rest  []traced
	macro *macro // nil for an argument
}

// Past this depth, or past MaxTokens, expansion gives up and leaves the rest to Clang.
const maxArgumentDepth = 256

// peek returns the next token's text without reading it, or "".
func (e *expander) peek() string {
	if e.pending() {
		return e.open[len(e.open)-1].rest[0].Text
	}
	return e.source.At(0)
}

// pending closes the expansions that are used up, and reports whether any is left.
func (e *expander) pending() bool {
	for len(e.open) > 0 {
		top := e.open[len(e.open)-1]
		if len(top.rest) > 0 {
			return true
		}
		if top.macro != nil {
			top.macro.expanding = false
		}
		e.open = e.open[:len(e.open)-1]
	}
	return false
}

// read returns the next token as it stands.
func (e *expander) read() (t traced, ok bool) {
	switch {
	case e.pending():
		top := &e.open[len(e.open)-1]
		t, top.rest = top.rest[0], top.rest[1:]
		if m := e.macros[t.Text]; m != nil && m.expanding {
			t.noExpand = true
		}
	case len(e.source) > 0:
		t.Token, e.source = e.source[0], e.source[1:]
	default:
		return t, false
	}
	t.Spaced, t.First = t.Spaced || e.spaced, t.First || e.first
	e.spaced, e.first = false, false
	return t, true
}

// expand opens the expansion of the macro that t names, and reports whether there is one.
func (e *expander) expand(t *traced) bool {
	if t.Kind != lex.Identifier || t.noExpand {
		return false
	}
	m := e.macros[t.Text]
	if m == nil && strings.HasPrefix(t.Text, "__") {
		e.builtin(&t.Token)
	}
	if m == nil || m.functionLike && e.peek() != "(" {
		return false
	}
	if e.depth > maxArgumentDepth || e.produced > MaxTokens {
		e.inexact = true
		return false
	}
	if m.parse(); len(m.body) == 1 && m.body[0].Text == t.Text && !m.functionLike {
		return false // as in "#define stdout stdout"
	}
	use := t.Span
	var args [][]traced
	if m.functionLike {
		var closer ir.Span
		args, closer = e.arguments(m)
		use = lex.Join(use, closer)
	}
	use.Expanded = true
	result := e.substitute(m, args, use)
	if len(result) > 0 {
		result[0].Spaced = false
	}
	m.expanding, e.produced = true, e.produced+len(result)
	e.open, e.spaced, e.first = append(e.open, expansion{result, m}), t.Spaced, t.First
	return true
}

// arguments reads from "(" to ")", and returns one argument for each parameter.
func (e *expander) arguments(m *macro) (args [][]traced, closer ir.Span) {
	args = make([][]traced, len(m.params))
	e.read()
	for current, depth := 0, 0; ; {
		t, ok := e.read()
		switch last := len(args) - 1; {
		case !ok || t.Text == ")" && depth == 0:
			tooFew := current < last && (!m.variadic || current < last-1)
			e.inexact = e.inexact || !ok || tooFew || m.params[0] == "" && len(args[0]) > 0
			return args, t.Span
		case t.Text == "," && depth == 0 && current < last:
			current++
			continue
		case t.Text == "," && depth == 0 && !m.variadic, t.StartsDirective():
			e.inexact = true
		case t.Text == "(":
			depth++
		case t.Text == ")":
			depth--
		}
		t.Span.Expanded, t.First = true, false
		args[current] = append(args[current], t)
	}
}

// expandAll expands the tokens apart from whatever follows them.
func (e *expander) expandAll(tokens []traced) []traced {
	inner := expander{state: e.state, open: []expansion{{rest: tokens}}, depth: e.depth + 1}
	result := make([]traced, 0, len(tokens))
	for t, ok := inner.read(); ok; t, ok = inner.read() {
		if !inner.expand(&t) {
			result = append(result, t)
		}
	}
	return result
}
