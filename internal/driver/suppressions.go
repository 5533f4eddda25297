package driver

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for _, c := range all[name] {
			note := finding.Finding{Rule: rules.UnusedSuppression, Level: finding.Note, Span: c.Span, Subject: strings.Join(c.Rules, ",")}
			if c.Problem != "" {
				note.Message = "this suppression is not applied: " + c.Problem
				unused = append(unused, note)
			} else if idle := r.idleRules(c, found); len(idle) > 0 {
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

// concerns reports whether the request is about a file, as opposed to needing it for another.
func (r *run) concerns(name string) bool { return len(r.paths) == 0 || r.targetsByName[name] != nil }
