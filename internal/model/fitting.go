package model

import (
	"slices"
	"sync"

	"omplint/internal/ir"
)

// A fitting is an entry as it was compiled for one callee. It serves every callee whose declaration
// answers the same questions alike, as most instances of std::vector::size do.
type fitting struct {
	questions []question
	function  Function
}

// fittings holds those of one entry.
type fittings struct {
	mu  sync.Mutex
	all []fitting
}

// fit returns a model that the caller may change, but for its effects.
func (s *Set) fit(e *entry, callee *ir.Callee) *Function {
	e.fittings.mu.Lock()
	defer e.fittings.mu.Unlock()
	for _, f := range e.fittings.all {
		if !slices.ContainsFunc(f.questions, func(q question) bool { return q.ask(callee) != q.answer }) {
			return new(f.function)
		}
	}
	c := &compiler{callee: callee}
	function := c.compile(s, e)
	e.fittings.all = append(e.fittings.all, fitting{c.questions, *function})
	return function
}
