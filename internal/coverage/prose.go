package coverage

import (
	"fmt"
	"strings"
)

// Plural counts a noun: "1 kernel", "2 kernels".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// enumerate gives "a, b and c".
func enumerate(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// capital is for this package's own phrases, which start with an ASCII letter.
func capital(phrase string) string { return strings.ToUpper(phrase[:1]) + phrase[1:] }

// around puts text between two others, unless it is empty.
func around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}
