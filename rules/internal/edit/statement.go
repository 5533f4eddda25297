package edit

import (
	"regexp"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

var (
	// continuation matches what carries a statement on past a ";" or a "}".
	continuation = regexp.MustCompile(`^(else\b|catch\b|while\s*\([^{;]*\)\s*;|[;,).(])`)
	label        = regexp.MustCompile(`^(case|default)\b`)
	controlHead  = regexp.MustCompile(`\b(if|for|while)\s*$`)
	elseEnd      = regexp.MustCompile(`\belse$`)
	returnsCall  = regexp.MustCompile(`^return\b[^;]*[\w>]\s*\(`)
)

// Between inserts a statement after earlier and as late as it can: before the outermost statement
// that holds later and not earlier, or before later if that is a closing brace.
func (t *Text) Between(earlier, later ir.Span, statement string) (finding.Edit, bool) {
	_, from, ok := t.offsets(earlier)
	to, _, okToo := t.offsets(later)
	if !ok || !okToo || to < from {
		return finding.Edit{}, false
	}
	place, depth := -1, 0
	// The last byte of earlier may be the ";" or "}" that ends it.
	for i := max(from-1, 0); i < to; i++ {
		if i >= from {
			if depth += nesting(t.code[i]); depth < 0 {
				place, depth = -1, 0
			}
		}
		if depth == 0 && (t.code[i] == ';' || t.code[i] == '}') {
			if next := t.next(i + 1); next <= to && !continuation.MatchString(t.codeAfter(next)) {
				place = next
			}
		}
	}
	if place < 0 || label.MatchString(t.codeAfter(place)) || !t.isInBlock(place) {
		return finding.Edit{}, false
	}
	return t.insert(place, statement, earlier), true
}

// After inserts a statement after the one that is the call at span, if that stands by itself in a block.
func (t *Text) After(span ir.Span, statement string) (finding.Edit, bool) {
	start, end, ok := t.written(span)
	if previous := t.previous(start); !ok || previous < 0 || strings.IndexByte(";{}", t.code[previous]) < 0 || !strings.HasPrefix(t.codeAfter(t.next(end)), ";") {
		return finding.Edit{}, false
	}
	return t.insert(t.next(t.next(end)+1), statement, span), true
}

// Before inserts a statement that runs exactly when the statement or closing brace at span does.
// A directive is indented like the one at example.
func (t *Text) Before(span ir.Span, statement string, example ir.Span) (finding.Edit, bool) {
	start, _, ok := t.written(span)
	previous := t.previous(start)
	// What a return statement calls might still need what the new statement takes away.
	if !ok || previous < 0 || !t.isInBlock(start) || returnsCall.MatchString(t.codeAfter(start)) {
		return finding.Edit{}, false
	}
	if strings.IndexByte(";{}", t.code[previous]) >= 0 {
		return t.insert(start, statement, example), true
	}
	isBody := elseEnd.MatchString(t.codeBefore(previous+1)) ||
		t.code[previous] == ')' && controlHead.MatchString(t.codeBefore(t.opening(previous)))
	length := strings.IndexAny(t.code[start:], ";{}") + 1
	if !isBody || length == 0 || t.code[start+length-1] != ';' || strings.TrimSpace(t.raw[previous+1:start]) != "" {
		return finding.Edit{}, false
	}
	outer := t.indent(previous)
	inner := t.indent(start)
	if inner == outer {
		inner = deeper(outer)
	}
	return t.replace(previous+1, start+length,
		" {\n"+t.indentedLine(inner, statement, example)+inner+t.raw[start:start+length]+"\n"+outer+"}"), true
}

// window is the most bytes that a pattern looks at.
const window = 400

func (t *Text) codeAfter(offset int) string  { return t.code[offset:min(offset+window, len(t.code))] }
func (t *Text) codeBefore(offset int) string { return t.code[max(offset-window, 0):max(offset, 0)] }

func (t *Text) isInBlock(offset int) bool {
	open := t.opening(offset)
	return open >= 0 && t.code[open] == '{'
}

func (t *Text) insert(place int, statement string, example ir.Span) finding.Edit {
	indent := t.indent(place)
	switch t.code[place] {
	case '}':
		indent = t.blockIndent(place)
	case pragmaMark, conditionalMark:
		if indent == "" {
			indent = t.blockIndent(place)
		}
	}
	start := t.lineStart(place)
	if before := strings.TrimRight(t.raw[start:place], " \t"); before != "" {
		return t.replace(start+len(before), place, "\n"+t.indentedLine(indent, statement, example)+t.indent(place))
	}
	return t.replace(start, start, t.indentedLine(indent, statement, example))
}

// blockIndent is the indentation of the statements in the block around offset.
func (t *Text) blockIndent(offset int) string {
	open := t.opening(offset)
	first := open + 1 + max(strings.IndexFunc(t.code[open+1:offset], func(r rune) bool {
		return !strings.ContainsRune(" \t\n;"+string(pragmaMark)+string(conditionalMark), r)
	}), 0)
	if t.lineStart(first) == t.lineStart(open) {
		return deeper(t.indent(open))
	}
	return t.indent(first)
}

func deeper(indent string) string {
	if strings.HasSuffix(indent, "\t") {
		return indent + "\t"
	}
	return indent + "  "
}

// indentedLine indents a statement. A directive stays at the margin unless the directive at or above example is indented.
func (t *Text) indentedLine(indent, statement string, example ir.Span) string {
	if strings.HasPrefix(statement, "#") {
		above, _, _ := t.offsets(example)
		if last := strings.LastIndexByte(t.code[:above+1], pragmaMark); last < 0 || t.indent(last) == "" {
			indent = ""
		}
	}
	return indent + statement + "\n"
}
