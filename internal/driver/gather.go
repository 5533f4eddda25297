package driver

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"omplint/internal/config"
	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/report"
	"omplint/internal/traffic"
	"omplint/rules"
)

// gather puts the programs' results together and applies the user's settings to them.
func (r *run) gather() (*report.Report, error) {
	checked := r.checked()
	r.directives = r.findDirectives()
	for _, name := range checked {
		r.inputs[name] = true
		if _, err := r.configFor(filepath.Dir(name)); err != nil {
			return nil, err
		}
	}

	var found []finding.Finding
	inLargeProgram := sync.OnceValue(r.filesOfLargePrograms)
	for _, p := range r.programs {
		for _, f := range r.weighPremises(p) {
			if f.IsOfAllRuns && inLargeProgram()[r.names.of(f.Span.File)] ||
				slices.ContainsFunc(r.programs, func(other *program) bool { return other.result.Disputes(f) }) {
				continue
			}
			if f = r.names.finding(f); r.request.Changed || p.role() == wanted || r.touchesTarget(f) {
				f.Message += inFlagSet(p.members[0])
				found = append(found, f)
			}
		}
	}
	found = rules.Merge(found)

	comments := r.suppressions(checked)
	found = r.configure(append(found, r.unusedSuppressions(comments, found)...))
	out := &report.Report{
		Version: r.options.Version,
		Root:    r.root,
		Rules:   rules.All(),
		Results: report.Identify(found, r.root, r.sources),
		Sources: r.sources,
	}
	for i := range out.Results {
		if comment := comments.covering(out.Results[i].Finding); comment != nil {
			out.Results[i].Suppression = &report.Suppression{Reason: comment.Reason}
		}
	}
	out.Results = gatherGroups(out.Results)
	for _, result := range out.Results {
		if result.Suppression != nil {
			out.Summary.Suppressed++
		}
	}
	return out, nil
}

// conclude adds what the run saw and what it did not.
func (r *run) conclude(out *report.Report) *Result {
	r.countFiles(&out.Summary)
	out.Summary.PartOfProject = slices.ContainsFunc(r.programs, func(p *program) bool { return p.set.extent == partOfProject })
	r.measureCoverage(out)
	r.noticeOmitted()
	r.noticeUnlinked()
	r.noticeBounds(&out.Summary)
	r.noticeFocus(&out.Summary)
	r.noticeSkipped()
	if r.request.Verbose {
		r.noticeCommands()
	}
	out.Notices = sortedNotices(r.notices)
	var effects []event.Effect
	if r.request.Effects {
		effects = r.effects()
		out.Traffic = traffic.Of(r.directiveKernels(out.Coverage), effects)
	}
	return &Result{
		Report:     out,
		Effects:    effects,
		Checked:    r.checked(),
		Inputs:     slices.Sorted(maps.Keys(r.inputs)),
		SourceDirs: slices.Sorted(maps.Keys(r.sourceDirs)),
		Ignored:    slices.Sorted(maps.Keys(r.skipped)),
	}
}

func (r *run) effects() []event.Effect {
	var effects []event.Effect
	for _, p := range r.programs {
		for _, effect := range p.result.Effects {
			effect.Directive = r.names.span(effect.Directive)
			effects = append(effects, effect)
		}
	}
	return effects
}

// directiveKernels leaves out the launches of CUDA and HIP, whose data goes by calls of its own.
func (r *run) directiveKernels(items coverage.Items) coverage.Items {
	isDirective := map[sourceLine]bool{}
	for _, d := range r.directives {
		isDirective[lineOf(d.span)] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item coverage.Item) bool {
		return item.Kind != coverage.Kernel || !isDirective[lineOf(item.Span)]
	})
}

// analysed returns the jobs that are part of a program.
func (r *run) analysed() []*job {
	member := map[*job]bool{}
	for _, p := range r.programs {
		for _, j := range p.members {
			member[j] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.jobs), func(j *job) bool { return !member[j] })
}

func (r *run) checked() []string {
	checked := map[string]bool{}
	for _, j := range r.analysed() {
		checked[j.name] = true
		for _, path := range j.unit.Includes {
			checked[r.names.of(path)] = true
		}
	}
	return slices.Sorted(maps.Keys(checked))
}

// touchesTarget reports whether a finding involves a file that was asked for.
func (r *run) touchesTarget(f finding.Finding) bool {
	return r.targetsByName[f.Span.File] != nil ||
		slices.ContainsFunc(f.Steps, func(s finding.Step) bool { return r.targetsByName[s.Span.File] != nil }) ||
		slices.ContainsFunc(f.Related, func(s finding.Related) bool { return r.targetsByName[s.Span.File] != nil })
}

// configOf returns the configuration of a file that was checked.
func (r *run) configOf(name string) *config.Config {
	// A "#line" can name any place, and what lies there must not end the run.
	if settings, err := r.configFor(filepath.Dir(name)); err == nil {
		return settings
	}
	return &config.Config{}
}

func (r *run) excluded(name string) bool { return r.configOf(name).Excludes(name) }

// configure gives findings their levels, and drops those that are switched off.
func (r *run) configure(found []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range found {
		f.Level = r.configOf(f.Span.File).Level(f.Rule, f.Span.File, f.Level)
		if f.Level != config.Off && !r.excluded(f.Span.File) {
			kept = append(kept, f)
		}
	}
	return kept
}
