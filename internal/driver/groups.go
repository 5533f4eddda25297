package driver

import (
	"slices"

	"omplint/internal/finding"
	"omplint/internal/report"
	"omplint/rules"
)

// gatherGroups shows as one result the members of each group that are all suppressed, or all not.
func gatherGroups(results []report.Result) (gathered []report.Result) {
	findingOf := func(r report.Result) finding.Finding {
		if r.Suppression != nil && r.Group != "" {
			r.Group += " suppressed"
		}
		return r.Finding
	}
	for _, group := range rules.Groups(results, findingOf) {
		members := make([]finding.Finding, len(group))
		for i, r := range group {
			members[i] = r.Finding
		}
		gathered = append(gathered, report.Whole(rules.Gather(members), group))
	}
	slices.SortStableFunc(gathered, func(a, b report.Result) int { return a.Span.Compare(b.Span) })
	return gathered
}

// Excuse takes from a report the findings that a baseline has, and counts them. Of one that stands for
// several faults, the new ones are left.
func Excuse(out *report.Report, baseline report.Baseline) {
	var shown, suppressed []report.Result
	for _, result := range out.Results {
		if result.Suppression != nil {
			suppressed = append(suppressed, result.Faults()...)
		} else {
			shown = append(shown, result.Faults()...)
		}
	}
	left := gatherGroups(append(baseline.Fresh(shown, out.Root), suppressed...))
	out.Summary.Old += len(out.Results) - len(left)
	out.Results = left
}
