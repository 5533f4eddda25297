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
