package mutate

import (
	"fmt"
	"slices"
	"strings"
)

// An edit replaces a part of a source file.
type edit struct {
	old span
	new string
}

// applyAll makes edits that do not overlap. It moves no line.
func applyAll(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return b.old.start - a.old.start })
	for _, e := range edits {
		lineEnd := "\\\n"
		if strings.HasPrefix(e.old.text, "#") {
			lineEnd = "\n"
		}
		lost := max(0, strings.Count(e.old.text, "\n")-strings.Count(e.new, "\n"))
		source = source[:e.old.start] + e.new + strings.Repeat(lineEnd, lost) + source[e.old.end():]
	}
	return source
}

// A Mutation is one mistake in a source file. It moves no line.
type Mutation struct {
	Operator Operator
	Line     int // of the directive, call or guard
	edit
	arrival     edit // puts in elsewhere what the first edit takes away; zero if nothing moves
	arrivalLine int
}

// Apply returns the mutant of source.
func (m Mutation) Apply(source string) string { return applyAll(source, []edit{m.edit, m.arrival}) }

func (m Mutation) String() string {
	if m.arrivalLine > 0 {
		return fmt.Sprintf("%s: `%s` moves to line %d", m.Operator, oneLine(m.old.text), m.arrivalLine)
	}
	return fmt.Sprintf("%s: `%s` becomes `%s`", m.Operator, oneLine(m.old.text), oneLine(m.new))
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "\\", "")), " ")
}
