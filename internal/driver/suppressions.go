package driver

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"omplint/internal/compdb"
	"omplint/internal/config"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/suppress"
	"omplint/rules"
)

// comments holds the suppressions of each file.
type comments map[string][]suppress.Comment

func (r *run) suppressions(checked []string) comments {
	all := comments{}
	for _, name := range checked {
		all[name] = suppress.Find(name, r.sources.File(name), r.ruleIDs)
	}
	return all
}

func (all comments) covering(f finding.Finding) *suppress.Comment {
	for _, place := range f.Places() {
		inFile := all[place.File]
		for i := range inFile {
			if inFile[i].Covers(f.Rule, place.Line) {
				return &inFile[i]
			}
		}
	}
	return nil
}

// unusedSuppressions reports the comments that silence nothing, where the run can tell.
func (r *run) unusedSuppressions(all comments, found []finding.Finding) []finding.Finding {
	var unused []finding.Finding
	inPart := sync.OnceValue(r.checkedInPart)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, c := range all[name] {
			note := finding.Finding{Rule: rules.UnusedSuppression, Level: finding.Note, Span: c.Span, Subject: strings.Join(c.Rules, ",")}
			if c.Problem != "" {
				note.Message = "this suppression is not applied: " + c.Problem
				unused = append(unused, note)
			} else if idle := r.idleRules(c, found); len(idle) > 0 && !inPart()[name] {
				note.Message = fmt.Sprintf("this suppression silences no %s finding", strings.Join(idle, " or "))
				note.Help = "remove it, or move it to the line that the finding points at"
				unused = append(unused, note)
			}
		}
	}
	return unused
}

func (r *run) idleRules(c suppress.Comment, found []finding.Finding) []string {
	name := c.Span.File
	if !r.concerns(name) || slices.ContainsFunc(r.directives, func(d directive) bool {
		return d.span.File == name && c.First <= d.span.Line && d.span.Line <= c.Last && d.omitted()
	}) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Rules), func(rule string) bool {
		return rule == rules.UnusedSuppression || r.configOf(name).Level(rule, name, finding.Note) == config.Off ||
			slices.ContainsFunc(found, func(f finding.Finding) bool {
				return f.Rule == rule && slices.ContainsFunc(f.Places(), func(at ir.Span) bool { return at.File == name && c.Covers(rule, at.Line) })
			})
	})
}

// checkedInPart returns the files of the programs that were not analysed whole. What is missing may
// be just what a comment's finding needs.
func (r *run) checkedInPart() map[string]bool {
	partial := map[string]bool{}
	for _, p := range slices.Concat(r.programs, r.leftOut) {
		if !r.isWhole(p) {
			r.addFilesOf(p, partial)
		}
	}
	return partial
}

// addFilesOf adds the names of a program's sources and headers to a set.
func (r *run) addFilesOf(p *program, names map[string]bool) {
	maps.Copy(names, r.headersOf(p))
	for _, j := range p.members {
		names[j.name] = true
	}
}

func (r *run) isWhole(p *program) bool {
	if r.request.FirstLook || p.err != nil || p.isFocused() || p.set.extent == partOfProject {
		return false
	}
	members := sync.OnceValue(func() (reached [][]string) {
		for _, j := range p.members {
			reached = append(reached, r.reach(j.command))
		}
		return reached
	})
	touches := func(other *choice, related func(a, b []string) bool) bool {
		reached := r.reachOf(other)
		return slices.ContainsFunc(members(), func(member []string) bool { return related(reached, member) })
	}
	taken := map[string]bool{}
	for _, j := range p.set.jobs {
		if taken[j.name] = true; j.unit == nil && touches(&j.choice, r.areKin) {
			return false
		}
	}
	// A user who names a few files has said that a shared header does not make others a part of them.
	return !slices.ContainsFunc(p.set.listed, func(e *compdb.Entry) bool {
		name := r.names.of(e.File)
		return languageOf(name).isSource() && !taken[name] && !r.excluded(name) &&
			touches(listedChoice(e, p.members[0].project, companion), r.shareFunction)
	})
}

// concerns reports whether the request is about a file, as opposed to needing it for another.
func (r *run) concerns(name string) bool { return len(r.paths) == 0 || r.targetsByName[name] != nil }
