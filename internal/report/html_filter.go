package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

// suppressedGrade takes the place of a suppressed finding's level, as it does in the header's counts.
const suppressedGrade = "suppressed"

// choice is a value of one of the filters, with the number of its findings in words.
type choice struct{ Name, Count string }

func gradeOf(result Result) string {
	if result.Suppression != nil {
		return suppressedGrade
	}
	return result.Level.String()
}

// rankOf orders the list, where the highest comes first.
func rankOf(result Result) finding.Level {
	if result.Suppression != nil {
		return finding.Note - 1
	}
	return result.Level
}

// gradeChoices keeps the order of the findings.
func gradeChoices(findings []pageFinding) (choices []choice) {
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.Grade]++
	}
	for _, f := range findings {
		choices = append(choices, choice{f.Grade, fmt.Sprint(counts[f.Grade])})
	}
	return slices.Compact(choices)
}

func ruleChoices(findings []pageFinding) (choices []choice) {
	all, suppressed := map[string]int{}, map[string]int{}
	for _, f := range findings {
		if all[f.Rule]++; f.Grade == suppressedGrade {
			suppressed[f.Rule]++
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(all)) {
		var counts []string
		if n := all[rule] - suppressed[rule]; n > 0 {
			counts = append(counts, fmt.Sprint(n))
		}
		if n := suppressed[rule]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d suppressed", n))
		}
		choices = append(choices, choice{rule, strings.Join(counts, " and ")})
	}
	return choices
}

// filesAndFunctions names the files and functions that a finding involves, for the filter to match.
func (r *Report) filesAndFunctions(f finding.Finding) string {
	names := []string{Visible(f.Function)}
	addFile := func(span ir.Span) { names = append(names, r.pagePlace(ir.Span{File: span.File})) }
	for _, step := range f.Steps {
		addFile(step.Span)
		names = append(names, Visible(step.Function))
		// A function that is only passed through holds no step, but a step names it.
		for _, part := range phrases(step.Message) {
			if step.Action == finding.Control && part.IsCode {
				names = append(names, part.Text)
			}
		}
	}
	for _, related := range f.Related {
		addFile(related.Span)
	}
	slices.Sort(names)
	return oneLine(strings.Join(slices.Compact(names), " "))
}
