package prune

import (
	"slices"
	"strings"

	"omplint/frontend/internal/align"
)

// Selection says which of the user's names decided what was kept. While those stay as they are, so
// does the pruned text.
type Selection struct {
	// Used holds the declared names that the user's code wants, and Unused those that nothing does.
	// Each is a sorted list with spaces between the names, and a "." before a member's.
	Used, Unused string
	// AtNamespaceScope says of each System piece whether it could be pruned.
	AtNamespaceScope []bool
}

func (w want) String() string {
	if w.isMember {
		return "." + w.name
	}
	return w.name
}

func parseWant(word string) want {
	name, isMember := strings.CutPrefix(word, ".")
	return want{name, isMember}
}

// selection describes a finished pruning, given what the user's code wanted.
func (p *pruner) selection(direct map[want]bool, atNamespaceScope []bool) Selection {
	var used, unused []string
	for w := range p.waiting {
		if direct[w] {
			used = append(used, w.String())
		} else if !p.wanted[w] {
			unused = append(unused, w.String())
		}
	}
	slices.Sort(used)
	slices.Sort(unused)
	return Selection{strings.Join(used, " "), strings.Join(unused, " "), atNamespaceScope}
}

// Suits reports whether pruning would keep the same for pieces whose user's code has been edited.
func (s Selection) Suits(pieces []align.Piece) bool {
	p := newPruner(false)
	if !slices.Equal(p.readUserCode(pieces), s.AtNamespaceScope) {
		return false
	}
	for word := range strings.FieldsSeq(s.Used) {
		if !p.wanted[parseWant(word)] {
			return false
		}
	}
	for word := range strings.FieldsSeq(s.Unused) {
		if p.wanted[parseWant(word)] {
			return false
		}
	}
	return true
}
