package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"omplint/internal/finding"
)

// A directive that is wrong for thirty list items has thirty faults, each of which can be suppressed or
// be in a baseline. They form a group, and what is left of it is shown as one finding.

// shares notes some causes that the finding may have in common with others of its kind.
func (d *draft) shares(causes ...cause) { d.shared = append(d.shared, causes...) }

// group returns the name of the group to which a finding belongs, or "".
func (c *checker) group(d *draft) (name string) {
	for i := range d.shared {
		d.shared[i].name += fmt.Sprint(d.kind, d.Level == finding.Note)
		name = cmp.Or(name, c.groups[d.shared[i]])
	}
	for _, shared := range d.shared {
		name = cmp.Or(name, fmt.Sprint(c.rule, shared.place, shared.name))
		c.groups[shared] = name
	}
	return name
}

// Groups divides values by the Group of their findings. The groups are in the order of their first members,
// and each starts with its gravest.
func Groups[T any](all []T, findingOf func(T) finding.Finding) (groups [][]T) {
	index := map[string]int{}
	for _, member := range all {
		name := findingOf(member).Group
		i, known := index[name]
		if !known || name == "" {
			i = len(groups)
			index[name], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], member)
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b T) int { return cmp.Compare(findingOf(b).Level, findingOf(a).Level) })
	}
	return groups
}

// Gather returns the finding that stands for the members of a group.
func Gather(group []finding.Finding) finding.Finding {
	const mostNamed = 3
	whole, others := group[0], group[1:]
	whole.Related = slices.Clip(whole.Related)
	var names []string
	for _, f := range others {
		if name := quoteOr(f.Item, "another item"); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if f.Span != whole.Span {
			whole.Related = append(whole.Related, finding.Related{Span: f.Span, Message: "the same holds for " + quoteOr(f.Item, "this item")})
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	switch last := len(names) - 1; {
	case last == 0:
		whole.Message += "; likewise " + names[0]
	case last > 0:
		whole.Message += "; likewise " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return whole
}
