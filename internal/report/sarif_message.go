package report

import (
	"fmt"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/finding"
)

func sarifMessage(text string) *sarif.Message {
	return sarif.NewTextMessage(doubleBraces(withoutLinks(Visible(text))))
}

// doubleBraces keeps a reader from taking {0} for a placeholder.
func doubleBraces(text string) string { return strings.NewReplacer("{", "{{", "}", "}}").Replace(text) }

// withoutLinks keeps a reader from taking calls[i](0) for a link.
func withoutLinks(text string) string {
	if strings.Contains(text, "](") {
		return escapeBrackets(text)
	}
	return text
}

func escapeBrackets(text string) string {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
}

// sarifResultMessage links to the related places, since GitHub shows them only then. Review bots
// show the Markdown and no code flow, so that holds the steps.
func (r *Report) sarifResultMessage(result Result, related []finding.Related) *sarif.Message {
	text := withoutLinks(withHelp(result.Message, result.Help))
	if len(related) > 0 {
		text = escapeBrackets(withHelp(result.Message, result.Help))
	}
	for i, place := range related {
		text += fmt.Sprintf("\nSee: [%s](%d)", escapeBrackets(Visible(place.Message)), i+1)
	}

	paragraphs := []string{Markdown(sentence(result.Message))}
	var steps []string
	for i, step := range result.Steps {
		steps = append(steps, fmt.Sprintf("%d. %s: %s", i+1, codeSpan(Visible(r.fileAndLine(step.Span))), Markdown(step.Message)))
	}
	if len(steps) > 0 {
		paragraphs = append(paragraphs, strings.Join(steps, "\n"))
	}
	if result.Help != "" {
		paragraphs = append(paragraphs, "**Help:** "+Markdown(sentence(oneLine(result.Help))))
	}
	return sarif.NewTextMessage(doubleBraces(text)).WithMarkdown(doubleBraces(strings.Join(paragraphs, "\n\n")))
}
