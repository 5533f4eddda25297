package edit

import (
	"regexp"
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// A list is where a clause and its items lie. bounds holds the start and the end of each item.
type list struct {
	start, end int
	bounds     []int
}

func (t *Text) list(clause *ir.Clause) (l list, ok bool) {
	if l.start, l.end, ok = t.written(clause.Span); !ok || len(clause.Items) == 0 {
		return list{}, false
	}
	for _, item := range clause.Items {
		from, to, ok := t.written(item.Span)
		if !ok {
			return list{}, false
		}
		l.bounds = append(l.bounds, from, to)
	}
	return l, slices.IsSorted(slices.Concat([]int{l.start}, l.bounds, []int{l.end}))
}

// moveOut puts one item in a clause of its own, which starts with head, after what is left of its list.
func (t *Text) moveOut(l list, index int, head string) finding.Edit {
	var rest string
	switch {
	case len(l.bounds) == 2:
	case index == 0:
		rest = t.raw[l.start:l.bounds[0]] + t.raw[l.bounds[2]:l.end] + " "
	default:
		rest = t.raw[l.start:l.bounds[2*index-1]] + t.raw[l.bounds[2*index+1]:l.end] + " "
	}
	return t.replace(l.start, l.end, rest+head+t.raw[l.bounds[2*index]:l.bounds[2*index+1]]+")")
}

// Retype gives one item of a map clause another map type, to which modifiers may be prefixed. An
// item that shares its clause moves to one of its own.
func (t *Text) Retype(clause *ir.Clause, item *ir.Item, mapType string) (finding.Edit, bool) {
	l, ok := t.list(clause)
	index := slices.Index(clause.Items, item)
	if !ok || index < 0 {
		return finding.Edit{}, false
	}
	head := t.raw[l.start:l.bounds[0]]
	if from, to, ok := t.written(clause.TypeSpan); ok && l.start <= from && to <= l.bounds[0] {
		if len(clause.Items) == 1 {
			return t.replace(from, to, mapType), true
		}
		head = t.raw[l.start:from] + mapType + t.raw[to:l.bounds[0]]
	} else if clause.MapType != ir.MapOmitted || strings.Contains(head, ":") {
		return finding.Edit{}, false
	} else {
		head += mapType + ": "
	}
	return t.moveOut(l, index, head), true
}

// plainHead matches the start of an OpenACC clause with no modifier that another kind would have to keep.
var plainHead = regexp.MustCompile(`^\w+\s*\(\s*((zero|readonly)\s*:)?[\s\\]*$`)

// Rename gives one item of an OpenACC clause, or all if item is nil, another head, such as "copy(". An
// item that shares its clause moves to one of its own.
func (t *Text) Rename(clause *ir.Clause, item *ir.Item, head string) (finding.Edit, bool) {
	l, ok := t.list(clause)
	switch index := slices.Index(clause.Items, item); {
	case !ok || !plainHead.MatchString(t.raw[l.start:l.bounds[0]]) || item != nil && index < 0:
		return finding.Edit{}, false
	case item == nil || len(clause.Items) == 1:
		return t.replace(l.start, l.bounds[0], head), true
	default:
		return t.moveOut(l, index, head), true
	}
}

var deviceType = regexp.MustCompile(`\b(device_type|dtype)\b`)

// AddClause appends a clause to a directive. In an OpenACC directive with device_type it comes first,
// since it would otherwise hold only for that type of device.
func (t *Text) AddClause(d *ir.Directive, clause string) (finding.Edit, bool) {
	last := d.NameSpan
	if len(d.Clauses) > 0 && (d.Model != ir.OpenACC || !deviceType.MatchString(t.Spelling(d.Span))) {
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
