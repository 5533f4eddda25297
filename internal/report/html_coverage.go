package report

import "omplint/internal/coverage"

type pageCoverage struct {
	Headline     string
	Sections     []pageSection
	CheckedTally string
	Checked      []pageItem
}

type pageSection struct {
	Title, Tally string
	Remedy       []phrase
	Groups       []pageGroup
}

type pageGroup struct {
	Message []phrase
	Items   []pageItem
}

type pageItem struct {
	Place string
	Label []phrase
}

// pageCoverage returns nil for code that does not offload.
func (r *Report) pageCoverage() *pageCoverage {
	if len(r.Coverage) == 0 {
		return nil
	}
	checked := r.Coverage.Checked()
	c := &pageCoverage{Headline: r.coverageHeadline(), CheckedTally: checked.Tally(), Checked: r.pageItems(checked)}
	for _, section := range coverage.Sections(r.Coverage) {
		s := pageSection{Title: section.Title, Tally: section.Tally(), Remedy: phrases(section.Remedy)}
		for _, group := range section.Groups {
			s.Groups = append(s.Groups, pageGroup{phrases(group.Message(r.fileAndLine)), r.pageItems(coverage.Items(group))})
		}
		c.Sections = append(c.Sections, s)
	}
	return c
}

func (r *Report) pageItems(items coverage.Items) (listed []pageItem) {
	for _, item := range items {
		listed = append(listed, pageItem{r.pagePlace(item.Span), phrases(item.Label())})
	}
	return listed
}
