package prune

import (
	"slices"
	"strings"

	"omplint/frontend/internal/lex"
)

// declaration is one declaration of a namespace or a class, or punctuation between them.
type declaration struct {
	text string
	// names holds what it declares. It is needed if any of them is wanted, or with no names if its scope is kept.
	names    []string
	isMember bool // the names are wanted as members, not at namespace scope
	scope    scope
	// hasBody marks a function's definition.
	hasBody bool

	// These are filled in once one of the names is wanted.
	examined bool
	guards   []string
	kept     bool
	output   string         // for a class, up to its members
	members  []*declaration // of a class
	tail     string         // and what follows them
}

// scope is what a declaration is in.
type scope struct {
	depth    int    // of namespaces, not counting inline ones
	standard bool   // the standard library's namespaces
	class    string // the innermost class's name; "-" for one that has none
	template bool   // a class template
}

// splitter cuts text into declarations.
type splitter struct {
	*pruner
	scanner lex.Scanner
	scope   scope
	buffer  tokens
}

// split returns the declarations in text, which must end with the last of them.
func (p *pruner) split(text string, in scope) []*declaration {
	s := splitter{pruner: p, scanner: lex.Scanner{Text: text}, scope: in}
	var declarations []*declaration
	for {
		if in.class == "" {
			s.scope = p.namespace()
		}
		ts, complete := s.next()
		if len(ts) == 0 || !complete {
			p.failed = p.failed || len(ts) > 0
			return declarations
		}
		if d := s.describe(ts); d != nil {
			declarations = append(declarations, d)
		}
	}
}

// next reads the tokens of one declaration.
func (s *splitter) next() (ts tokens, complete bool) {
	ts = s.buffer[:0]
	defer func() { s.buffer = ts }()
	for {
		if s.opensNamespace(ts) {
			return append(ts, token{text: "{", begin: s.scanner.Begin}), true
		}
		t, ok := nextToken(&s.scanner)
		if !ok {
			return ts, false
		}
		switch ts = append(ts, t); {
		case t.text == "#":
			s.scanner.End = lex.LineEnd(s.scanner.Text, t.begin)
			ts[len(ts)-1].text = s.scanner.Word()
			return ts, len(ts) == 1
		case t.text == "}":
			if len(s.namespaces) > 0 {
				s.namespaces = s.namespaces[:len(s.namespaces)-1]
			}
			return ts, len(ts) == 1
		case t.text == ";", t.text == ":" && len(ts) == 2 && isAccess(ts[0].text), t.text[0] == '{' && shapeOf(ts).endsInBody(ts):
			return ts, true
		}
	}
}

func isAccess(word string) bool { return word == "public" || word == "protected" || word == "private" }

// opensNamespace reads the brace of a namespace or of `extern "C"`, if that is what comes next.
func (s *splitter) opensNamespace(ts tokens) bool {
	if ts.at(0) != "namespace" && ts.at(1) != "namespace" && (len(ts) != 2 || ts[0].text != "extern" || !ts.opens(1, '"')) {
		return false
	}
	ahead := s.scanner
	if !ahead.Next() || ahead.Word() != "{" {
		return false
	}
	s.scanner = ahead
	inner := s.namespace()
	if ts.at(0) == "namespace" {
		isReserved := func(t token) bool {
			return t.text == "std" || strings.HasPrefix(t.text, "__") && t.text != "__attribute__"
		}
		inner.standard = inner.standard || inner.depth == 0 && slices.ContainsFunc(ts, isReserved)
		inner.depth++
	}
	s.namespaces = append(s.namespaces, inner)
	return true
}

// namespace returns the scope of the innermost open namespace.
func (p *pruner) namespace() scope {
	if len(p.namespaces) == 0 {
		return scope{}
	}
	return p.namespaces[len(p.namespaces)-1]
}

// describe returns nil for a declaration that is never needed.
func (s *splitter) describe(ts tokens) *declaration {
	last := ts[len(ts)-1]
	d := &declaration{text: s.scanner.Text[ts[0].begin:last.end()], scope: s.scope, isMember: s.scope.class != ""}
	d.hasBody = last.text[0] == '{' && len(last.text) > 1
	if last.text != ";" && !d.hasBody || ts.at(0) == "namespace" || ts.at(0) == "using" && ts.at(1) == "namespace" {
		d.examined, d.output = true, d.text
		return d
	}
	isExtern := ts.at(0) == "extern" && ts.at(1) == "template"
	if angle := slices.IndexFunc(ts, func(t token) bool { return t.text == "<" }); isExtern && !s.scope.standard && angle > 0 {
		// It keeps Clang from instantiating bodies that would be lowered.
		d.examined, d.names = true, []string{ts[angle-1].text}
		return d
	}
	if first := ts.at(0); first == "static_assert" || first == "_Static_assert" ||
		isExtern || first == "template" && ts.at(1) != "<" {
		return nil // an explicit instantiation is costly, and happens implicitly where it is needed
	}
	sh := shapeOf(ts)
	friend := ts.has("friend")
	d.isMember = d.isMember && !friend || sh.name >= 0 && qualifier(ts, sh.name) != "" && ts.at(sh.start) != "using" && !friend
	switch {
	case sh.kind == function:
		d.names = s.functionNames(ts, sh)
	case s.scope.class != "" && !friend && !isOptionalMember(ts, sh):
	case sh.kind == other:
		d.names = declaredNames(ts[sh.start:])
		if sh.name >= 0 && ts.at(sh.name-1) != "::" && len(ts) == sh.name+2 && isClassKey(ts.at(sh.name-1)) && s.scope.class == "" {
			s.symbol(ts[sh.name].text).isType = true
		}
	default:
		d.names = s.taggedNames(ts, sh)
	}
	return d
}

func isClassKey(word string) bool { return word == "class" || word == "struct" || word == "union" }

// isOptionalMember reports whether a member that is no function has no bearing on its class's layout.
func isOptionalMember(ts tokens, sh shape) bool {
	switch first := ts.at(sh.start); {
	case sh.kind == class:
		return sh.name >= 0 && sh.group == len(ts)-2
	case sh.kind == enumeration:
		return false
	case first == "using":
		return ts.at(sh.start+2) == "="
	default:
		return first == "typedef" || ts.has("static")
	}
}

func declaredNames(ts tokens) []string {
	if ts.has("operator") { // a using declaration
		return nil
	}
	indices, names := declarators(ts)
	for _, i := range indices {
		names = append(names, ts[i].text)
	}
	return names
}

// literalPrefix turns a literal's suffix into the name of its operator.
const literalPrefix = `""`

func (s *splitter) functionNames(ts tokens, sh shape) []string {
	name := ts[sh.name].text
	switch owner := qualifier(ts, sh.name); {
	case name == "operator" && strings.HasPrefix(ts.at(sh.name+1), literalPrefix):
		return []string{literalPrefix + strings.TrimPrefix(ts[sh.group-1].text, literalPrefix)}
	case name == "operator" || name == s.scope.class || name == owner || ts.has("virtual"):
		return nil
	case ts.at(len(ts)-1) == ";" && len(ts[sh.group:].list()) > 1:
		if s.scope.class != "" {
			return nil
		}
		return declaredNames(ts[sh.start:])
	}
	return []string{name}
}

func (s *splitter) taggedNames(ts tokens, sh shape) []string {
	names := declaredNames(ts[sh.group+1:])
	if sh.name >= 0 {
		names = append(names, ts[sh.name].text)
		if s.scope.class == "" && qualifier(ts, sh.name) == "" {
			s.symbol(ts[sh.name].text).isType = true
		}
	}
	switch body := ts[sh.group].text; {
	case sh.kind == enumeration && ts.at(sh.name-1) != "class":
		for _, enumerator := range inside(body).list() {
			names = append(names, enumerator.at(0))
		}
	case !s.cplusplus && sh.kind == class: // where what a struct declares within it is visible outside
		for _, d := range s.split(body[1:len(body)-1], scope{}) {
			if strings.Contains(d.text, "{") {
				names = append(names, d.names...)
			}
		}
	}
	return names
}
