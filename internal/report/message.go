package report

import (
	"fmt"
	"strings"
	"unicode"
)

// Visible spells out the characters that would steer a terminal, start a line or reorder what
// the reader sees, such as <U+001B>. A byte that is not UTF-8 becomes U+FFFD.
func Visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&b, "<%U>", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// withHelp is a message and its remedy for a format that has one field for both.
func withHelp(message, help string) string {
	if help == "" {
		return Visible(sentence(message))
	}
	return Visible(sentence(message) + " Help: " + sentence(oneLine(help)))
}

// sentence ends text with a full stop unless it has an end already.
func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
