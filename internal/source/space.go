package source

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsUnicodeSpace reports whether a character is white space to Clang and not ASCII, as a no-break space is.
func IsUnicodeSpace(r rune) bool {
	const mongolianVowelSeparator = '\u180e' // which Unicode no longer counts
	return r >= utf8.RuneSelf && (unicode.IsSpace(r) || r == mongolianVowelSeparator)
}

// PlainSpaces puts a blank in the place of each byte of each Unicode space, so that no column changes.
func PlainSpaces(text string) string {
	var plain []byte
	for i, r := range text {
		if IsUnicodeSpace(r) {
			if plain == nil {
				plain = []byte(text)
			}
			copy(plain[i:], strings.Repeat(" ", utf8.RuneLen(r)))
		}
	}
	if plain == nil {
		return text
	}
	return string(plain)
}
