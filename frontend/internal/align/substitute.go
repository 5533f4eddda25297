package align

import (
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// substitution is one use of a macro.
type substitution struct {
	*expander
	macro    *macro
	args     [][]traced
	expanded [][]traced // each argument is expanded at most once, which __COUNTER__ can tell
	use      ir.Span
}

// substitute returns a macro's body with the arguments in it. The body's own tokens get the span use.
func (e *expander) substitute(m *macro, args [][]traced, use ir.Span) []traced {
	s := substitution{expander: e, macro: m, args: args, expanded: make([][]traced, len(args)), use: use}
	return s.fill(m.body)
}

func (s *substitution) argument(param int) []traced {
	if s.expanded[param] == nil {
		s.expanded[param] = s.expandAll(s.args[param])
	}
	return s.expanded[param]
}

func (s *substitution) fill(body lex.Tokens) []traced {
	result := make([]traced, 0, len(body))
	leftIsEmpty, spaced := false, false
	for i := 0; i < len(body); i++ {
		if body[i].Text == "##" {
			continue
		}
		pasted := body.At(i-1) == "##"
		spaced = spaced || body[i].Spaced && !pasted
		// GNU's ", ## __VA_ARGS__" pastes nothing, but drops the comma before an empty list.
		if last := len(s.args) - 1; pasted && body.At(i-2) == "," && s.macro.variadic && s.macro.param(body[i].Text) == last {
			if len(s.args[last]) == 0 && len(result) > 0 {
				result = result[:len(result)-1]
			}
			result = append(result, s.args[last]...)
			continue
		}
		var operand []traced
		start := len(result)
		switch operand, i = s.operand(body, i); {
		case len(operand) == 0:
			leftIsEmpty = !pasted || leftIsEmpty
			continue
		case pasted && !leftIsEmpty && start > 0:
			result[start-1] = s.paste(result[start-1], operand[0])
			result = append(result, operand[1:]...)
		default:
			result = append(result, operand...)
			result[start].Spaced = spaced
		}
		leftIsEmpty, spaced = false, false
	}
	return result
}

// operand returns what the body's token i stands for, and the last token that this takes.
func (s *substitution) operand(body lex.Tokens, i int) ([]traced, int) {
	switch word, param := body[i].Text, s.macro.param(body[i].Text); {
	case word == "#" && s.macro.param(body.At(i+1)) >= 0:
		return []traced{s.quote(s.args[s.macro.param(body.At(i+1))])}, i + 1
	case word == "__VA_OPT__" && s.macro.variadic && body.At(i+1) == "(" && body.Closer(i+1) > 0:
		s.inexact = s.inexact || body.At(i-1) == "#"
		end := body.Closer(i + 1)
		if len(s.argument(len(s.args)-1)) == 0 {
			return nil, end
		}
		return s.fill(body[i+2 : end]), end
	case param >= 0 && (body.At(i-1) == "##" || body.At(i+1) == "##"):
		return s.args[param], i
	case param >= 0:
		return s.argument(param), i
	}
	t := traced{Token: body[i]}
	t.Span = s.use
	return []traced{t}, i
}

func (s *substitution) quote(tokens []traced) traced {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Spaced {
			text.WriteByte(' ')
		}
		if t.Kind == lex.Quoted {
			t.Text = escaper.Replace(t.Text)
		}
		text.WriteString(t.Text)
	}
	return traced{Token: lex.Token{Text: `"` + text.String() + `"`, Kind: lex.Quoted, Span: s.use}, quoted: tokens}
}

func (s *substitution) paste(left, right traced) traced {
	joined := lex.Scanner{Text: left.Text + right.Text}
	joined.Next()
	s.inexact = s.inexact || joined.Word() != joined.Text
	return traced{Token: lex.Token{Text: joined.Text, Kind: joined.Kind, Span: s.use, Spaced: left.Spaced}}
}
