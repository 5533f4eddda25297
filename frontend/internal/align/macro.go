package align

import (
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

// macro is a definition. Most are never used, so each is parsed on first use.
type macro struct {
	definition   string // what follows the name
	functionLike bool
	expanding    bool

	parsed   bool
	params   []string
	variadic bool
	body     lex.Tokens
}

// macros is the table of definitions at one point of a translation unit.
type macros map[string]*macro

// builtinMacros stands in for those that Clang computes; only their kind of token matters.
func builtinMacros() macros {
	table := make(macros, 1<<12)
	for _, name := range []string{"__LINE__", "__COUNTER__", "__INCLUDE_LEVEL__"} {
		table.define(name + " 0")
	}
	for _, name := range []string{"__FILE__", "__FILE_NAME__", "__BASE_FILE__"} {
		table.define(name + ` ""`)
	}
	return table
}

// define takes what follows "#define " in Clang's output.
func (table macros) define(text string) {
	end := strings.IndexAny(text, " (")
	if end < 0 {
		end = len(text)
	}
	table[text[:end]] = &macro{definition: text[end:], functionLike: strings.HasPrefix(text[end:], "(")}
}

func (m *macro) parse() {
	if m.parsed {
		return
	}
	m.parsed = true
	body := m.definition
	if m.functionLike {
		var params string
		params, body, _ = strings.Cut(body[1:], ")")
		params, m.variadic = strings.CutSuffix(params, "...")
		m.params = strings.Split(params, ",")
		if last := &m.params[len(m.params)-1]; *last == "" && m.variadic {
			*last = "__VA_ARGS__"
		}
	}
	m.body = lex.Split(body, ir.Span{})
}

func (m *macro) param(word string) int {
	if word == "" {
		return -1
	}
	return slices.Index(m.params, word)
}
