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
	"omplint/rules"
)

// To follow all paths of a large program takes minutes, and nobody waits that long for a commit or a
// keystroke. So after an edit only the code around it is run, and the report says so. The choice rests
// on the program and the edited paths alone, never on the clock or on what is cached.

const (
	defaultLargeProgram = 25_000
	// A smaller program may take this many steps for each instruction of the limit.
	stepsPerInstruction = 20
	// stepsPerFile is what each edited source allows for the functions around it.
	stepsPerFile = 100_000
)

// focusLargePrograms limits each large program to the code around the edit. Size does not always tell, so it
// also bounds the steps of the others.
func (r *run) focusLargePrograms() {
	if !r.request.Changed {
		return
	}
	for _, p := range slices.Clone(r.programs) {
		switch today := r.past.counterpartOf(p); {
		case today != nil:
			r.focus(p, today.editForComparison())
		case p.isMostlyEdited():
		case p.isLarge():
			r.focusOrLeaveOut(p)
		default:
			p.allSteps = stepsPerInstruction * p.largeSize()
		}
	}
}

// focusSlowPrograms does the same for the programs that have proved to need too many steps, and returns those
// that are to be checked again.
func (r *run) focusSlowPrograms() (again []*program) {
	for _, p := range slices.Clone(r.programs) {
		if p.isExceededBy(p.result) {
			if p.allSteps = 0; r.focusOrLeaveOut(p) {
				again = append(again, p)
			}
		}
	}
	return again
}

func (p *program) isExceededBy(result rules.Result) bool {
	return p.allSteps > 0 && result.Steps > p.allSteps
}

// focusOrLeaveOut drops a program whose edited files all belong to a larger one too.
func (r *run) focusOrLeaveOut(p *program) (isKept bool) {
	if p.edit = r.editOf(p); p.edit.Steps > 0 {
		r.focus(p, p.edit)
		return true
	}
	r.programs, r.leftOut = slices.DeleteFunc(r.programs, func(other *program) bool { return other == p }), append(r.leftOut, p)
	return false
}

// focus gives a program its edit, which is nil for all paths.
func (r *run) focus(p *program, edit *analyzers.Edit) {
	if p.edit = edit; edit != nil && r.past != nil && r.past.focus != nil {
		p.edit = r.editOfFiles(p, r.past.focus)
	}
}

func (p *program) isFocused() bool { return p.edit != nil }

// filesOfLargePrograms returns the names of the files that may run on paths which were not followed.
func (r *run) filesOfLargePrograms() map[string]bool {
	names := map[string]bool{}
	for _, p := range slices.Concat(r.programs, r.leftOut) {
		if p.isFocused() {
			r.addFilesOf(p, names)
		}
	}
	return names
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
	if p.isFocused() && !p.result.FaultsOnPaths {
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

// isLarge reports whether following all paths would take too long. The limit is higher for an application that
// offloads throughout: its walk from main loses little time in host code, and finds many faults that nothing else does.
func (p *program) isLarge() bool {
	const denseSpacing, denseAllowance = 200, 4
	size, sites := 0, 0
	for _, j := range p.members {
		size, sites = size+j.unit.Size, sites+j.unit.Sites
	}
	limit := p.largeSize()
	if size <= sites*denseSpacing && p.hasMain() {
		limit *= denseAllowance
	}
	return size >= limit
}

func (p *program) largeSize() int {
	return cmp.Or(p.members[0].project.config.Limits.LargeProgram, defaultLargeProgram)
}

func (p *program) isMostlyEdited() bool {
	return 2*len(slices.DeleteFunc(slices.Clone(p.members), func(j *job) bool { return j.role != wanted })) > len(p.members)
}

// editOf names the edited files as a program's units spell them. It allows no steps if all their units
// are borrowed from larger programs.
func (r *run) editOf(p *program) *analyzers.Edit {
	edit := &analyzers.Edit{}
	for _, j := range p.members {
		if p.borrowed[j] {
			continue
		}
		switch j.role {
		case includer:
			edit.Includers, edit.Steps = append(edit.Includers, j.unit.Symbols.Path), edit.Steps+stepsPerFile
		case wanted:
			edit.Files, edit.Steps = append(edit.Files, j.unit.Symbols.Path), edit.Steps+stepsPerFile
		}
		// A companion may have an edited header too: a glance does not see an #include of a macro.
		for _, path := range j.unit.Includes {
			if r.targetsByName[r.names.of(path)] != nil && !slices.Contains(edit.Files, path) {
				edit.Files = append(edit.Files, path)
			}
		}
	}
	return edit
}

// editOfFiles asks for the functions in some named files to be run, and for no others.
func (r *run) editOfFiles(p *program, names map[string]bool) *analyzers.Edit {
	edit := &analyzers.Edit{}
	for _, j := range p.members {
		for _, path := range append([]string{j.unit.Symbols.Path}, j.unit.Includes...) {
			if names[r.names.of(path)] && !slices.Contains(edit.Files, path) {
				edit.Files = append(edit.Files, path)
			}
		}
	}
	return edit
}

// noticeFocus says what a large program's run left out.
func (r *run) noticeFocus(summary *report.Summary) {
	summary.AroundEdit = len(r.leftOut) > 0 || slices.ContainsFunc(r.programs, (*program).isFocused)
	if !summary.AroundEdit {
		return
	}
	message, place := "this is a large program, so paths were followed only around the edited files", ir.Span{}
	if len(r.leftOut) > 0 {
		message += fmt.Sprintf(", and not in the %s that they are linked into", coverage.Plural(len(r.leftOut), "other large program"))
	}
	if len(r.targets) > 0 {
		place.File = r.targets[0].name
	}
	r.notice(finding.Note, place, message, coverage.CheckWhole)
}
