package edit

import (
	"regexp"
	"strings"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

var (
	loopHead   = regexp.MustCompile(`\b(for|while)\s*$`)
	dataRegion = regexp.MustCompile(`^#\s*pragma\s+(omp\s+target|acc)\s+data\b`)
	jump       = regexp.MustCompile(`\bgoto\b`)
)

// Loop is the text of a for or a while statement.
type Loop struct {
	text *Text
	// keyword is where it begins, open is the parenthesis of its head, and test is where its test begins.
	keyword, open, test int
}

// LoopOn returns the statement whose test is at a span.
func (t *Text) LoopOn(test ir.Span) (Loop, bool) {
	start, _, ok := t.offsets(test)
	open := t.opening(start)
	for ok && open >= 0 && t.code[open] == '(' && !loopHead.MatchString(t.codeBefore(open)) {
		open = t.opening(open)
	}
	if !ok || open < 0 || t.code[open] != '(' || strings.HasPrefix(t.codeAfter(t.next(t.closing(open+1)+1)), ";") {
		return Loop{}, false
	}
	return Loop{t, open - len(loopHead.FindString(t.codeBefore(open))), open, start}, true
}

// HasGoto reports whether the loop has a goto, which may leave it.
func (l Loop) HasGoto() bool {
	return jump.MatchString(l.text.code[l.open:l.text.scopeEnd(l.open+1)])
}

// MayUseArraysFirst reports whether the loop's initialiser has a subscript, a call or a pointer's target.
func (l Loop) MayUseArraysFirst() bool {
	initialiser, _, isFor := strings.Cut(l.text.code[l.open+1:l.test], ";")
	return isFor && indirection.MatchString(initialiser)
}

var indirection = regexp.MustCompile(`\[|\w\s*\(|(^|[=,(])\s*\*`)

// Enclose inserts a directive that takes the loop as its block. It fails if the loop is the block of a directive
// that is no data region, or of that same one.
func (l Loop) Enclose(directive string, example ir.Span) (finding.Edit, bool) {
	t := l.text
	previous := t.previous(l.keyword)
	if previous < 0 {
		return finding.Edit{}, false
	}
	if before := t.raw[previous:l.keyword]; t.code[previous] == pragmaMark && (!dataRegion.MatchString(before) || strings.Contains(before, directive)) {
		return finding.Edit{}, false
	}
	return t.insert(l.keyword, directive, example), true
}
