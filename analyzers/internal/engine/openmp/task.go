package openmp

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/directive"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// tasks is a directive that generates a task: a task construct, or a target construct of any kind.
type tasks struct{ construct }

// run runs the task's body, at once or as a deferred operation.
func (c tasks) run(s *machine.State, body effect.Body) []*machine.State {
	return c.runAfter(s, c.dependences(s), body)
}

func (c tasks) runAfter(s *machine.State, dependences []pending.Dependence, body effect.Body) (ends []*machine.State) {
	d := c.Directive
	later, now := s.Split(c.isDeferred(s), d.NameSpan)
	for _, s := range [...]*machine.State{later, now} {
		if s == nil {
			continue
		}
		if s == now && len(s.Pending().Operations) == 0 && c.Operation == nil && !d.Has(ir.Task) {
			ends = append(ends, body(s))
			continue
		}
		op := c.Work.New(s, d.Name, d.NameSpan)
		op.Directive = d
		c.Work.MakeTask(s, op, dependences)
		op.Detached = d.Clause(ir.Detach) != nil
		if s == now {
			s.Pending().Complete(op.Follows)
		}
		ends = append(ends, c.Work.Perform(s, op, s == later, func(s *machine.State) *machine.State {
			reduced := c.reducedObjects(s)
			s = body(s)
			for i, u := range op.Uses {
				op.Uses[i].LifetimeOnly = u.LifetimeOnly || slices.Contains(reduced, u.Object)
			}
			return s
		}))
	}
	return ends
}

// reducedObjects lists what the task takes part in a reduction of, and so has its own copy of.
func (c tasks) reducedObjects(s *machine.State) (list []*memory.Object) {
	for clause, item := range c.Items(ir.Reduction) {
		if clause.Name != "in_reduction" {
			continue
		}
		if sec, ok := c.Section(s, clause, item); ok {
			list = append(list, sec.Object)
		}
	}
	return list
}

// isDeferred returns the condition under which the directive does not wait for its task.
func (c tasks) isDeferred(s *machine.State) sym.Value {
	if !c.Directive.Has(ir.Task) {
		nowait := c.Directive.Clause(ir.Nowait)
		if nowait != nil && nowait.Value != nil {
			return c.Eval(s, nowait.Value)
		}
		return c.Bool(nowait != nil && !c.Directive.Has(ir.TargetData))
	}
	if c.Task != nil && c.Task.Final {
		return c.Zero
	}
	if clause := c.Directive.Clause(ir.If); clause != nil {
		return c.Eval(s, clause.Value)
	}
	return c.One
}

func dependenceKind(written ir.Dependence) pending.DependenceKind {
	switch written {
	case ir.DependIn:
		return pending.Reading
	case ir.DependInoutSet:
		return pending.Concurrent
	default:
		return pending.Exclusive
	}
}

func (c tasks) dependences(s *machine.State) (list []pending.Dependence) {
	for _, clause := range c.Directive.Clauses {
		if clause.Kind != ir.Depend {
			continue
		}
		if clause.AllMemory {
			list = append(list, pending.Dependence{OnAll: true})
		}
		c.bindIterators(s, clause)
		for _, item := range clause.Items {
			switch sec, ok := c.Section(s, clause, item); {
			case !ok:
				list = append(list, pending.Dependence{})
			case clause.Dependence == ir.DependObject:
				list = append(list, s.Pending().DependObject(s.ReadPointer(sec.Object, sec.Lo)))
			default:
				if sec.IsEmpty() {
					sec.Interval = constraint.Bytes(sec.Lo, 1)
				}
				list = append(list, pending.Dependence{Object: sec.Object, Interval: sec.Interval, Kind: dependenceKind(clause.Dependence)})
			}
		}
	}
	return list
}

// setDependObject executes a depobj directive.
func (c tasks) setDependObject(s *machine.State) {
	clause := c.Directive.Clause(ir.DepobjHandle)
	if clause == nil || len(clause.Items) == 0 {
		return
	}
	sec, ok := c.Section(s, clause, clause.Items[0])
	if !ok {
		return
	}
	stored := s.Pending().DependObject(s.ReadPointer(sec.Object, sec.Lo))
	if list := c.dependences(s); len(list) == 1 {
		stored = list[0]
	} else if update := c.Directive.Clause(ir.DepobjUpdate); update != nil {
		stored.Kind = dependenceKind(update.Dependence)
	}
	c.Data.Put(s, sec.Object, sec.Lo, memory.PointerSize, s.Pending().NewDependObject(stored), true)
}

// spawn executes a task construct.
func (c tasks) spawn(s *machine.State) []*machine.State {
	defer c.Variables.Nest()()
	d, before := c.Directive, *s.Memory()
	dependences := c.dependences(s)
	private := append(c.ApplyDataSharing(s), c.firstprivateByDefault(s)...)
	child := &pending.Task{Final: c.Task != nil && c.Task.Final, Parent: c.Task}
	child.Transparent = slices.ContainsFunc(d.Clauses, func(clause *ir.Clause) bool { return clause.Name == "transparent" })
	if clause := d.Clause(ir.Final); clause != nil {
		child.Final = child.Final || s.Facts.Decide(c.Eval(s, clause.Value)) != sym.No
	}
	return c.runAfter(s, dependences, func(s *machine.State) *machine.State {
		c.Task, c.Operation.Start, c.Exclusive = child, &before, false
		s = cmp.Or(c.Paths.JoinInto(c.RunBody(s.Fork(), d.Body)), s)
		for _, o := range private {
			c.Storage.End(s, o, effect.Death{At: d.End, Automatic: true})
		}
		return s
	})
}

// firstprivateByDefault copies the variables that are not shared where the task is created.
func (c tasks) firstprivateByDefault(s *machine.State) (private []*memory.Object) {
	byDefault := ir.BehaveDefault
	if clause := c.Directive.Clause(ir.Default); clause != nil {
		byDefault = clause.Behavior
	}
	for _, addr := range c.Captures() {
		local, isLocal := addr.(*ir.LocalAddr)
		addr, t := directive.StorageOf(addr)
		v, ok := c.VariableAt(s, addr, t)
		if c.IsNamedBy(s, &v, ir.Shared, ir.Reduction, ir.Private, ir.Firstprivate) || !ok || byDefault == ir.BehaveShared {
			continue
		}
		o, _ := s.Resolve(v.Address)
		// Globals are shared, and so is what the team shares. A reference may name either, but a
		// parameter is copied even if it is one.
		sharedByTeam := c.Team != nil && c.Team.Start.Content(o) != nil && c.Team.Frame == c.Frame
		if byDefault == ir.BehaveDefault && (!isLocal || sharedByTeam || local.Local.Type.Reference && t.Kind == ir.Struct && !slices.Contains(c.Frame.Function.Params, local.Local)) {
			continue
		}
		private = append(private, c.PrivateCopy(s, &v, byDefault != ir.BehavePrivate, machine.Origin{Span: c.Directive.NameSpan, Addr: addr, Possible: true}))
	}
	return private
}
