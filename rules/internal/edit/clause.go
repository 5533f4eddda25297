package edit

import (
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// Retype gives one item of a map clause another map type, to which modifiers may be prefixed. An
// item that shares its clause moves to one of its own.
func (t *Text) Retype(clause *ir.Clause, item *ir.Item, mapType string) (finding.Edit, bool) {
	start, end, ok := t.written(clause.Span)
	index := slices.Index(clause.Items, item)
	if !ok || index < 0 {
		return finding.Edit{}, false
	}
	// bounds holds the start and the end of each item.
	var bounds []int
	for _, it := range clause.Items {
		from, to, ok := t.written(it.Span)
		if !ok {
			return finding.Edit{}, false
		}
		bounds = append(bounds, from, to)
	}
	if !slices.IsSorted(slices.Concat([]int{start}, bounds, []int{end})) {
		return finding.Edit{}, false
	}

	head := t.raw[start:bounds[0]]
	if from, to, ok := t.written(clause.TypeSpan); ok && start <= from && to <= bounds[0] {
		if len(clause.Items) == 1 {
			return t.replace(from, to, mapType), true
		}
		head = t.raw[start:from] + mapType + t.raw[to:bounds[0]]
	} else if clause.MapType != ir.MapOmitted || strings.Contains(head, ":") {
		return finding.Edit{}, false
	} else {
		head += mapType + ": "
	}
	own := head + t.raw[bounds[2*index]:bounds[2*index+1]] + ")"

	var rest string
	switch {
	case len(clause.Items) == 1:
	case index == 0:
		rest = t.raw[start:bounds[0]] + t.raw[bounds[2]:end] + " "
	default:
		rest = t.raw[start:bounds[2*index-1]] + t.raw[bounds[2*index+1]:end] + " "
	}
	return t.replace(start, end, rest+own), true
}

// AddClause appends a clause to a directive.
func (t *Text) AddClause(d *ir.Directive, clause string) (finding.Edit, bool) {
	last := d.NameSpan
	if len(d.Clauses) > 0 {
		last = d.Clauses[len(d.Clauses)-1].Span
	}
	_, end, ok := t.written(last)
	if !ok || d.Span.Expanded {
		return finding.Edit{}, false
	}
	return t.replace(end, end, " "+clause), true
}

// RemoveClause deletes a clause and what separates it from the text before it.
func (t *Text) RemoveClause(clause *ir.Clause) (finding.Edit, bool) {
	start, end, ok := t.written(clause.Span)
	if !ok {
		return finding.Edit{}, false
	}
	return t.replace(len(strings.TrimRight(t.raw[:start], " \t,\\\n")), end, ""), true
}

// Section is the parts of a subscript or an array section as they are written, macros unexpanded.
type Section struct {
	First, Length string
	// LengthSpan is not valid for a subscript.
	LengthSpan ir.Span
}

// Section splits the text from "[" to "]" at its colons.
func (t *Text) Section(dim *ir.Dim) (Section, bool) {
	start, end, ok := t.written(dim.Span)
	if !ok || end-start < 2 || t.raw[start] != '[' || strings.ContainsAny(t.raw[start:end], `?'\`) || strings.Contains(t.raw[start:end], "/*") {
		return Section{}, false
	}
	var parts []ir.Span
	from := start + 1
	for i, depth := from, 0; i < end; i++ {
		if strings.HasPrefix(t.raw[i:], "::") {
			i++
		} else if depth += nesting(t.raw[i]); depth < 0 || depth == 0 && t.raw[i] == ':' {
			part := strings.TrimSpace(t.raw[from:i])
			first := from + strings.Index(t.raw[from:i], part)
			parts = append(parts, t.replace(first, first+len(part), "").Span)
			from = i + 1
		}
	}
	// A macro may hide a colon.
	if len(parts) == 0 || (len(parts) == 1) != dim.Subscript {
		return Section{}, false
	}
	s := Section{First: t.Spelling(parts[0])}
	if !dim.Subscript {
		s.Length, s.LengthSpan = t.Spelling(parts[1]), parts[1]
	}
	return s, true
}
