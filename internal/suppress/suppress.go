// Package suppress reads and writes the comments that silence findings:
//
//	// omplint: ignore RULE, RULE -- reason
package suppress

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"omplint/internal/ir"
	"omplint/internal/nearest"
	"omplint/internal/source"
)

const marker = "omplint:"

// Comment is one suppression.
type Comment struct {
	Span   ir.Span
	Rules  []string
	Reason string
	// First and Last are the lines that it covers: those of the statement or directive beside it
	// or, if it stands alone, below it.
	First, Last int32
	// Problem says why the comment silences nothing, if it is malformed.
	Problem string
}

// Covers reports whether the comment silences a rule's finding that starts on a line.
func (c *Comment) Covers(rule string, line int32) bool {
	return c.Problem == "" && c.First <= line && line <= c.Last && slices.Contains(c.Rules, rule)
}

// Find returns the suppressions in the file at path.
func Find(path string, file *source.File, ruleIDs []string) []Comment {
	if !bytes.Contains(file.Content(), []byte(marker)) {
		return nil
	}
	text := scan(file)
	var found []Comment
	for i, raw := range text.comments {
		body, ok := strings.CutPrefix(strings.TrimLeft(strings.Join(strings.Fields(raw.text), " "), "/*!< "), marker)
		if !ok {
			continue
		}
		c := Comment{Span: raw.span}
		c.Span.File = path
		c.First, c.Last = text.covered(raw.span)
		c.read(body, ruleIDs)
		if c.Problem == "" && c.Reason == "" {
			c.Reason = text.continuation(i)
		}
		if c.Problem == "" && c.Reason == "" {
			c.Problem = fmt.Sprintf(`it gives no reason; write "%s ignore %s -- why the code is right"`, marker, strings.Join(c.Rules, ", "))
		}
		found = append(found, c)
	}
	return found
}

var request = regexp.MustCompile(`^ ?ignore ([\w-]+(?: ?, ?[\w-]+)*)(.*)$`)

func (c *Comment) read(text string, ruleIDs []string) {
	match := request.FindStringSubmatch(text)
	if match == nil || strings.HasPrefix(match[1], "-") {
		c.Problem = fmt.Sprintf(`it is not of the form "%s ignore RULE -- reason"`, marker)
		return
	}
	for rule := range strings.SplitSeq(match[1], ",") {
		rule = strings.TrimSpace(rule)
		c.Rules = append(c.Rules, rule)
		if !slices.Contains(ruleIDs, rule) && c.Problem == "" {
			c.Problem = fmt.Sprintf("there is no rule %q%s", rule, nearest.Hint(rule, ruleIDs))
		}
	}
	// Editors turn "--" into a dash, and people write a colon.
	c.Reason = strings.TrimLeft(match[2], " -–—:")
}
