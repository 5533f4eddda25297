package driver

import (
	"cmp"
	"fmt"
	"slices"

	"omplint/analyzers"
	"omplint/internal/coverage"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// To follow all paths of a large program takes minutes, and nobody waits that long for a commit or a
// keystroke. So after an edit only the code around it is run, and the report says so. The choice rests
// on the program and the edited paths alone, never on the clock or on what is cached.

const (
	defaultLargeProgram = 25_000
	// stepsPerFile is what each edited source allows for the functions around it.
	stepsPerFile = 100_000
)

// focusLargePrograms limits each large program to the code around the edit. It drops one whose edited
// files all belong to a larger program too.
func (r *run) focusLargePrograms() {
	if !r.request.Changed {
		return
	}
	all := len(r.programs)
	r.programs = slices.DeleteFunc(r.programs, func(p *program) bool {
		if today := r.past.counterpartOf(p); today != nil {
			p.edit = today.editForComparison()
			return false
		}
		if !p.isLarge() || p.isMostlyEdited() {
			return false
		}
		p.edit = r.editOf(p)
		return p.edit.Steps == 0
	})
	r.leftOut = all - len(r.programs)
}

// counterpartOf returns today's version of an earlier program, or nil.
func (p *past) counterpartOf(earlier *program) *program {
	if p == nil {
		return nil
	}
	first := earlier.members[0]
	isFirst := func(j *job) bool {
		return j.name == first.name && j.flagSet == first.flagSet && j.command.Reading == first.command.Reading
	}
	for _, today := range p.today {
		if isFirst(today.members[0]) && slices.Equal(today.set.listed, earlier.set.listed) {
			return today
		}
	}
	return nil
}

// editForComparison returns what to run of the program's earlier version, to see which findings it had already.
func (p *program) editForComparison() *analyzers.Edit {
	if p.edit != nil && !p.result.FaultsOnPaths {
		return &analyzers.Edit{}
	}
	return withEntries(p.edit, p.result.NearEntries)
}

// withEntries replaces an edit's budget by the functions that it paid for. In another version of the code
// the same budget would run out at another function.
func withEntries(edit *analyzers.Edit, entries []ir.ID) *analyzers.Edit {
	if edit == nil {
		return nil
	}
	return &analyzers.Edit{Files: edit.Files, Includers: edit.Includers, Entries: entries}
}

// isLarge reports whether following all paths would take too long. The limit is higher for a program that
// offloads throughout: its walk from main loses little time in host code, and finds many faults that nothing else does.
func (p *program) isLarge() bool {
	const denseSpacing, denseAllowance = 200, 4
	size, sites := 0, 0
	for _, j := range p.members {
		size, sites = size+j.unit.Size, sites+j.unit.Sites
	}
	limit := cmp.Or(p.members[0].project.config.Limits.LargeProgram, defaultLargeProgram)
	if size <= sites*denseSpacing {
		limit *= denseAllowance
	}
	return size >= limit
}

func (p *program) isMostlyEdited() bool {
	return 2*len(slices.DeleteFunc(slices.Clone(p.members), func(j *job) bool { return j.role != wanted })) > len(p.members)
}

// editOf names the edited files as a program's units spell them. It allows no steps if all their units
// are borrowed from larger programs.
func (r *run) editOf(p *program) *analyzers.Edit {
	edit := &analyzers.Edit{}
	for _, j := range p.members {
		if j.role == companion || p.borrowed[j] {
			continue
		}
		edit.Steps += stepsPerFile
		if j.role == includer {
			edit.Includers = append(edit.Includers, j.unit.Symbols.Path)
		} else {
			edit.Files = append(edit.Files, j.unit.Symbols.Path)
		}
		for _, path := range j.unit.Includes {
			if r.targetsByName[r.names.of(path)] != nil && !slices.Contains(edit.Files, path) {
				edit.Files = append(edit.Files, path)
			}
		}
	}
	return edit
}

// noticeFocus says what a large program's run left out.
func (r *run) noticeFocus(summary *report.Summary) {
	i := slices.IndexFunc(r.programs, func(p *program) bool { return p.edit != nil })
	if summary.AroundEdit = i >= 0 || r.leftOut > 0; !summary.AroundEdit {
		return
	}
	message, place := "this is a large program, so paths were followed only around the edited files", ir.Span{}
	if r.leftOut > 0 {
		message += fmt.Sprintf(", and not in the %s with them", coverage.Plural(r.leftOut, "other large program"))
	}
	if len(r.targets) > 0 {
		place.File = r.targets[0].name
	}
	r.notice(finding.Note, place, message, coverage.CheckWhole)
}
