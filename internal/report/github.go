package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/source"
)

// annotation is one workflow command of GitHub Actions.
type annotation struct {
	level finding.Level
	span  ir.Span
	title string
	lines []string
}

func writeGitHub(w io.Writer, r *Report) error {
	var annotations []annotation
	for _, notice := range r.Notices {
		annotations = append(annotations, annotation{notice.Level, notice.Span, "omplint", []string{notice.Message, oneLine(notice.Help)}})
	}
	for _, result := range r.Results {
		// An annotation cannot say that it is suppressed.
		if result.Suppression == nil {
			annotations = append(annotations, annotation{result.Level, result.Span, "omplint: " + result.Rule, r.plainLines(result)})
		}
	}
	// GitHub shows only the first few.
	slices.SortStableFunc(annotations, func(a, b annotation) int { return cmp.Compare(b.level, a.level) })

	var out strings.Builder
	for _, a := range annotations {
		out.WriteString(r.workflowCommand(a))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// plainLines starts a result with the place, which a job's log does not show.
func (r *Report) plainLines(result Result) []string {
	lines := []string{r.fileAndLine(result.Span) + ": " + result.Message}
	for i, step := range result.Steps {
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, r.fileAndLine(step.Span), step.Message))
	}
	for _, related := range result.RelatedOffPath() {
		lines = append(lines, fmt.Sprintf("see: %s: %s", r.fileAndLine(related.Span), related.Message))
	}
	if result.Help != "" {
		lines = append(lines, "help: "+oneLine(result.Help))
	}
	return lines
}

func (r *Report) workflowCommand(a annotation) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")

	var properties []string
	if a.span.File != "" {
		properties = append(properties, "file="+property.Replace(Visible(repositoryPath(r.Root, a.span.File))))
	}
	if span := a.span; span.IsValid() {
		properties = append(properties, fmt.Sprintf("line=%d,endLine=%d", span.Line, max(span.Line, span.EndLine)))
		if span.Line == span.EndLine && span.Col > 0 {
			file := r.Sources.File(span.File)
			properties = append(properties, fmt.Sprintf("col=%d,endColumn=%d",
				file.Column(span.Line, span.Col, source.CodePoints), file.Column(span.Line, span.EndCol, source.CodePoints)))
		}
	}
	properties = append(properties, "title="+property.Replace(Visible(a.title)))

	var lines []string
	for _, line := range a.lines {
		if line != "" {
			lines = append(lines, Visible(line))
		}
	}
	command := [...]string{finding.Note: "notice", finding.Warning: "warning", finding.Error: "error"}[a.level]
	return fmt.Sprintf("::%s %s::%s\n", command, strings.Join(properties, ","), data.Replace(strings.Join(lines, "\n")))
}
