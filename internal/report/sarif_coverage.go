package report

import (
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/coverage"
	"omplint/internal/ir"
)

// sarifCoverage is a property of the run. As results its entries would become alerts, and enter baselines.
type sarifCoverage struct {
	Checked   []sarifItem  `json:"checked"`
	Unchecked []sarifGroup `json:"unchecked"`
}

type sarifGroup struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
	Help    string `json:"help"`
	sarifPlace
	Items []sarifItem `json:"items"`
}

type sarifItem struct {
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Function string `json:"function,omitempty"`
	Partly   bool   `json:"partly,omitempty"`
	sarifPlace
}

type sarifPlace struct {
	Path string `json:"path,omitempty"`
	Line int32  `json:"line,omitempty"`
}

func (r *Report) sarifProperties() *sarif.PropertyBag {
	s, checked := r.Summary, r.Coverage.Checked()
	listing := sarifCoverage{Checked: r.sarifItems(checked)}
	for _, section := range coverage.Sections(r.Coverage) {
		for _, group := range section.Groups {
			listing.Unchecked = append(listing.Unchecked, sarifGroup{
				Reason:     section.Reason,
				Message:    Visible(group.Message(r.fileAndLine)),
				Help:       Visible(section.Remedy),
				sarifPlace: r.sarifPlace(group.Cause().Loss.At),
				Items:      r.sarifItems(coverage.Items(group)),
			})
		}
	}
	return &sarif.PropertyBag{Properties: sarif.Properties{
		"filesAnalysed":      s.FilesAnalysed,
		"filesNotAnalysed":   s.FilesNotAnalysed,
		"directivesWritten":  s.DirectivesWritten,
		"directivesAnalysed": s.DirectivesAnalysed,
		"kernels":            s.Kernels,
		"kernelsKnown":       s.KernelsKnown,
		"transfers":          r.Coverage.Count(coverage.Transfer),
		"transfersKnown":     checked.Count(coverage.Transfer),
		"cutShort":           len(s.Bounds) > 0,
		"coverage":           listing,
	}}
}

func (r *Report) sarifItems(items coverage.Items) (listed []sarifItem) {
	for _, item := range items {
		listed = append(listed, sarifItem{item.Kind.String(), Visible(item.Name), Visible(item.Function), item.Partly, r.sarifPlace(item.Span)})
	}
	return listed
}

func (r *Report) sarifPlace(span ir.Span) sarifPlace {
	if !span.IsValid() {
		return sarifPlace{}
	}
	return sarifPlace{Visible(repositoryPath(r.Root, span.File)), span.Line}
}
