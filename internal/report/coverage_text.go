package report

import (
	"io"

	"omplint/internal/coverage"
	"omplint/internal/ir"
)

// WriteCoverage lists the kernels and transfers as text: those that were not checked by cause, and
// then the others.
func WriteCoverage(w io.Writer, r *Report, style Style) error {
	p := newPrinter(w, r, style)
	p.line("%s %s", p.paint(bold, "coverage:"), r.coverageHeadline())
	for _, section := range coverage.Sections(r.Coverage) {
		p.line("\n%s %s (%s)", p.paint(magenta, "not checked:"), p.paint(bold, section.Title), section.Tally())
		p.labelled("help", section.Remedy)
		for _, group := range section.Groups {
			p.line("  %s", Visible(group.Message(p.placeOfLine)))
			p.items("    ", coverage.Items(group))
		}
	}
	if checked := r.Coverage.Checked(); len(checked) > 0 {
		p.line("\n%s %s", p.paint(green, "checked:"), checked.Tally())
		p.items("  ", checked)
	}
	p.line("")
	return p.out.Flush()
}

func (p printer) items(indent string, items coverage.Items) {
	for _, item := range items {
		p.line("%s%s: %s", indent, p.placeOfLine(item.Span), Visible(item.Label()))
	}
}

func (p printer) placeOfLine(span ir.Span) string {
	return p.place(ir.Span{File: span.File, Line: span.Line})
}

func (r *Report) coverageHeadline() string {
	if n := r.Summary.FilesNotAnalysed; n > 0 {
		return r.Coverage.Headline() + ", apart from " + coverage.Plural(n, "file") + " that could not be analysed"
	}
	return r.Coverage.Headline()
}
