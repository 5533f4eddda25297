package report

import (
	"fmt"
	"io"
	"strings"

	"omplint/internal/coverage"
	"omplint/internal/finding"
)

// WriteSummary writes the line that closes a run.
func WriteSummary(w io.Writer, r *Report, style Style) error {
	p := newPrinter(w, r, style)
	parts := []string{r.verdict(), strings.Join(r.Summary.figures(), ", ")}
	for _, caveat := range r.Summary.caveats() {
		parts = append(parts, p.paint(magenta, caveat))
	}
	hint := ""
	if r.Summary.shortfall() != "" && !style.CoverageListed {
		hint = " (--coverage says why)"
	}
	p.line("%s %s%s", p.paint(bold, "omplint:"), strings.Join(parts, "; "), hint)
	return p.out.Flush()
}

// verdict counts the findings. It never calls a failed run clean.
func (r *Report) verdict() string {
	var counts []string
	for _, level := range []finding.Level{finding.Error, finding.Warning, finding.Note} {
		if n := r.count(level); n > 0 {
			counts = append(counts, coverage.Plural(n, level.String()))
		}
	}
	verdict := strings.Join(counts, ", ")
	switch {
	case verdict == "" && (r.Failed() || r.Summary.FilesAnalysed == 0 && r.Summary.FilesSkipped > 0):
		verdict = "analysis incomplete"
	case r.Failed():
		verdict += ", analysis incomplete"
	case verdict == "" && r.Summary.Old > 0:
		verdict = "no new findings"
	case verdict == "":
		verdict = "no findings"
	}

	var hidden []string
	if r.Summary.Old > 0 {
		hidden = append(hidden, fmt.Sprintf("%d not new", r.Summary.Old))
	}
	if r.Summary.Suppressed > 0 {
		hidden = append(hidden, fmt.Sprintf("%d suppressed", r.Summary.Suppressed))
	}
	if len(hidden) > 0 {
		verdict += " (" + strings.Join(hidden, ", ") + ")"
	}
	return verdict
}

func (r *Report) count(level finding.Level) int {
	n := 0
	for _, result := range r.Results {
		if result.Level == level && result.Suppression == nil {
			n++
		}
	}
	return n
}

func (s Summary) figures() []string {
	parts := []string{coverage.Plural(s.FilesAnalysed, "file") + " analysed"}
	if s.FilesNotAnalysed > 0 {
		parts = append(parts, fmt.Sprintf("%d not analysed", s.FilesNotAnalysed))
	}
	if s.DirectivesWritten > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s analysed", s.DirectivesAnalysed, coverage.Plural(s.DirectivesWritten, "directive")))
	}
	if s.Kernels > 0 {
		parts = append(parts, fmt.Sprintf("mappings known for %d of %s", s.KernelsKnown, coverage.Plural(s.Kernels, "kernel")))
	}
	return parts
}

// caveats says in words what the figures leave to the reader: that the run's silence is worth little.
func (s Summary) caveats() (caveats []string) {
	if len(s.Bounds) > 0 {
		caveats = append(caveats, coverage.CutShort(s.Bounds))
	}
	if s.FilesSkipped > 0 {
		caveats = append(caveats, coverage.Plural(s.FilesSkipped, "file")+" skipped that could not be parsed")
	}
	if s.PartOfProject {
		caveats = append(caveats, "checked without the rest of the project")
	}
	if s.AroundEdit {
		caveats = append(caveats, "only the code around the edit was checked in full")
	}
	if shortfall := s.shortfall(); shortfall != "" {
		caveats = append(caveats, shortfall+", so faults may have been missed")
	}
	return caveats
}

func (s Summary) shortfall() string {
	switch {
	case s.AroundEdit: // that has its own words
	case 2*s.KernelsKnown < s.Kernels:
		return "fewer than half of the kernels were checked"
	// Kernels does not count those that the flags switch off. A file that failed has its own words.
	case 2*s.DirectivesAnalysed < s.DirectivesWritten && s.FilesNotAnalysed == 0:
		return "fewer than half of the directives were analysed"
	}
	return ""
}

// Incomplete reports whether the run failed, skipped a file, was cut short or checked little. Its summary must
// then be shown even to a user who asked for quiet.
func (r *Report) Incomplete() bool { return r.Failed() || len(r.Summary.caveats()) > 0 }
