package lex

import (
	"strings"
	"testing"
)

func TestUnicodeSpacesPartTokens(t *testing.T) {
	for _, r := range "\u0085\u00a0\u1680\u180e\u2000\u2007\u200a\u2028\u2029\u202f\u205f\u3000" {
		if got := NewFile("", strings.ReplaceAll("~é~1~'~'~+", "~", string(r))).Tokens.String(); got != "é 1 '"+string(r)+"' +" {
			t.Errorf("%U: got %q", r, got)
		}
	}
	for _, text := range []string{"a\u200bb", "a\ufeffb", "a\xa0b", "a\u00e0b"} {
		if n := Count(text); n != 1 {
			t.Errorf("%q has %d tokens", text, n)
		}
	}
}

func TestWithPlainSpaces(t *testing.T) {
	spell := strings.NewReplacer("~", "\u00a0", "^", "\u3000").Replace
	for text, want := range map[string]string{
		"~#~if^A":                   "  #  if   A",
		"\ufeffa\\\r\n~b\r\\\n\nc~": "\ufeffa\\\r\n  b\r\\\n\nc  ",
		"\"~\"~/*~*/ R\"(\n~)\"//~": "\"~\"  /*~*/ R\"(\n~)\"//~",
		"a \\ ~\nb":                 "",
		"\xc2\\\n\xa0":              "",
		"a /*~*/":                   "",
	} {
		if got := NewFile("", spell(text)).WithPlainSpaces([]byte(spell(text))); string(got) != spell(want) || (got == nil) != (want == "") {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
