package mark

import (
	"slices"

	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/marked"
	"omplint/frontend/internal/omp"
	"omplint/frontend/internal/pragma"
	"omplint/internal/ir"
)

// noBody ends the marker of a stand-alone directive.
const noBody = "else {} "

// directive writes the marker, if any, for the tokens that follow "#pragma omp".
func (w *writer) directive(tokens lex.Tokens, span ir.Span) error {
	d, err := omp.Parse(tokens)
	if err != nil {
		return err
	}
	w.raw(" ")
	switch d.Form {
	case omp.Region, omp.StandAlone:
		isSection := d.Name == "section"
		if isSection {
			w.endSection()
		}
		w.marker(span, choice{directive: &d.Directive, takesBody: d.Form == omp.Region})
		if isSection { // since OpenMP 5.1 it takes all up to the next one
			w.text("{", span)
			w.sections = append(w.sections, w.depth)
		}
	case omp.Metadirective, omp.BeginMetadirective:
		choices, err := d.Choices()
		if err != nil {
			return err
		}
		w.metadirective(choices, span)
		if d.Form == omp.BeginMetadirective {
			w.text("{", span)
		}
	case omp.EndMetadirective:
		w.text("}", span)
	default:
		w.declarative(d, span)
	}
	return nil
}

func (w *writer) endSection() {
	if n := len(w.sections); n > 0 && w.sections[n-1] == w.depth {
		w.raw("}")
		w.sections = w.sections[:n-1]
	}
}

// choice is a directive of either model, and when it applies.
type choice struct {
	omp.Selector
	directive *pragma.Directive
	takesBody bool
}

func (w *writer) metadirective(written []omp.Choice, span ir.Span) {
	var choices []choice
	for _, c := range written {
		choices = append(choices, choice{c.Selector, &c.Directive.Directive, c.Directive.Form == omp.Region})
	}
	if slices.ContainsFunc(choices, func(c choice) bool { return len(c.directive.Constructs) > 0 }) {
		w.marker(span, choices...)
	}
}

func (w *writer) marker(span ir.Span, choices ...choice) {
	marker := &marked.Marker{}
	w.src.Markers[w.text("if (0) {", span)] = marker
	takesBody := false
	for _, c := range choices {
		choice := marked.Choice{Contexts: c.Contexts, Condition: w.operand(c.Condition)}
		if d := c.directive; len(d.Constructs) > 0 {
			choice.Directive = &marked.Directive{
				Head:       ir.Directive{Model: d.Model, Name: d.Name, Constructs: d.Constructs, Label: d.Argument.String(), Span: span, NameSpan: d.NameSpan},
				StandAlone: !c.takesBody,
			}
			for _, clause := range d.Clauses {
				choice.Directive.Clauses = append(choice.Directive.Clauses, w.clause(clause))
			}
			takesBody = takesBody || c.takesBody
		}
		marker.Choices = append(marker.Choices, choice)
	}
	if takesBody {
		w.text("} else ", span)
	} else {
		w.text("} "+noBody, span)
	}
}

func (w *writer) clause(c pragma.Clause) marked.Clause {
	clause := marked.Clause{Head: c.Head, Value: w.operand(c.Value)}
	if len(c.Iterators) > 0 {
		w.raw("{")
		defer w.raw("}")
	}
	for _, it := range c.Iterators {
		iterator := marked.Iterator{Begin: w.operand(it.Begin), End: w.operand(it.End), Step: w.operand(it.Step)}
		iterator.Declaration = marked.Operand(len(w.src.Text))
		if len(it.Declaration) == 1 {
			w.text("int ", it.Declaration.Span())
		}
		declaration := slices.Clone(it.Declaration)
		declaration[0].Spaced = false
		w.tokens(declaration)
		w.raw(";")
		clause.Iterators = append(clause.Iterators, iterator)
	}
	for _, item := range c.Items {
		clause.Items = append(clause.Items, w.item(item))
	}
	return clause
}

func (w *writer) operand(tokens lex.Tokens) marked.Operand {
	if len(tokens) == 0 {
		return 0
	}
	offset := w.text("(", tokens[0].Span)
	w.tokens(tokens)
	w.text(");", tokens[len(tokens)-1].Span)
	return marked.Operand(offset)
}

func (w *writer) item(item pragma.Item) marked.Item {
	result := marked.Item{Text: item.Tokens.String(), Span: item.Tokens.Span()}
	result.Element = marked.Operand(w.text("(", item.Tokens[0].Span))
	w.base(item)
	for _, dim := range item.Dims {
		w.text("[", dim.Span)
		if len(dim.Lower) == 0 {
			w.raw("0")
		}
		w.tokens(dim.Lower)
		w.text("]", dim.Span)
	}
	w.text(");", item.Tokens[len(item.Tokens)-1].Span)
	for _, dim := range item.Dims {
		result.Dims = append(result.Dims, marked.Dim{
			Head: ir.Dim{
				Subscript: dim.Subscript, Span: dim.Span, LowerSpan: dim.Lower.Span(), LengthSpan: dim.Length.Span(),
				LowerText: dim.Lower.String(), LengthText: dim.Length.String(),
			},
			Lower: w.operand(dim.Lower), Length: w.operand(dim.Length), Stride: w.operand(dim.Stride),
		})
	}
	return result
}

// base writes "([n][m]) p" as a cast of p to a pointer to rows of m elements.
func (w *writer) base(item pragma.Item) {
	if len(item.Shape) == 0 {
		w.tokens(item.Base)
		return
	}
	w.raw("((__typeof__(*(")
	w.tokens(item.Base)
	w.raw(")) (*)")
	for _, length := range item.Shape[1:] {
		w.raw("[")
		w.tokens(length)
		w.raw("]")
	}
	w.raw(")(")
	w.tokens(item.Base)
	w.raw("))")
}
