package edit

import (
	"regexp"
	"slices"
	"strings"
)

// Group is the lines between two conditional directives of the preprocessor, the first of which is Test.
type Group struct {
	Test        string
	First, Last int32
}

var conditionalLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(if|el|endif)\w*.*`)

// GroupsNaming returns the groups whose code has an identifier. A group ends at the next conditional directive, even
// a nested one, and its pragmas do not count.
func (t *Text) GroupsNaming(identifier string) (groups []Group) {
	lines := conditionalLine.FindAllStringSubmatchIndex(t.raw, -1)
	for i := 0; i+1 < len(lines); i++ {
		opens, next := lines[i], lines[i+1]
		if t.raw[opens[2]:opens[3]] == "endif" {
			continue
		}
		if slices.Contains(name.FindAllString(t.code[opens[1]:next[0]], -1), identifier) {
			first, _ := t.position(opens[0])
			last, _ := t.position(next[0])
			groups = append(groups, Group{strings.Join(strings.Fields(t.raw[opens[0]:opens[1]]), " "), first + 1, last - 1})
		}
	}
	return groups
}
