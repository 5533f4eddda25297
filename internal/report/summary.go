package report

import (
	"fmt"
	"io"
	"strings"

	"omplint/internal/finding"
)

// WriteSummary writes the line that closes a run.
func WriteSummary(w io.Writer, r *Report, style Style) error {
	p := newPrinter(w, r, style)
	p.line("%s %s; %s", p.paint(bold, "omplint:"), r.verdict(), strings.Join(r.Summary.coverage(), ", "))
	return p.out.Flush()
}

// verdict counts the findings. It never calls a failed run clean.
func (r *Report) verdict() string {
	var counts []string
	for _, level := range []finding.Level{finding.Error, finding.Warning, finding.Note} {
		if n := r.count(level); n > 0 {
			counts = append(counts, plural(n, level.String()))
		}
	}
	verdict := strings.Join(counts, ", ")
	switch {
	case r.Failed() && verdict == "":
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

func (s Summary) coverage() []string {
	parts := []string{plural(s.FilesAnalysed, "file") + " analysed"}
	if s.FilesNotAnalysed > 0 {
		parts = append(parts, fmt.Sprintf("%d not analysed", s.FilesNotAnalysed))
	}
	if s.DirectivesWritten > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s analysed", s.DirectivesAnalysed, plural(s.DirectivesWritten, "directive")))
	}
	if s.Kernels > 0 {
		parts = append(parts, fmt.Sprintf("mappings known for %d of %s", s.KernelsKnown, plural(s.Kernels, "kernel")))
	}
	return parts
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
