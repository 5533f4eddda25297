package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// state is one path, or several that were joined. All that it points to is immutable, so a copy
// of the struct is a fork.
type state struct {
	memory pmap.Map[*content]
	facts  sym.Facts
	path   *branch
	async  asyncState

	defaultDevice value
	atExit        []exitHandler
	// result is what the function that just returned gave, and thrown says that it threw instead.
	result value
	thrown bool
	// open says that code out of sight ran before: the path did not start at the program's start.
	open bool
	// disturbed says that code out of sight may have used the globals that other files can name.
	disturbed bool
	// ghost says that the path went on past a call that never returns.
	ghost bool
}

// branch is the newest of the conditions under which a path forked from others.
type branch struct {
	cond   value
	span   ir.Span
	taken  bool
	parent *branch
	depth  int
}

func (s *state) fork() *state {
	forked := *s
	return &forked
}

// assume adds a fact, and drops the operations that it shows never to have started.
func (s *state) assume(cond value) {
	s.facts = s.facts.Assume(cond)
	s.async.pending = filter(s.async.pending, func(op *operation) bool { return s.facts.Decide(op.when) != sym.No })
}

func (s *state) take(cond value, span ir.Span, taken bool) {
	s.assume(cond)
	s.path = s.path.then(cond, span, taken)
}

func (b *branch) then(cond value, span ir.Span, taken bool) *branch {
	return &branch{cond: cond, span: span, taken: taken, parent: b, depth: b.length() + 1}
}

func (b *branch) length() int {
	if b == nil {
		return 0
	}
	return b.depth
}

// split returns the paths on which v is and is not zero. Either may be nil, and either may be s.
func (s *state) split(v value, span ir.Span) (then, otherwise *state) {
	cond := sym.Truth(v)
	switch s.facts.Decide(cond) {
	case sym.Yes:
		return s, nil
	case sym.No:
		return nil, s
	case sym.Unknown:
	}
	otherwise = s.fork()
	s.take(cond, span, true)
	otherwise.take(sym.Not(cond), span, false)
	return s, otherwise
}

// feasible reports whether something that exists only under a condition may be reported here.
func (s *state) feasible(when value) bool {
	return s.facts.Admits(when, sym.Havoc|sym.Passing|sym.Varying)
}

// filter returns the elements to keep, and leaves the list itself alone.
func filter[T any](list []T, keep func(T) bool) []T {
	drop := func(element T) bool { return !keep(element) }
	if !slices.ContainsFunc(list, drop) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), drop)
}

// with returns the list with more elements, and leaves the list itself alone.
func with[T any](list []T, more ...T) []T { return append(slices.Clip(list), more...) }
