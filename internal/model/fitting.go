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

// fittings holds those of each entry.
type fittings struct {
	mu sync.Mutex
	of map[*entry][]fitting
}

// fit returns a model that the caller may change, but for its effects.
func (s *Set) fit(e *entry, callee *ir.Callee) *Function {
	s.fittings.mu.Lock()
	defer s.fittings.mu.Unlock()
	for _, f := range s.fittings.of[e] {
		if !slices.ContainsFunc(f.questions, func(q question) bool { return q.ask(callee) != q.answer }) {
			return new(f.function)
		}
	}
	if s.fittings.of == nil {
		s.fittings.of = map[*entry][]fitting{}
	}
	c := &compiler{callee: callee}
	function := c.compile(s, e)
	s.fittings.of[e] = append(s.fittings.of[e], fitting{c.questions, *function})
	return function
}
