package driver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"omplint/internal/config"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// A coverage is the furthest that any job took a directive.
type coverage uint8

const (
	inactive coverage = iota
	// An unreached directive is in a template or an inline function that nothing uses.
	unreached
	analysed
)

type directive struct {
	span     ir.Span
	coverage coverage
}

// findDirectives returns the offload directives that are written in the analysed files, in order.
func (r *run) findDirectives() []directive {
	type place struct {
		file string
		line int32
	}
	all, lowered := map[place]directive{}, map[place]bool{}
	jobs := r.analysed()
	for _, j := range jobs {
		for _, span := range j.unit.Lowered {
			lowered[place{r.names.of(span.File), span.Line}] = true
		}
	}
	for _, j := range jobs {
		for _, pragma := range j.unit.Pragmas {
			d := directive{span: r.names.span(pragma.Span), coverage: analysed}
			at := place{d.span.File, d.span.Line}
			switch {
			case !pragma.Offload || r.excluded(at.file):
				continue
			case pragma.State == ir.Inactive:
				d.coverage = inactive
			case pragma.State == ir.Active && !pragma.Declarative && !lowered[at]:
				d.coverage = unreached
			}
			if d.coverage >= all[at].coverage {
				all[at] = d
			}
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b directive) int { return a.span.Compare(b.span) })
}

func (r *run) countDirectives(summary *report.Summary) {
	type group struct {
		file     string
		coverage coverage
	}
	groups := map[group][]ir.Span{}
	for _, d := range r.directives {
		summary.DirectivesWritten++
		if d.coverage == analysed {
			summary.DirectivesAnalysed++
		} else if r.concerns(d.span.File) || d.coverage == inactive && !r.request.Changed {
			g := group{d.span.File, d.coverage}
			groups[g] = append(groups[g], d.span)
		}
	}
	// With a revision to compare with, only the directives that changed are of interest.
	if r.request.Since != "" {
		return
	}
	for g, spans := range groups {
		subject := "this directive is"
		if len(spans) > 1 {
			subject = fmt.Sprintf("this directive and %d more in the file are", len(spans)-1)
		}
		r.noticeUncovered(finding.Note, directive{spans[0], g.coverage}, subject)
	}
}

func (r *run) noticeUncovered(level finding.Level, d directive, subject string) {
	switch {
	case d.coverage == unreached:
		r.notice(level, d.span, subject+" not analysed: no analysed file instantiates or calls the code around it, or a constant rules it out",
			"check it together with a source that uses it, and with the flags under which it runs")
	case len(r.configOf(d.span.File).FlagSets) > 0:
		r.notice(level, d.span, subject+" inactive in every flag set, and so not analysed",
			"add a set that switches it on to [flag-sets] in "+config.FileName)
	default:
		r.notice(level, d.span, subject+" inactive under these flags, and so not analysed",
			`define the macros that switch it on after "--", or in [flag-sets] in `+config.FileName)
	}
}

func (r *run) countKernels(summary *report.Summary) {
	known := map[ir.Span]bool{}
	for _, p := range r.programs {
		for _, kernel := range p.result.Offloads {
			if span := r.names.span(kernel.Span); kernel.Kind == event.KernelLaunch && !r.excluded(span.File) {
				soFar, seen := known[span]
				known[span] = kernel.Checked() && (soFar || !seen)
			}
		}
	}
	summary.Kernels = len(known)
	for _, isKnown := range known {
		if isKnown {
			summary.KernelsKnown++
		}
	}
}

func sortedNotices(notices []report.Notice) []report.Notice {
	notices = slices.Clone(notices)
	// The gravest come last, where a terminal leaves them in sight.
	slices.SortFunc(notices, func(a, b report.Notice) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), a.Span.Compare(b.Span), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Help, b.Help))
	})
	return slices.Compact(notices)
}
