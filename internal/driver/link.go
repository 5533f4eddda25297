package driver

import (
	"cmp"
	"fmt"
	"slices"

	"omplint/internal/link"
)

// link sorts the parsed jobs into programs, and parses again those that need another model.
func (r *run) link() error {
	for {
		l := &linker{run: r, parsed: len(r.jobs), adopted: map[*job]bool{}, mayNeedReading: map[*job]bool{}}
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
	adopted map[*job]bool
	// mayNeedReading caches mayNeedOtherReading.
	mayNeedReading map[*job]bool
}

// isWaiting reports whether this attempt has added jobs, which must be parsed before the next.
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
