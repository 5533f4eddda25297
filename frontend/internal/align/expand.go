package align

import (
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// traced is a token on its way through macro expansion.
type traced struct {
	lex.Token
	// spent marks a macro's name that was met inside its own expansion, and so stays as it is.
	spent bool
	// quoted holds the tokens that "#" made this string of.
	quoted []traced
}

// expander repeats the preprocessor's macro expansion, to learn where each token came from.
type expander struct {
	macros macros
	// source is the text that follows the open expansions, and next the first token not yet read.
	source lex.Tokens
	next   int
	open   []expansion
	depth  int // of arguments within arguments
}

type expansion struct {
	rest  []traced
	macro *macro // nil for an argument
}

// Expansion stops at this depth of arguments, where it would cost more than a column is worth.
const maxArgumentDepth = 64

// peek returns the next token's text without reading it, or "".
func (e *expander) peek() string {
	if e.pending() {
		return e.open[len(e.open)-1].rest[0].Text
	}
	return e.source.At(e.next)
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

// abandon drops what is left of the open expansions.
func (e *expander) abandon() {
	for i := range e.open {
		e.open[i].rest = nil
	}
	e.pending()
}

// read returns the next token as it stands.
func (e *expander) read() (traced, bool) {
	if e.pending() {
		top := &e.open[len(e.open)-1]
		t := top.rest[0]
		top.rest = top.rest[1:]
		if m := e.macros[t.Text]; m != nil && m.expanding {
			t.spent = true
		}
		return t, true
	}
	if e.next == len(e.source) {
		return traced{}, false
	}
	e.next++
	return traced{Token: e.source[e.next-1]}, true
}

// expand opens the expansion of the macro that t names, and reports whether there is one.
func (e *expander) expand(t traced) bool {
	if t.Kind != lex.Identifier || t.spent || e.depth > maxArgumentDepth {
		return false
	}
	m := e.macros[t.Text]
	if m == nil || m.functionLike && e.peek() != "(" {
		return false
	}
	m.parse()
	if len(m.body) == 1 && m.body[0].Text == t.Text && !m.functionLike {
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
	result := e.substitute(m, m.body, args, use)
	m.expanding = true
	e.open = append(e.open, expansion{result, m})
	return true
}

// arguments reads from "(" to ")", and returns one argument for each parameter.
func (e *expander) arguments(m *macro) (args [][]traced, closer ir.Span) {
	args = make([][]traced, len(m.params))
	e.read()
	for current, depth := 0, 0; ; {
		t, ok := e.read()
		switch {
		case !ok || t.Text == ")" && depth == 0:
			return args, t.Span
		case t.Text == "," && depth == 0 && current < len(args)-1:
			current++
			continue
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
	inner := expander{macros: e.macros, open: []expansion{{rest: tokens}}, depth: e.depth + 1}
	var result []traced
	for t, ok := inner.read(); ok; t, ok = inner.read() {
		if !inner.expand(t) {
			result = append(result, t)
		}
	}
	return result
}

func (e *expander) substitute(m *macro, body lex.Tokens, args [][]traced, use ir.Span) []traced {
	var result []traced
	leftIsEmpty := false
	for i := 0; i < len(body); i++ {
		pasted := body.At(i-1) == "##"
		var operand []traced
		switch word, param := body[i].Text, m.param(body[i].Text); {
		case word == "##":
			continue
		case word == "#" && m.param(body.At(i+1)) >= 0:
			i++
			literal := lex.Token{Text: `""`, Kind: lex.Quoted, Span: use}
			operand = []traced{{Token: literal, quoted: args[m.param(body[i].Text)]}}
		case word == "__VA_OPT__" && m.variadic && body.At(i+1) == "(" && body.Closer(i+1) > 0:
			end := body.Closer(i + 1)
			if len(e.expandAll(args[len(args)-1])) > 0 {
				operand = e.substitute(m, body[i+2:end], args, use)
			}
			i = end
		case pasted && m.variadic && param == len(args)-1 && body.At(i-2) == ",":
			// GNU's ", ## __VA_ARGS__" pastes nothing, but drops the comma before an empty list.
			if operand, pasted = args[param], false; len(operand) == 0 && len(result) > 0 {
				result = result[:len(result)-1]
			}
		case param >= 0 && (pasted || body.At(i+1) == "##"):
			operand = args[param]
		case param >= 0:
			operand = e.expandAll(args[param])
		default:
			operand = []traced{{Token: body[i]}}
			operand[0].Span = use
		}
		if pasted && !leftIsEmpty && len(operand) > 0 && len(result) > 0 {
			last := &result[len(result)-1]
			*last = paste(*last, operand[0], use)
			result = append(result, operand[1:]...)
			continue
		}
		result = append(result, operand...)
		leftIsEmpty = len(operand) == 0 && (!pasted || leftIsEmpty)
	}
	return slices.Clip(result)
}

func paste(left, right traced, use ir.Span) traced {
	s := lex.Scanner{Text: left.Text + right.Text}
	s.Next()
	return traced{Token: lex.Token{Text: s.Text, Kind: s.Kind, Span: use}}
}
