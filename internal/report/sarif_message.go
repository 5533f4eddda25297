package report

import (
	"fmt"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/finding"
)

func sarifMessage(text string) *sarif.Message { return sarif.NewTextMessage(plainMessage(text)) }

// plainMessage keeps a reader from taking text for a link, as it would a[i](0).
func plainMessage(text string) string {
	return strings.ReplaceAll(Visible(text), "](", `\](`)
}

// sarifResultMessage links to the related places, which GitHub shows only so. Review bots show
// the Markdown and no code flow, so that holds the steps.
func (r *Report) sarifResultMessage(result Result, related []finding.Related) *sarif.Message {
	text := plainMessage(withHelp(result.Message, result.Help))
	linkText := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	for i, place := range related {
		text += fmt.Sprintf("\nSee: [%s](%d)", linkText.Replace(Visible(place.Message)), i+1)
	}

	paragraphs := []string{markdown(sentence(result.Message))}
	var steps []string
	for i, step := range result.Steps {
		steps = append(steps, fmt.Sprintf("%d. %s: %s", i+1, markdown(r.fileAndLine(step.Span)), markdown(step.Message)))
	}
	if len(steps) > 0 {
		paragraphs = append(paragraphs, strings.Join(steps, "\n"))
	}
	if result.Help != "" {
		paragraphs = append(paragraphs, "**Help:** "+markdown(sentence(result.Help)))
	}
	return sarif.NewTextMessage(text).WithMarkdown(strings.Join(paragraphs, "\n\n"))
}

// markdown escapes text so that it renders as itself.
func markdown(text string) string {
	var b strings.Builder
	for _, r := range Visible(text) {
		if strings.ContainsRune("\\`*_[]<>&#|~$!@", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
