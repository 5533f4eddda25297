package driver

import (
	"fmt"
	"maps"
	"slices"

	"omplint/internal/coverage"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// A directiveState says how far a directive got. Of several jobs, the one that took it furthest counts.
type directiveState uint8

const (
	// ofOtherModel is for a directive of OpenMP while its file is read as OpenACC alone, or the reverse.
	ofOtherModel directiveState = iota
	inactive
	// An unused directive is in a template or an inline function that nothing uses.
	unused
	lowered
)

// A directive is an offload directive as it is written.
type directive struct {
	span ir.Span
	name string
	// cause is zero unless the directive was kept from the analysis.
	cause coverage.Cause
	state directiveState
}

func (d directive) omitted() bool { return d.state != lowered }

func (d directive) item() coverage.Item {
	return coverage.Item{Kind: coverage.Directive, Span: d.span, Name: d.name, Cause: d.cause}
}

type sourceLine struct {
	file string
	line int32
}

func lineOf(span ir.Span) sourceLine { return sourceLine{span.File, span.Line} }

// findDirectives returns the offload directives that are written in the analysed files, in order.
func (r *run) findDirectives() []directive {
	all, isLowered := map[sourceLine]directive{}, map[sourceLine]bool{}
	jobs := r.analysed()
	for _, j := range jobs {
		for _, span := range j.unit.Lowered {
			isLowered[lineOf(r.names.span(span))] = true
		}
	}
	note := func(j *job, pragma ir.Pragma) {
		d := directive{span: r.names.span(pragma.Span), name: pragma.Name, state: lowered}
		at := lineOf(d.span)
		switch {
		case !pragma.Offload || r.excluded(at.file):
			return
		case pragma.State == ir.Inactive:
			d.state, d.cause = inactive, coverage.Cause{Omission: coverage.Inactive, Condition: pragma.Condition}
			if len(r.configOf(at.file).FlagSets) > 0 {
				d.cause.Omission = coverage.InactiveInEverySet
			}
			if j.isReadWithout(pragma.Model) {
				d.state = ofOtherModel
			}
		case pragma.State == ir.Active && !pragma.Declarative && !isLowered[at]:
			d.state, d.cause = unused, coverage.Cause{Omission: coverage.Unused}
		}
		if d.state >= all[at].state {
			all[at] = d
		}
	}
	for _, j := range jobs {
		// A reading that was given up may know best why a directive is inactive.
		for _, k := range parsedOf(j.parses()) {
			for _, pragma := range k.unit.Pragmas {
				if k == j || pragma.State == ir.Inactive {
					note(k, pragma)
				}
			}
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b directive) int { return a.span.Compare(b.span) })
}

// noticeOmitted gives one note for each cause that keeps directives from the analysis.
func (r *run) noticeOmitted() {
	// With a revision to compare with, only the directives that changed are of interest.
	if r.request.Since != "" {
		return
	}
	folds, allInactive := map[string]coverage.Items{}, map[string]bool{}
	for _, d := range r.directives {
		soFar, seen := allInactive[d.span.File]
		allInactive[d.span.File] = d.state <= inactive && (soFar || !seen)
		if d.omitted() && (r.concerns(d.span.File) || d.state <= inactive && !r.request.Changed) {
			fold := r.foldOf(d.span)
			folds[fold] = append(folds[fold], d.item())
		}
	}
	for _, items := range folds {
		for _, group := range coverage.Groups(items) {
			notice := groupNotice(finding.Note, subjectFor(group), group)
			notice.Prominent = slices.ContainsFunc(group, func(item coverage.Item) bool { return allInactive[item.Span.File] })
			if file := group[0].Span.File; notice.Prominent && file == group[len(group)-1].Span.File {
				notice.Message += ": " + r.nothingChecked(file)
			}
			r.notices = append(r.notices, notice)
		}
	}
}

// nothingChecked closes the note on a file whose directives are all inactive. Its calls may still have been checked.
func (r *run) nothingChecked(file string) string {
	if r.callsAsyncAPI(file, r.configOf(file), []string{file}) {
		return "no directive was checked in this file"
	}
	return "nothing was checked in this file"
}

func subjectFor(group coverage.Group) string {
	files := map[string]bool{}
	for _, item := range group {
		files[item.Span.File] = true
	}
	switch {
	case len(group) == 1:
		return "this directive is"
	case len(files) == 1:
		return fmt.Sprintf("this directive and %d more in the file are", len(group)-1)
	}
	return fmt.Sprintf("%d directives in %d files are", len(group), len(files))
}

// groupNotice is for omitted directives, whose causes have no place to spell.
func groupNotice(level finding.Level, subject string, group coverage.Group) report.Notice {
	return report.Notice{Level: level, Span: group[0].Span, Message: subject + " " + group.Why(nil) + ", and so not analysed", Help: group.Cause().Remedy()}
}
