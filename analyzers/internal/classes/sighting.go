package classes

import (
	"slices"

	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// sighting is a use, at the place in the code that chose its storage.
type sighting struct {
	*survey.Use
	at     ir.Span
	name   string
	from   survey.Position
	kernel *ir.Directive
	// settled says that no caller has a say in which storage it is.
	settled bool
	// calls leads from at to the use.
	calls []event.Step
}

func (s *sighting) function() *ir.Function { return s.from.In.Function }

func sight(u *survey.Use) *sighting {
	return &sighting{Use: u, at: *u.Span, name: ir.Spell(u.Addr), from: u.Position, kernel: u.Step().Kernel, settled: !u.In.IsGiven(u.Place)}
}

// seenFrom moves a sighting, which may be nil, out to a call that leads to it. What a kernel or a
// directive does stays where it is written.
func (s *sighting) seenFrom(call survey.Position) *sighting {
	if s == nil || s.kernel != nil || s.settled && s.In.Kernel == nil {
		return s
	}
	moved, step := *s, call.Step()
	if moved.kernel = step.Kernel; s.In.Kernel != nil || s.Site != nil {
		return &moved
	}
	moved.at, moved.from, moved.settled, moved.name = step.Call.Span, call, !call.In.IsGiven(s.Place), ""
	for i, arg := range step.Callee.Args {
		if i < len(step.Call.Args) && slices.ContainsFunc(arg, s.Place.Extends) {
			moved.name = ir.Spell(step.Call.Args[i].Value)
		}
	}
	moved.calls = slices.Insert(slices.Clone(s.calls), 0, event.Cite(event.Called, step.Call.Span, step.Callee.Function.Callee.Name))
	return &moved
}

// sightAlone is for a use whose callers do not matter. It takes the first of each.
func sightAlone(u *survey.Use) *sighting {
	s := sight(u)
	for a, seen := u.In, 0; len(a.Callers) > 0 && seen < maxCalls; seen++ {
		s, a = s.seenFrom(a.Callers[0]), a.Callers[0].In
	}
	return s
}

// maxCalls ends a search through callers that recursion would make endless.
const maxCalls = 64
