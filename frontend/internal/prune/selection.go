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
	// Each is a list with a line for each name, after a "." for a member's or else a space.
	Used, Unused string
	// AtNamespaceScope says of each System piece whether it could be pruned.
	AtNamespaceScope []bool
}

// selection describes a finished pruning.
func (p *pruner) selection(atNamespaceScope []bool) Selection {
	var used, unused strings.Builder
	for _, u := range p.declared {
		list := &unused
		if u.byUser {
			list = &used
		} else if u.wanted {
			continue
		}
		if u.isMember {
			list.WriteByte('.')
		} else {
			list.WriteByte(' ')
		}
		list.WriteString(u.name)
		list.WriteByte('\n')
	}
	return Selection{used.String(), unused.String(), atNamespaceScope}
}

// Suits reports whether pruning would keep the same for pieces whose user's code has been edited.
func (s Selection) Suits(pieces []align.Piece) bool {
	p := newPruner(false)
	return slices.Equal(p.readUserCode(pieces), s.AtNamespaceScope) && p.allAre(s.Used, true) && p.allAre(s.Unused, false)
}

func (p *pruner) allAre(list string, wanted bool) bool {
	for line := range strings.Lines(list) {
		sym := p.symbols[strings.TrimSuffix(line[1:], "\n")]
		if (sym != nil && (sym.global.wanted || line[0] == '.' && sym.member.wanted)) != wanted {
			return false
		}
	}
	return true
}
