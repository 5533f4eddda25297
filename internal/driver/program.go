package driver

import (
	"cmp"
	"fmt"
	"slices"

	"omplint/analyzers"
	"omplint/internal/cache"
	"omplint/internal/config"
	"omplint/internal/ir"
	"omplint/internal/link"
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
	edit   *analyzers.Edit
	result rules.Result
	err    error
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

// link sorts the parsed jobs into programs, and parses again those that need another model.
func (r *run) link() error {
	for {
		l := &linker{run: r, parsed: len(r.jobs), adopted: map[*job]bool{}, inQuestion: map[*job]bool{}}
		if r.programs = l.allPrograms(); !l.isWaiting() {
			break
		}
		if err := r.parse(r.jobs[l.parsed:]); err != nil {
			return err
		}
	}
	r.dropLeftovers()
	r.markBorrowed()
	r.dropUnusedReadings()
	return nil
}

// A linker is one attempt to link a run.
type linker struct {
	*run
	parsed int // how many of the run's jobs have been tried
	// adopted holds the members of a database's listed programs, which come first. An unlisted file
	// among them starts no program of its own.
	adopted    map[*job]bool
	inQuestion map[*job]bool
}

func (l *linker) isWaiting() bool { return len(l.jobs) > l.parsed }

func (l *linker) allPrograms() (programs []*program) {
	seen := map[string]bool{}
	for _, set := range l.linkSets {
		set.spares = l.sparesFor(set)
		for _, p := range l.programsOf(set) {
			for _, j := range p.members {
				l.adopted[j.first] = l.adopted[j.first] || len(set.listed) > 0
			}
			if identity := fmt.Sprint(p.numbers()); !seen[identity] && p.role() > companion {
				seen[identity], programs = true, append(programs, p)
			}
		}
	}
	return programs
}

func (l *linker) partition(set linkSet) (programs []*program) {
	isAdopted := func(j *job) bool { return l.adopted[j.first] && len(set.listed) == 0 }
	own := slices.DeleteFunc(parsedOf(set.jobs), isAdopted)
	set.spares = parsedOf(set.spares)
	all := slices.Concat(own, set.spares)
	summaries := make([]*link.Summary, len(all))
	for i, j := range all {
		summaries[i] = &j.unit.Symbols
	}
	for _, part := range l.symbols.Partition(summaries[:len(own)], summaries[len(own):]...) {
		p := &program{set: set}
		for _, i := range part {
			p.members = append(p.members, all[i])
		}
		programs = append(programs, p)
	}
	return programs
}

// sparesFor returns the planned jobs that may supply what a set's own lack.
func (r *run) sparesFor(set linkSet) []*job {
	return slices.DeleteFunc(slices.Clone(r.jobs), func(j *job) bool {
		return j != j.first || set.database == nil || j.project.database != set.database || j.flagSet != set.jobs[0].flagSet ||
			!languageOf(j.path).isSource() || len(set.listed) > 0 && j.listed
	})
}

// markBorrowed leaves each job to the largest program that has it, so that the functions of a
// library are run for unknown callers once, and not once for each executable.
func (r *run) markBorrowed() {
	taken := map[*job]bool{}
	largestFirst := func(a, b *program) int { return cmp.Compare(len(b.members), len(a.members)) }
	for _, p := range slices.SortedStableFunc(slices.Values(r.programs), largestFirst) {
		p.borrowed = map[*job]bool{}
		for _, j := range p.members {
			p.borrowed[j], taken[j] = taken[j], true
		}
	}
}

func (p *program) numbers() []int {
	var numbers []int
	for _, j := range p.members {
		numbers = append(numbers, j.number)
	}
	slices.Sort(numbers)
	return numbers
}

// dropLeftovers drops the parts of a library that one executable leaves unused and others use.
func (r *run) dropLeftovers() {
	used := map[*job]bool{}
	for _, p := range r.programs {
		for _, j := range p.members {
			used[j] = used[j] || p.hasMain()
		}
	}
	r.programs = slices.DeleteFunc(r.programs, func(p *program) bool {
		return !p.hasMain() && !slices.ContainsFunc(p.members, func(j *job) bool { return !used[j] })
	})
}

func (r *run) analyse() error {
	return r.inParallel(Checking, len(r.programs), func(i int) {
		p := r.programs[i]
		p.err = guarded(func() (err error) {
			p.result, err = r.checkProgram(p)
			return err
		})
	})
}

func (r *run) checkProgram(p *program) (rules.Result, error) {
	key := r.resultKey(p, p.edit)
	if known, ok := r.session.results.get(key); ok {
		return known, nil
	}
	linked, unchanged, err := r.linkUnits(p)
	if err != nil {
		return rules.Result{}, err
	}
	settings := r.settings(p.members[0].project.config)
	settings.Edit = p.edit
	result, err := rules.Check(r.ctx, linked, settings)
	if err == nil && r.ctx.Err() == nil && unchanged {
		r.session.results.put(key, result)
		// Once this is committed, the next commit will ask for it by these entries.
		if p.edit != nil && p.edit.Steps > 0 && result.FaultsOnPaths {
			r.session.results.put(r.resultKey(p, withEntries(p.edit, result.NearEntries)), result)
		}
	}
	return result, err
}

// linkUnits loads a program's units. unchanged says that they are still those that were parsed.
func (r *run) linkUnits(p *program) (linked *ir.Program, unchanged bool, err error) {
	var units, borrowed, libraries []*ir.Unit
	unchanged = true
	for _, j := range p.members {
		unit, unitKey, err := r.load(j)
		if err != nil {
			return nil, false, err
		}
		units, unchanged = append(units, unit), unchanged && unitKey == j.unit.key
		if p.borrowed[j] {
			borrowed = append(borrowed, unit)
		}
		if j.isInLibrary() {
			libraries = append(libraries, unit)
		}
	}
	linked = link.Link(units)
	linked.Borrowed, linked.Libraries = borrowed, libraries
	return linked, unchanged, nil
}

// resultKey covers all that the rules are given. That includes the text beside the IR, since
// findings quote it and fixes are fitted to it. Levels and suppressions are applied later.
func (r *run) resultKey(p *program, edit *analyzers.Edit) memoKey {
	c, checkout := p.members[0].project.config, p.members[0].checkout()
	parts := []string{"result", r.settings(c).Toolchain, fmt.Sprint(c.Limits), string(c.ModelText), checkout.Strip(fmt.Sprintf("%#v", edit))}
	seen := map[string]bool{}
	for _, j := range p.members {
		parts = append(parts, j.parser.Portable(j.unit.key).String(), checkout.Strip(j.command.Project), fmt.Sprint(p.borrowed[j], j.isInLibrary()))
		for _, path := range append([]string{j.unit.Symbols.Path}, j.unit.Includes...) {
			if !seen[path] {
				seen[path] = true
				parts = append(parts, r.digestOf(path))
			}
		}
	}
	return memoKey{cache.NewKey(parts...), checkout}
}

// digestOf hashes a file once, however many programs have it.
func (r *run) digestOf(path string) string {
	digest, known := r.digests.Load(path)
	if !known {
		digest = cache.NewKey(string(r.sources.File(path).Content())).String()
		r.digests.Store(path, digest)
	}
	return digest.(string)
}

func (r *run) settings(c *config.Config) rules.Settings {
	return rules.Settings{
		Toolchain:          cmp.Or(r.options.Toolchain, c.Toolchain),
		Models:             c.Models,
		TeamWarningBytes:   c.Limits.TeamWarningBytes,
		TeamErrorBytes:     c.Limits.TeamErrorBytes,
		ThreadWarningBytes: c.Limits.ThreadWarningBytes,
		MaxSteps:           c.Limits.Steps,
		MaxDepth:           c.Limits.CallDepth,
		Sources:            r.sources,
	}
}
