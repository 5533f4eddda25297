package driver

import (
	"fmt"
	"slices"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/report"
)

// cutoffs returns each function and bound once, however many programs met it there.
func (r *run) cutoffs() (all []event.Cutoff) {
	seen := map[event.Cutoff]bool{}
	for _, p := range r.programs {
		for _, cutoff := range p.result.Cutoffs {
			if cutoff.Span = r.names.span(cutoff.Span); !seen[cutoff] {
				seen[cutoff], all = true, append(all, cutoff)
			}
		}
	}
	return all
}

// noticeBounds gives one note for each bound. The summary also gets those that have no note, since
// a cut in any file takes knowledge from the whole program.
func (r *run) noticeBounds(summary *report.Summary) {
	type fold struct {
		bound event.Bound
		file  string
	}
	folds := map[fold][]event.Cutoff{}
	for _, cutoff := range r.cutoffs() {
		if cutoff.Bound == event.InternalError {
			r.notice(r.failureLevel(), cutoff.Span, fmt.Sprintf("not analysed: internal error in '%s'", cutoff.Function), coverage.ReportDefect)
			continue
		}
		summary.Bounds = append(summary.Bounds, cutoff.Bound)
		switch file := cutoff.Span.File; {
		case r.excluded(file) || r.request.Changed && !r.concerns(file):
		case r.request.Verbose:
			r.noticeCutoffs([]event.Cutoff{cutoff})
		default:
			key := fold{cutoff.Bound, r.foldOf(cutoff.Span)}
			folds[key] = append(folds[key], cutoff)
		}
	}
	for _, cutoffs := range folds {
		r.noticeCutoffs(cutoffs)
	}
	slices.Sort(summary.Bounds)
	summary.Bounds = slices.Compact(summary.Bounds)
}

func (r *run) noticeCutoffs(cutoffs []event.Cutoff) {
	first := cutoffs[0]
	limit := coverage.LimitOf(first.Bound)
	subject, help := "'"+first.Function+"'", limit.Remedy
	if len(cutoffs) > 1 {
		subject, help = fmt.Sprintf("%s and %d more", subject, len(cutoffs)-1), help+"; --verbose names each function"
	}
	r.notice(finding.Note, first.Span, limit.Message(subject), help)
}
