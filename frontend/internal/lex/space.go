package lex

import (
	"strings"
	"unicode/utf8"

	"omplint/internal/source"
)

// unicodeSpaceAt returns the length of the Unicode space at i, or 0 if there is none.
func unicodeSpaceAt(text string, i int) int {
	if r, size := utf8.DecodeRuneInString(text[i:]); source.IsUnicodeSpace(r) {
		return size
	}
	return 0
}

// WithPlainSpaces takes the text that f was made from, and puts blanks in the place of the Unicode
// spaces between its tokens, so that no column changes. It returns nil if there are none.
func (f *File) WithPlainSpaces(saved []byte) (plain []byte) {
	if len(f.unicodeSpaces) == 0 {
		return nil
	}
	text, line := string(saved), 0
	lineStart := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	for _, offset := range f.unicodeSpaces {
		for ; line+1 < len(f.lines) && f.lines[line+1] <= offset; line++ {
			lineStart = afterLineEnd(text, LineEnd(text, lineStart))
		}
		i := lineStart + offset - f.lines[line]
		size := unicodeSpaceAt(text, i)
		// Blanks after a backslash would continue the line, which a Unicode space does not.
		if size == 0 || strings.HasSuffix(strings.TrimRight(text[lineStart:i], " \t"), `\`) {
			continue
		}
		if plain == nil {
			plain = []byte(text)
		}
		copy(plain[i:], strings.Repeat(" ", size))
	}
	return plain
}
