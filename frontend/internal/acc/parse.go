package acc

import (
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

// Directive is a parsed directive.
type Directive struct {
	pragma.Directive
	Form Form
}

// Parse parses the tokens that follow "#pragma acc". Its error is a *pragma.Error.
func Parse(tokens lex.Tokens) (*Directive, error) {
	name, length := readName(tokens)
	m := directiveNames[name]
	d := &Directive{
		Directive: pragma.Directive{Model: ir.OpenACC, Name: name, NameSpan: tokens[:length].Span(), Constructs: slices.Clone(m.constructs)},
		Form:      m.form,
	}
	if first := tokens.At(0); name == "" && (first == "enter" || first == "exit") {
		return nil, pragma.ErrorAt(tokens[0].Span, "expected 'data' after '%s'", first)
	}
	if d.Form == Ignored || d.Form == Inert {
		return d, nil
	}
	var written []pragma.Clause
	if err := d.ReadClauses(tokens[length:], func(c pragma.Clause) error {
		written = append(written, c)
		return nil
	}); err != nil {
		return nil, err
	}
	if err := d.checkRest(); err != nil {
		return nil, err
	}
	if name == "wait" {
		written = slices.Insert(written, 0, pragma.Clause{Head: ir.Clause{Name: name, Span: d.NameSpan}, Argument: d.Argument})
	}
	if name != "set" && name != "shutdown" {
		written = forGPU(written)
	}
	for _, c := range written {
		if err := d.addClause(c); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// checkRest refuses text in which a clause might be lost. A semicolon is harmless, and the next pragma,
// which a backslash too many has joined to this one, is reported as ignored.
func (d *Directive) checkRest() error {
	if len(d.Argument) > 0 && d.Name != "wait" && d.Form != Routine {
		return pragma.ErrorAt(d.Argument.Span(), "expected a clause after '%s', not a list", d.Name)
	}
	if len(d.Extra) > 0 && d.Extra.String() != ";" && !d.Extra.HasPrefix("#", "pragma") {
		return pragma.ErrorAt(d.Extra[0].Span, "expected a clause, not '%s'", d.Extra[0].Text)
	}
	return nil
}

// forGPU returns the clauses that hold on a GPU. Those that follow a device_type clause hold only for its
// devices, and there they replace the plain ones of the same name. "*" means the devices that none names.
func forGPU(written []pragma.Clause) []pragma.Clause {
	var plain, named, others, dropped []pragma.Clause
	group, isNamed := &plain, false
	for _, c := range written {
		switch {
		case clauses[c.Head.Name].Kind != ir.DeviceType && isDeviceSpecific(c.Head.Name):
			*group = append(*group, c)
		case clauses[c.Head.Name].Kind != ir.DeviceType:
			plain = append(plain, c)
		case !isNamed && slices.ContainsFunc(c.Argument, isGPU):
			group, isNamed = &named, true
		case c.Argument.At(0) == "*":
			group = &others
		default:
			group = &dropped
		}
	}
	if !isNamed {
		named = others
	}
	plain = slices.DeleteFunc(plain, func(c pragma.Clause) bool {
		return slices.ContainsFunc(named, func(specific pragma.Clause) bool { return specific.Head.Name == c.Head.Name })
	})
	return append(plain, named...)
}

// isDeviceSpecific reports whether OpenACC lets a clause follow device_type. Any other clause holds for
// all devices, wherever it stands.
func isDeviceSpecific(name string) bool {
	switch clauses[name].Kind {
	case ir.OtherClause, ir.Async, ir.Wait, ir.NumTeams, ir.NumWorkers, ir.VectorLength, ir.Collapse:
		return true
	default:
		return false
	}
}
