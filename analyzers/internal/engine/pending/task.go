package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/model"
)

// Task identifies an implicit or explicit task. The initial task is nil.
type Task struct {
	// Final says that its children run at once.
	Final  bool
	Parent *Task
	// Transparent says that its children can depend on its siblings.
	Transparent bool
}

// domain returns the task among whose children those of t can depend on each other.
func (t *Task) domain() *Task {
	for t != nil && t.Transparent {
		t = t.Parent
	}
	return t
}

// Group is a set of tasks that are waited for together, as at the end of a task group or at a
// team's barrier. Groups nest.
type Group struct{ Outer *Group }

// within reports whether g, which may be nil, is other or is nested in it.
func (g *Group) within(other *Group) bool {
	for g != nil && g != other {
		g = g.Outer
	}
	return g != nil
}

// Membership places an operation among the tasks.
type Membership struct {
	Parent *Task
	// Team and Group may be nil.
	Team, Group *Group
	Dependences []Dependence

	// chained lists the earlier tasks that it follows, and not merely because two pointers may be equal.
	chained []sym.Value
}

// Dependence is storage by which tasks are ordered. With no Object it may be any.
type Dependence struct {
	Object *memory.Object
	constraint.Interval
	Kind DependenceKind
	// OnAll says that it is known to be on all memory.
	OnAll bool
}

// DependenceKind says which other dependences on the same storage order two tasks.
type DependenceKind uint8

// The kinds.
const (
	Exclusive DependenceKind = iota // is ordered with all
	// Each of these is ordered with all but its own kind.
	Reading
	Concurrent
)

// MakeTask makes op a task, after the pending siblings on which it depends. mem is the path's memory.
func (w Work) MakeTask(op *Operation, m Membership, mem *memory.State) {
	op.Task, op.Hazard, op.Pageable = &m, model.Certain, model.Certain
	for _, earlier := range w.Operations {
		anyPair := func(holds func(a, b Dependence) bool) bool {
			return slices.ContainsFunc(earlier.Task.Dependences, func(a Dependence) bool {
				return slices.ContainsFunc(m.Dependences, func(b Dependence) bool { return holds(a, b) })
			})
		}
		if earlier.Task == nil || earlier.Task.Parent.domain() != m.Parent.domain() || !anyPair(func(a, b Dependence) bool { return mayOrder(mem, a, b) }) {
			continue
		}
		op.Follow(earlier)
		if anyPair(func(a, b Dependence) bool { return !a.looksDifferent(b) && mayOrder(mem, a, b) }) {
			isNew := func(id sym.Value) bool { return !slices.Contains(m.chained, id) }
			m.chained = slices.Concat(m.chained, plist.Filter(plist.With(earlier.Task.chained, earlier.ID), isNew))
		}
	}
	op.after, m.chained = w.withoutEnded(op.after), w.withoutEnded(m.chained)
}

// MerelyMayFollow reports whether a task follows an earlier sibling only if two pointers are equal
// that look different.
func (op *Operation) MerelyMayFollow(earlier *Operation) bool {
	return op.Task != nil && earlier.Task != nil && len(op.Task.Dependences) > 0 && earlier.Task.Parent == op.Task.Parent &&
		!op.afterDetached && !slices.Contains(op.Task.chained, earlier.ID)
}

func (a Dependence) looksDifferent(b Dependence) bool {
	return !a.OnAll && !b.OnAll && (a.Object == nil || a.Object != b.Object)
}

func mayOrder(s *memory.State, a, b Dependence) bool {
	switch {
	case a.Kind == b.Kind && a.Kind != Exclusive:
		return false
	case a.Object == nil || b.Object == nil:
		return true
	case a.Object != b.Object:
		// Pointers that were lost track of may be equal.
		return a.Object.Atom.Flags|b.Object.Atom.Flags != 0 || len(s.Aliases(a.Object))+len(s.Aliases(b.Object)) > 0
	}
	return !s.Disjoint(a.Interval, b.Interval)
}

// CompleteChildren waits for the children of a task.
func (s *State) CompleteChildren(parent *Task) {
	s.Complete(func(op *Operation) bool { return op.Task != nil && op.Task.Parent == parent })
}

// CompleteGroup waits for the tasks of a group.
func (s *State) CompleteGroup(group *Group) {
	s.Complete(func(op *Operation) bool { return op.Task != nil && op.Task.Group.within(group) })
}

// CompleteTeam waits for the tasks of a team, or with no team for all tasks.
func (s *State) CompleteTeam(team *Group) {
	s.Complete(func(op *Operation) bool { return op.Task != nil && (team == nil || op.Task.Team.within(team)) })
}

// NewDependObject returns a value that stands for a dependence.
func (w Work) NewDependObject(d Dependence) sym.Value {
	token := w.clock.NewAtom(sym.Symbol, 0)
	w.dependObjects = w.dependObjects.Set(token.ID, &d)
	return token.Value
}

// DependObject returns the dependence that a value stands for, or else one on anything.
func (s *State) DependObject(v sym.Value) Dependence {
	if a := v.Atom(); a != nil && s.dependObjects.Get(a.ID) != nil {
		return *s.dependObjects.Get(a.ID)
	}
	return Dependence{}
}
