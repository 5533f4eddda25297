package modules

import (
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// Use is how a declaration depends on a compiled interface.
type Use uint8

// The uses.
const (
	Import         Use = iota // import heat; or import :rod;
	HeaderUnit                // import <vector>;
	Implementation            // module heat;
)

// Need is a declaration that cannot be read without a compiled interface.
type Need struct {
	Use  Use
	Name string // as it is written
}

// NeedOn returns the first such declaration on a line of C++.
func NeedOn(line string) (Need, bool) {
	for declaration := range strings.SplitSeq(line, ";") {
		tokens := lex.Split(declaration, ir.Span{})
		if tokens.HasPrefix("export", "import") {
			tokens = tokens[1:]
		}
		if len(tokens) < 2 {
			continue
		}
		keyword, words := tokens[0].Text, tokens[1:]
		length := nameLength(words)
		if keyword == "import" && words.HasPrefix(":") {
			length = 1 + nameLength(words[1:])
		}
		isName := length == len(words) || length > 0 && words[length:].HasPrefix("[", "[")
		switch {
		case keyword == "import" && (words[0].Kind == lex.Quoted || words.HasPrefix("<")):
			return Need{HeaderUnit, words.String()}, true
		case keyword == "import" && isName:
			return Need{Import, words[:length].String()}, true
		case keyword == "module" && isName:
			return Need{Implementation, words[:length].String()}, true
		}
	}
	return Need{}, false
}
