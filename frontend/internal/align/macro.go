package align

import (
	"slices"
	"strconv"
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

// state is the preprocessor's at one point of a translation unit.
type state struct {
	macros   map[string]*macro
	altered  map[string]bool      // the macros that were undefined, or given another body
	files    map[string]*lex.File // the user's, by their Path
	spelt    string               // the current file's path, as __FILE__ gives it
	counter  int                  // the next value of __COUNTER__
	produced int                  // tokens, by all expansions
	// inexact says that an expansion met something that only Clang can settle, an error for one.
	inexact bool
}

func newState() *state {
	const usualMacros = 4096
	return &state{macros: make(map[string]*macro, usualMacros), altered: map[string]bool{}, files: map[string]*lex.File{}}
}

// applyMacroLine takes a #define or #undef line of Clang's output, and returns the macro's name.
func (s *state) applyMacroLine(line string) string {
	text, defines := strings.CutPrefix(line, "#define ")
	if !defines {
		name := strings.TrimPrefix(line, "#undef ")
		delete(s.macros, name)
		s.altered[name] = true
		return name
	}
	end := strings.IndexAny(text, " (")
	if end < 0 {
		end = len(text)
	}
	if earlier := s.macros[text[:end]]; earlier != nil && earlier.definition != text[end:] {
		s.altered[text[:end]] = true
	}
	s.macros[text[:end]] = &macro{definition: text[end:], functionLike: strings.HasPrefix(text[end:], "(")}
	return text[:end]
}

func (s *state) applyMacroLines(lines string) {
	for line := range strings.Lines(lines) {
		s.applyMacroLine(line[:len(line)-1])
	}
}

// builtin replaces the name of a macro that has no definition, since Clang computes it.
func (s *state) builtin(t *lex.Token) {
	switch t.Text {
	case "__LINE__":
		t.Kind, t.Text = lex.Number, strconv.Itoa(int(t.Span.EndLine))
	case "__COUNTER__":
		t.Kind, t.Text = lex.Number, strconv.Itoa(s.counter)
		s.counter++
	case "__FILE__":
		t.Kind, t.Text = lex.Quoted, `"`+escaper.Replace(s.spelt)+`"`
	case "__FILE_NAME__", "__BASE_FILE__", "__INCLUDE_LEVEL__", "__FLT_EVAL_METHOD__", "__is_identifier", "__building_module":
		s.inexact = true
		return
	default:
		s.inexact = s.inexact || strings.HasPrefix(t.Text, "__has_") || strings.HasPrefix(t.Text, "__is_target_")
		return
	}
	t.Span.Expanded = true
}

var (
	escaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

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

// param returns the index of the parameter of that name, or -1.
func (m *macro) param(word string) int {
	if word == "" {
		return -1
	}
	return slices.Index(m.params, word)
}
