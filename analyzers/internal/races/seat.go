package races

import (
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

type level = event.Parallelism

// group is the teams of a kernel, the threads of one parallel region, or the lanes of one run of a loop.
type group struct {
	directive *ir.Directive
	size      sym.Value
	// reach, if it is above 0, is how far apart two iterations must be so that they never run at once.
	reach int64
	// isOptional says that a compiler may run the members one after another. keepsScalarsApart says that it
	// gives each its own copy of a scalar that it writes before it reads it.
	isOptional, keepsScalarsApart bool
}

// work is an iteration, a section or a single block. Any member of its group may get it.
type work struct {
	directive *ir.Directive
	iteration *iteration
	// levels lists those among whose members the directive shares it out.
	levels []level
}

// seat says who runs the code at one level: a member of a group, or whichever member gets some work.
type seat struct {
	group  *group
	member int
	work   *work
}

type seats [event.Lanes + 1]seat

func (s *seats) innermost() (l level) {
	for l = event.Lanes; l > event.WholeKernel && s[l].group == nil; l-- {
	}
	return l
}

// isFree reports whether all members of a level run the code, so that they can share out work.
func (s *seats) isFree(l level) bool { return s[l].group != nil && s[l].work == nil }

// numberOf returns the source of the number by which a member of a level knows itself.
func numberOf(l level) source {
	return [...]source{event.Teams: byTeam, event.Threads: byThread, event.Lanes: 0}[l]
}
