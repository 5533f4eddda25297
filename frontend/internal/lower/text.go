package lower

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// text is the parsed text, which has neither macros nor comments. Lowering reads from it what libclang
// does not show. The methods that take one offset allow any, and find nothing outside the text.
type text []byte

// skip returns the offset of the first token at or after offset, passing over line markers.
func (t text) skip(offset int) int {
	for offset >= 0 && offset < len(t) {
		switch t[offset] {
		case ' ', '\t', '\r', '\n', '\f', '\v':
			offset++
		case '#':
			for offset < len(t) && t[offset] != '\n' {
				offset++
			}
		default:
			return offset
		}
	}
	return -1
}

// next returns the first byte of the token at or after offset, or 0.
func (t text) next(offset int) byte {
	if offset = t.skip(offset); offset < 0 {
		return 0
	}
	return t[offset]
}

// startsWith reports whether the token at or after offset starts with prefix.
func (t text) startsWith(offset int, prefix string) bool {
	offset = t.skip(offset)
	return offset >= 0 && bytes.HasPrefix(t[offset:], []byte(prefix))
}

// before returns the text up to offset, without white space at its end.
func (t text) before(offset int) []byte {
	return bytes.TrimRight(t[:max(0, min(offset, len(t)))], " \t\r\n")
}

// word returns the identifier or keyword at or after offset.
func (t text) word(offset int) string {
	if offset = t.skip(offset); offset < 0 {
		return ""
	}
	end := offset
	for end < len(t) && isWordByte(t[end]) {
		end++
	}
	return string(t[offset:end])
}

// contains reports whether part stands between start and end.
func (t text) contains(start, end int, part string) bool {
	return bytes.Contains(t[start:end], []byte(part))
}

// words returns the identifiers, keywords and numbers from start up to end.
func (t text) words(start, end int) []string {
	return strings.FieldsFunc(string(t[start:end]), func(r rune) bool { return r < utf8.RuneSelf && !isWordByte(byte(r)) })
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// after returns the offset of the token that follows the keyword at offset.
func (t text) after(offset int) int {
	if offset = t.skip(offset); offset < 0 {
		return -1
	}
	return t.skip(offset + len(t.word(offset)))
}

// operator returns the operator at or after offset; "and" and its like are given as symbols.
func (t text) operator(offset int) string {
	if offset = t.skip(offset); offset < 0 {
		return ""
	}
	if isWordByte(t[offset]) {
		word := t.word(offset)
		return cmp.Or(alternativeTokens[word], word)
	}
	for n := min(3, len(t)-offset); n > 1; n-- {
		if i := slices.Index(longOperators, string(t[offset:offset+n])); i >= 0 {
			return longOperators[i]
		}
	}
	return string(t[offset : offset+1])
}

var longOperators = strings.Fields("<<= >>= <=> ->* ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^= .*")

var alternativeTokens = map[string]string{
	"and": "&&", "or": "||", "not": "!", "compl": "~", "bitand": "&", "bitor": "|", "xor": "^",
	"not_eq": "!=", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=",
}

// closing returns the offset of the parenthesis that closes the one at open, or -1.
func (t text) closing(open int) int {
	depth := 0
	for i := open; i >= 0 && i < len(t); i++ {
		switch t[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// endsEmpty reports whether the text up to end closes with "()" or "{}".
func (t text) endsEmpty(end int) bool {
	closed := t.before(end)
	if len(closed) == 0 {
		return false
	}
	open := t.before(len(closed) - 1)
	return bytes.HasSuffix(closed, []byte(")")) && bytes.HasSuffix(open, []byte("(")) ||
		bytes.HasSuffix(closed, []byte("}")) && bytes.HasSuffix(open, []byte("{"))
}

// operatorBefore returns the operator that ends just before offset.
func (t text) operatorBefore(offset int) string {
	before := t.before(offset)
	return t.operator(len(bytes.TrimRight(before, "+-*/%^&|<>=!,")))
}
