package prune

import "strings"

// shape is what the tokens of one declaration show without knowing what any name means.
type shape struct {
	kind     kind
	template bool // with at least one parameter
	start    int  // the first token after any template headers
	name     int  // of a function or a class; the word "operator" for an operator; -1 if there is none
	group    int  // a function's parameters, or the body of a class or an enumeration
}

type kind uint8

const (
	other kind = iota // variables, type aliases, using declarations and whatever is not understood
	function
	class
	enumeration
)

// isDecoration reports whether a parenthesis after the word belongs to the word.
func isDecoration(word string) bool {
	switch word {
	case "__attribute__", "__attribute", "__declspec", "alignas", "_Alignas", "decltype", "__decltype", "typeof", "__typeof",
		"__typeof__", "noexcept", "throw", "explicit", "requires", "sizeof", "asm", "__asm", "__asm__", "_Atomic", "_BitInt",
		"__underlying_type":
		return true
	}
	return false
}

func shapeOf(ts tokens) shape {
	s := shape{name: -1}
	for ts.at(s.start) == "__extension__" || ts.at(s.start) == "template" && ts.afterAngles(s.start+1) > s.start+1 {
		s.template = s.template || ts.at(s.start) == "template" && ts.at(s.start+2) != ">"
		s.start = ts.afterAngles(s.start + 1)
	}
	key, typedef := "", false
	for i := s.start; i < len(ts); i++ {
		switch text := ts[i].text; {
		case text == "=" || text == "using":
			return shape{template: s.template, start: s.start, name: -1}
		case text == "typedef":
			typedef = true
		case text == "struct" || text == "class" || text == "union" || text == "enum":
			if key == "" {
				key, s.name = text, -1
			}
		case text == "operator":
			return s.operator(ts, i)
		case key != "" && (text == ":" || text[0] == '{'):
			return s.tagged(ts, key, i)
		case !ts[i].isWord || text == "final":
		case isDecoration(text):
			if ts.opens(i+1, '(') {
				i++
			}
		default:
			s.name, i = i, ts.afterAngles(i+1)-1
			for strings.HasPrefix(ts.at(i+1), "[[") {
				i++
			}
			if !typedef && ts.opens(i+1, '(') && !ts.opens(i+2, '(') && !isArrayBound(ts.at(i+2)) {
				s.kind, s.group = function, i+1
				return s
			}
		}
	}
	return s
}

func isArrayBound(text string) bool { return len(text) > 1 && text[0] == '[' && text[1] != '[' }

func (s shape) operator(ts tokens, at int) shape {
	for i := at + 2; i < len(ts); i++ {
		if ts.opens(i, '(') && !isDecoration(ts.at(i-1)) {
			s.kind, s.name, s.group = function, at, i
			return s
		}
	}
	s.name = -1
	return s
}

// tagged finds the body of a class or an enumeration whose name ends at token i.
func (s shape) tagged(ts tokens, key string, i int) shape {
	for ; i < len(ts); i = max(i+1, ts.afterAngles(i)) {
		if ts.opens(i, '{') {
			s.kind, s.group = class, i
			if key == "enum" {
				s.kind = enumeration
			}
			break
		}
	}
	return s
}

// endsInBody reports whether the last token, a braced group, is the body of a function.
func (s shape) endsInBody(ts tokens) bool {
	last := len(ts) - 1
	switch {
	case s.kind == other: // with its name in parentheses, as in "T (&row())[N] {"
		for isArrayBound(ts.at(last - 1)) {
			last--
		}
		return ts.opens(last-1, '(') && !ts[s.start:].has("=") && !isDecoration(ts.at(last-2))
	case s.kind != function || endsWithinAngles(ts[s.group:]):
		return false
	case s.initializers(ts) > 0:
		return ts.opens(last-1, '(') || ts.opens(last-1, '{') || ts.at(last-1) == "..."
	case ts.opens(last-1, '('):
		last--
	}
	// A requires expression has braces too.
	switch ts.at(last - 2) {
	case "requires", "&&", "||", "!":
		return ts.at(last-1) != "requires" || ts.at(last-2) == "&&" && last-3 == s.group
	}
	return true
}

// endsWithinAngles reports whether some template's arguments are still open, as in "-> A<B{}".
func endsWithinAngles(ts tokens) bool {
	for i := 0; i < len(ts); i = max(i+1, ts.afterAngles(i)) {
		if ts[i].text == "<" && ts.afterAngles(i) == i {
			return true
		}
	}
	return false
}

// initializers returns the index of the colon before a constructor's member initialisers, or 0.
func (s shape) initializers(ts tokens) int {
	for i := s.group + 1; i < len(ts); i = max(i+1, ts.afterAngles(i)) {
		if ts[i].text == ":" {
			return i
		}
	}
	return 0
}

// qualifier returns the name before the "::" that precedes token i, or "".
func qualifier(ts tokens, i int) string {
	if ts.at(i-1) == "~" {
		i--
	}
	if ts.at(i-1) != "::" {
		return ""
	}
	for j := i - 2; j >= 0; j-- {
		if ts[j].isWord && ts.afterAngles(j+1) == i-1 {
			return ts[j].text
		}
	}
	return ""
}

// declarators returns the indices of the names that a list of declarators may declare, and the
// names in any parenthesised declarators.
func declarators(ts tokens) (indices []int, nested []string) {
	for i := 0; i < len(ts); i++ {
		switch next := ts.afterAngles(i + 1); {
		case ts[i].text == "=":
			for i < len(ts) && ts[i].text != "," {
				i = max(i+1, ts.afterAngles(i))
			}
		case ts[i].isWord && isDecoration(ts[i].text):
			if ts.opens(i+1, '(') {
				i++
			}
		case ts.opens(i, '('):
			if isParenthesised(ts, i) {
				nested = append(nested, firstName(ts[i].text))
			}
		case ts[i].isWord:
			if endsDeclarator(ts, next) {
				indices = append(indices, i)
			}
			i = next - 1
		}
	}
	return indices, nested
}

// isParenthesised tells "(*name)(int)" and "(*name)[2]" from a list of parameters.
func isParenthesised(ts tokens, i int) bool {
	return ts.opens(i, '(') && (ts.opens(i+1, '(') || isArrayBound(ts.at(i+1)) || len(ts[i].text) > 1 && ts[i].text[1] == '*')
}

func endsDeclarator(ts tokens, i int) bool {
	switch text := ts.at(i); text {
	case "", ";", ",", "=", ":", "__attribute__", "asm", "__asm", "__asm__":
		return true
	default:
		return text[0] == '[' || text[0] == '{' || text[0] == '(' && !isParenthesised(ts, i)
	}
}

// firstName returns the name that a parenthesised declarator declares.
func firstName(group string) string {
	ts := inside(group)
	if indices, nested := declarators(ts); len(indices) > 0 {
		return ts[indices[0]].text
	} else if len(nested) > 0 {
		return nested[0]
	}
	return ""
}
