package omp

import (
	"fmt"
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Parse parses the tokens that follow "#pragma omp". Its error is an *Error.
func Parse(tokens lex.Tokens) (*Directive, error) {
	d := &Directive{}
	rest := d.readName(tokens)
	if d.Form == Ignored {
		return d, nil
	}
	var err error
	if rest.At(0) == "(" {
		if d.Argument, rest, err = parenthesised(rest); err != nil {
			return nil, err
		}
	}
	if err := d.readClauses(rest); err != nil {
		return nil, err
	}
	// From OpenMP 6.0, which brought this spelling, the region is also a taskgroup.
	if tokens.At(0) == "target_data" && !slices.ContainsFunc(d.Clauses, func(c Clause) bool { return c.Head.Kind == ir.Nogroup }) {
		d.Constructs = append(d.Constructs, ir.Taskgroup)
	}
	return d, d.complete()
}

func (d *Directive) readClauses(tokens lex.Tokens) (err error) {
	for len(tokens) > 0 {
		if tokens.At(0) == "," {
			tokens = tokens[1:]
			continue
		}
		if tokens[0].Kind != lex.Identifier {
			d.Extra = tokens
			break
		}
		c, rest := Clause{}, tokens[1:]
		if rest.At(0) == "(" {
			if c.Argument, rest, err = parenthesised(rest); err != nil {
				return err
			}
		}
		c.Head = ir.Clause{Name: tokens[0].Text, Span: tokens[:len(tokens)-len(rest)].Span()}
		if err := d.addClause(c); err != nil {
			return err
		}
		tokens = rest
	}
	return nil
}

// complete settles what depends on both the directive's name and its clauses.
func (d *Directive) complete() error {
	switch {
	case d.Form == DeclareTarget && d.Argument == nil && !d.hasList():
		d.Form = BeginDeclareTarget
	case d.Name == "ordered" && (d.Find("depend") != nil || d.Find("doacross") != nil):
		d.Form = StandAlone
	case d.Name == "depobj":
		handle := Clause{Head: ir.Clause{Kind: ir.DepobjHandle, Name: d.Name, Span: d.NameSpan}}
		if destroy := d.Find("destroy"); d.Argument == nil && destroy != nil {
			d.Argument = destroy.Argument
		}
		if d.Argument == nil {
			return nil // OpenMP 6.0 names the object in an init clause
		}
		return d.addList(handle, d.Argument, 0)
	case d.Argument == nil && (d.Form == DeclareMapper || d.Form == DeclareVariant || d.Form == Allocate):
		return errorAt(d.NameSpan, "expected '(' after '%s'", d.Name)
	}
	return nil
}

func (d *Directive) hasList() bool {
	return d.Find("to") != nil || d.Find("enter") != nil || d.Find("link") != nil || d.Find("local") != nil
}

func errorAt(span ir.Span, format string, words ...any) error {
	return &Error{Span: span, Message: fmt.Sprintf(format, words...)}
}

// parenthesised splits tokens that start with "(" into what it encloses and what follows.
func parenthesised(tokens lex.Tokens) (inside, rest lex.Tokens, err error) {
	end := tokens.Closer(0)
	if tokens.At(end) != ")" {
		return nil, nil, errorAt(tokens[0].Span, "this '(' has no matching ')' in the directive")
	}
	return tokens[1:end], tokens[end+1:], nil
}

// call returns the argument if the tokens are exactly "name(argument)".
func call(tokens lex.Tokens, name string) (lex.Tokens, bool) {
	if !tokens.HasPrefix(name, "(") || tokens.Closer(1) != len(tokens)-1 {
		return nil, false
	}
	return tokens[2 : len(tokens)-1], true
}

// splitColons splits at each colon that is in no brackets and belongs to no "?".
func splitColons(tokens lex.Tokens) []lex.Tokens {
	var parts []lex.Tokens
	start, depth, questions := 0, 0, 0
	for i, t := range tokens {
		if depth += lex.Nesting(t.Text); depth != 0 {
			continue
		}
		switch {
		case t.Text == "?":
			questions++
		case t.Text == ":" && questions > 0:
			questions--
		case t.Text == ":":
			parts, start = append(parts, tokens[start:i]), i+1
		case t.Text == "::" && !isScope(tokens, i): // as in a[0::2]
			parts, start = append(parts, tokens[start:i], nil), i+1
		}
	}
	return append(parts, tokens[start:])
}

func isScope(tokens lex.Tokens, i int) bool {
	return i+1 < len(tokens) && tokens[i+1].Kind == lex.Identifier && (i == 0 || tokens[i-1].Kind != lex.Number)
}

// CutColon splits at the first colon that splitColons finds. With none, all is after it.
func CutColon(tokens lex.Tokens) (before, after lex.Tokens) {
	parts := splitColons(tokens)
	if len(parts) == 1 {
		return nil, tokens
	}
	return parts[0], tokens[len(parts[0])+1:]
}

// SplitList splits at each comma that is in no brackets, those of template arguments included.
func SplitList(tokens lex.Tokens) []lex.Tokens {
	if len(tokens) == 0 {
		return nil
	}
	var parts []lex.Tokens
	start, depth, angles := 0, 0, 0
	for i, t := range tokens {
		if depth += lex.Nesting(t.Text); depth != 0 {
			continue
		}
		switch t.Text {
		case "<":
			angles++
		case ">", ">>":
			angles = max(0, angles-len(t.Text))
		case ",":
			if angles == 0 {
				parts, start = append(parts, tokens[start:i]), i+1
			}
		}
	}
	return append(parts, tokens[start:])
}

// modifier is a word before a clause's colon, with its argument if it has one.
type modifier struct {
	lex.Token
	argument lex.Tokens
}

// splitModifiers does not need the commas, which were optional before OpenMP 5.2.
func splitModifiers(tokens lex.Tokens) []modifier {
	var modifiers []modifier
	for i := 0; i < len(tokens); i++ {
		if tokens[i].Text == "," {
			continue
		}
		m := modifier{Token: tokens[i]}
		if end := tokens.Closer(i + 1); tokens.At(i+1) == "(" && end > 0 {
			m.argument, i = tokens[i+2:end], end
		}
		modifiers = append(modifiers, m)
	}
	return modifiers
}
