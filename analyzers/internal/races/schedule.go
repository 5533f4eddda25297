package races

import (
	"fmt"
	"strings"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// schedule says how a loop directive deals out its iterations at one level.
type schedule struct {
	// text is the clause's argument, if there is one.
	text string
	// isFixed says that two loops with this text and the same length give each member the same iterations.
	isFixed bool
}

func (w *work) schedule(l level) schedule {
	d := w.directive
	name := "schedule"
	switch order := d.ClauseNamed("order"); {
	case d.Model == ir.OpenACC:
		// No compiler deals out like loops in different ways.
		return schedule{fmt.Sprint(len(w.levels), w.levels[len(w.levels)-1]), true}
	case order != nil && strings.Contains(order.Argument, "unconstrained"):
		return schedule{}
	case order != nil || d.Has(ir.Loop):
		return schedule{"reproducible", true}
	case l == event.Teams:
		name = "dist_schedule"
	}
	clause := d.ClauseNamed(name)
	if clause == nil {
		return schedule{}
	}
	return schedule{clause.Argument, strings.Contains(clause.Argument, "static")}
}

// isDynamic reports whether members ask for iterations as they go.
func (s schedule) isDynamic() bool {
	return strings.Contains(s.text, "dynamic") || strings.Contains(s.text, "guided")
}
