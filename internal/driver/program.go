package driver

import (
	"cmp"
	"slices"

	"omplint/analyzers"
	"omplint/rules"
)

// A program is the jobs of one executable or library, and what the rules said of them.
type program struct {
	// members starts with the one that has main, whose configuration counts.
	members []*job
	set     linkSet
	// borrowed holds the members that a larger program has too.
	borrowed map[*job]bool
	// edit is set if paths are followed only around the edited files.
	edit *analyzers.Edit
	// allSteps, if not 0, is the most that following all paths may take before the program counts as large.
	allSteps int
	result   rules.Result
	err      error
}

func (p *program) role() role {
	return slices.MaxFunc(p.members, func(a, b *job) int { return cmp.Compare(a.role, b.role) }).role
}

func (p *program) hasMain() bool { return p.members[0].unit.Symbols.HasMain }

func (p *program) has(is func(*job) bool) bool { return slices.ContainsFunc(p.members, is) }

// roots returns the members that the program is there for: the one with main, or all of a library.
func (p *program) roots() []*job {
	if p.hasMain() {
		return p.members[:1]
	}
	return p.members
}

// numbers returns the members' job numbers in order, so that two programs can be compared.
func (p *program) numbers() []int {
	var numbers []int
	for _, j := range p.members {
		numbers = append(numbers, j.number)
	}
	slices.Sort(numbers)
	return numbers
}
