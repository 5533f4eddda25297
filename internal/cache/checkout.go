package cache

import "strings"

// Checkout is the absolute path of the top of one copy of a project, or empty. Keys and entries have
// a placeholder where they would name it, so that they serve a copy at any other path.
type Checkout string

const placeholder = "\x00checkout\x00"

// Strip puts the placeholder wherever a text names the checkout, or a path that starts there.
func (c Checkout) Strip(text string) string {
	top := string(c)
	if len(top) < 2 || !strings.Contains(text, top) {
		return text
	}
	var stripped strings.Builder
	for {
		before, after, found := strings.Cut(text, top)
		if stripped.WriteString(before); !found {
			return stripped.String()
		}
		startsPath := before == "" || !isInName(before[len(before)-1]) || strings.HasSuffix(before, "-I")
		if text = after; startsPath && (after == "" || !isInName(after[0])) {
			stripped.WriteString(placeholder)
		} else {
			stripped.WriteString(top)
		}
	}
}

// Restore undoes the Strip of any checkout, and so gives the text for this one.
func (c Checkout) Restore(text string) string {
	if strings.IndexByte(text, 0) < 0 {
		return text
	}
	return strings.ReplaceAll(text, placeholder, string(c))
}

// isInName reports whether a byte is likely to be part of a file's name, and not to end it.
func isInName(b byte) bool { return strings.IndexByte("/ \t\n\x00\"'=:,@()[]<>", b) < 0 }
