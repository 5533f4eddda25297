package report

import (
	"cmp"
	"slices"
	"strings"

	"omplint/internal/coverage"
	"omplint/internal/finding"
)

// pageOutcome is what the page says of the run as a whole. It must not look clean if little was checked.
type pageOutcome struct {
	Title, Verdict string
	// Failed and Doubtful colour the verdict.
	Failed, Doubtful bool
	// Caveats and Prominent are banners. The other Notices are in a panel, which may start folded.
	Caveats            []string
	Prominent, Notices []pageNotice
	NoticesOpen        bool
	// Conclusion stands in place of the findings if there are none.
	Conclusion string
}

type pageNotice struct {
	Level         finding.Level
	Place         string
	Message, Help []phrase
}

func (r *Report) pageOutcome() pageOutcome {
	o := pageOutcome{Verdict: r.verdict(), Failed: r.Failed(), Caveats: r.Summary.caveats(), NoticesOpen: len(r.Results) == 0}
	for _, notice := range r.Notices {
		shown := pageNotice{notice.Level, r.pagePlace(notice.Span), phrases(notice.Message), phrases(oneLine(notice.Help))}
		if notice.Prominent {
			o.Prominent = append(o.Prominent, shown)
		} else {
			o.Notices = append(o.Notices, shown)
			o.NoticesOpen = o.NoticesOpen || notice.Level > finding.Note
		}
	}
	slices.SortStableFunc(o.Notices, func(a, b pageNotice) int { return cmp.Compare(b.Level, a.Level) })
	o.Doubtful = len(o.Caveats)+len(o.Prominent) > 0

	switch why := r.whyNothingWasChecked(); {
	case o.Failed:
		o.Conclusion = "Some of the code was not analysed, so it may hold faults. The notices above say why."
	case why != "":
		const verdict = "nothing was checked"
		o.Title, o.Verdict, o.Doubtful = verdict, verdict, true
		// "Fewer than half" would understate it.
		if shortfall := r.Summary.shortfall(); shortfall != "" {
			o.Caveats = slices.DeleteFunc(o.Caveats, func(caveat string) bool { return strings.HasPrefix(caveat, shortfall) })
		}
		o.Conclusion = "Nothing was checked: " + why + "."
		return o
	case o.Doubtful || len(r.Coverage.Checked()) < len(r.Coverage):
		o.Conclusion = "No findings in what was checked. The rest may hold faults."
	case len(o.Notices) > 0:
		o.Conclusion = "No findings in what was checked. See the notices above."
	case len(r.Coverage) == 0:
		o.Conclusion = "Nothing to report: no kernel or transfer was found."
	default:
		o.Conclusion = "Nothing to report."
	}
	if o.Title = o.Verdict; o.Doubtful {
		o.Title += ", but not all was checked"
	}
	return o
}

// whyNothingWasChecked returns "" if something was.
func (r *Report) whyNothingWasChecked() string {
	s := r.Summary
	ran := func(item coverage.Item) bool { return item.Kind != coverage.Directive }
	switch {
	case len(r.Results)+s.Old+s.Suppressed+s.DirectivesAnalysed > 0 || slices.ContainsFunc(r.Coverage, ran):
		return ""
	case s.FilesAnalysed == 0:
		return "no file was analysed"
	case len(r.Coverage) > 0:
		return r.whyLeftOut()
	case s.DirectivesWritten > 0:
		return "no directive was analysed"
	}
	return ""
}

// whyLeftOut gives the commonest cause: "2 directives are inactive because GPU is not defined".
func (r *Report) whyLeftOut() string {
	largest := coverage.Groups(r.Coverage)[0]
	verb := " are "
	if len(largest) == 1 {
		verb = " is "
	}
	why := coverage.Items(largest).Tally() + verb + largest.Why(r.fileAndLine)
	if len(largest) < len(r.Coverage) {
		why += ", and the coverage below accounts for the rest"
	}
	return Visible(why)
}
