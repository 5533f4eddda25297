package lower

import (
	"slices"

	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/marked"
	"omplint/internal/ir"
)

// markerOperands holds a marker's operand statements by the offset at which each starts.
type markerOperands map[marked.Operand]*clang.Node

func (m markerOperands) add(block *clang.Node) {
	for _, n := range block.Kids {
		if n.Kind() == clang.CompoundStmt {
			m.add(n)
		} else if start, _ := n.Extent(); start > 0 {
			m[marked.Operand(start)] = n
		}
	}
}

// marker lowers a directive, or the choices of a metadirective.
func (b *builder) marker(marker *marked.Marker, block, body *clang.Node) {
	operands := markerOperands{}
	operands.add(block)
	if d := marker.Choices[0].Directive; d != nil && d.Head.Has(ir.Declare) {
		b.dataToEndOfBlock(d, operands)
		return
	}
	after, span := &ir.Block{}, b.here
	for _, choice := range marker.Choices {
		next := &ir.Block{}
		if choice.Directive != nil {
			span = choice.Directive.Head.Span
		}
		for _, context := range choice.Contexts {
			holds := &ir.Block{}
			b.branch(&ir.InContext{Context: context}, holds, next, span)
			b.start(holds)
		}
		if cond := operands[choice.Condition]; cond != nil {
			holds := &ir.Block{}
			b.condition(cond, holds, next)
			b.start(holds)
		}
		if choice.Directive != nil {
			b.scope(body, func() { b.fullExpression(func() { b.directive(choice.Directive, operands, body) }) })
		}
		if choice.Directive == nil || choice.Directive.StandAlone {
			b.repeatableBody(body)
		}
		b.jump(after)
		b.start(next)
	}
	b.start(after)
}

// repeatableBody lowers a body of which a metadirective may have several copies, each with its own labels.
func (b *builder) repeatableBody(body *clang.Node) {
	b.substatement(body)
	body.Walk(func(n *clang.Node) {
		if n.Kind() == clang.LabelStmt {
			delete(b.labels, n.Name())
		}
	})
}

func (b *builder) directive(written *marked.Directive, operands markerOperands, body *clang.Node) {
	d := written.Head
	b.here, d.End = d.Span, d.Span
	for _, clause := range written.Clauses {
		d.Clauses = append(d.Clauses, b.clause(clause, operands))
	}
	if d.Model == ir.OpenACC && b.src.OpenACC != ir.OpenACCOfGCC {
		b.forgetElementLengths(&d)
	}
	if !written.StandAlone {
		d.End = b.endSpan(body)
		outer := b.graph
		b.enclosing = append(b.enclosing, outer.cleanups)
		b.graph = newGraph()
		b.nested = true
		b.statement(body)
		d.Body = b.closeGraph(d.End)
		b.graph, b.enclosing, b.here = outer, b.enclosing[:len(b.enclosing)-1], d.Span
		b.addDevicePointers(&d)
	}
	b.emit(&d)
}

// forgetElementLengths gives an unknown length to data such as a[n]. OpenACC says that this is one element, but
// there is code for NVIDIA's compilers that means a[0:n] by it.
func (b *builder) forgetElementLengths(d *ir.Directive) {
	for _, c := range d.Clauses {
		for i := 0; (c.Kind == ir.Map || c.Kind == ir.To || c.Kind == ir.From) && i < len(c.Items); i++ {
			item := c.Items[i]
			isPlain := func(dim ir.Dim) bool { return !dim.Subscript || isZero(dim.Lower) }
			if len(item.Dims) == 0 || !item.Type.IsNumber() || slices.ContainsFunc(item.Dims, isPlain) {
				continue
			}
			item.Dims = item.Dims[:1]
			item.Dims[0].Subscript, item.Dims[0].Lower, item.Dims[0].Length = false, constant(0), b.unknown(b.sizeType)
		}
	}
}

func (b *builder) clause(written marked.Clause, operands markerOperands) *ir.Clause {
	c := written.Head
	c.Value = b.clauseValue(operands[written.Value], nil)
	for _, it := range written.Iterators {
		decl := operands[it.Declaration]
		if decl == nil || len(decl.Kids) == 0 {
			continue
		}
		v := b.begin(b.declareLocal(decl.Kids[0], b.ctype(decl.Kids[0].Type())))
		unknown := b.unknown(v.typ)
		c.Iterators = append(c.Iterators, ir.Iterator{
			Local: v.Local,
			Begin: b.clauseValue(operands[it.Begin], unknown),
			End:   b.clauseValue(operands[it.End], unknown),
			Step:  b.clauseValue(operands[it.Step], constant(1)),
		})
	}
	for _, item := range written.Items {
		if element := operands[item.Element]; element != nil {
			c.Items = append(c.Items, b.item(item, strip(element), operands))
		}
	}
	return &c
}

// clauseValue returns the value of an operand, or omitted if it is not written.
func (b *builder) clauseValue(n *clang.Node, omitted ir.Expr) ir.Expr {
	switch {
	case n == nil:
		return omitted
	case !b.typeOf(n).IsScalar():
		return b.unknown(b.intType)
	}
	return b.value(n)
}

func (b *builder) item(written marked.Item, element *clang.Node, operands markerOperands) *ir.Item {
	t := b.typeOf(element)
	item := &ir.Item{Text: written.Text, Span: written.Span, Type: t.Type}
	firstSection := slices.IndexFunc(written.Dims, func(d marked.Dim) bool { return !d.Head.Subscript })
	if firstSection < 0 {
		firstSection = len(written.Dims)
	}

	// Peel the subscripts off, from the last, up to one that follows a single pointer.
	n := element
	for i, dim := range slices.Backward(written.Dims) {
		if n.Kind() != clang.SubscriptExpr {
			if !dim.Head.Subscript && n == element { // a section of a class with an operator[]
				d := b.dimension(dim, constant(0), t.pointerTo(), operands)
				item.Dims = append(item.Dims, d)
			}
			break
		}
		array, index, arrayType := b.subscripted(n)
		d := b.dimension(dim, b.value(index), arrayType, operands)
		d.Indirect = !arrayType.isArray() && i > firstSection
		item.Dims = slices.Insert(item.Dims, 0, d)
		if !arrayType.isArray() && !d.Indirect {
			item.Base = b.value(array)
			return item
		}
		n = strip(array)
	}
	if len(item.Dims) > 0 && item.Dims[0].Indirect {
		item.Base = b.unknown(t.pointerTo())
	} else {
		item.Base = b.address(n)
	}
	return item
}

// dimension completes a subscript or a section of an array or a pointer.
func (b *builder) dimension(written marked.Dim, lower ir.Expr, of *ctype, operands markerOperands) ir.Dim {
	d := written.Head
	d.Lower, d.Step = lower, b.unknown(b.sizeType)
	if of.elem != nil {
		d.Step = b.sizeOf(of.elem)
	}
	d.Stride = b.clauseValue(operands[written.Stride], constant(1))
	switch d.Length = b.clauseValue(operands[written.Length], nil); {
	case d.Subscript:
		d.Length = constant(1)
	case d.Length != nil:
	case !of.isArray():
		d.Length = b.unknown(b.sizeType)
	default:
		if d.Length = b.lengthOf(of); !isZero(lower) {
			d.Length = arithmetic(ir.Sub, d.Length, lower, b.sizeType)
		}
		if written.Stride != 0 {
			rounded := arithmetic(ir.Add, d.Length, arithmetic(ir.Sub, d.Stride, constant(1), b.sizeType), b.sizeType)
			d.Length = arithmetic(ir.Div, rounded, d.Stride, b.sizeType)
		}
	}
	return d
}
