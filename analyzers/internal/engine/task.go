package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// A task runs at once, as far as values and device tables go. What it touched is then kept as a
// pending operation until something waits for it.

// task identifies an implicit or explicit task. The initial task is nil.
type task struct {
	final bool
	// opensOnto is the parent of a transparent task, whose children it lets depend on its siblings.
	opensOnto   *task
	transparent bool
}

// domain returns the task among whose children those of t can depend on each other.
func (t *task) domain() *task {
	for t != nil && t.transparent {
		t = t.opensOnto
	}
	return t
}

type taskGroup struct{ outer *taskGroup }

func (g *taskGroup) within(other *taskGroup) bool {
	for g != nil && g != other {
		g = g.outer
	}
	return g != nil
}

// dependence is an item of a depend clause. With no object it may be on anything.
type dependence struct {
	object *object
	interval
	kind ir.Dependence
	// onAll says that it is known to be on all memory.
	onAll bool
}

// asTask runs the work of a directive that generates a task, which returns its one outcome.
func (x *machine) asTask(s *state, d *ir.Directive, work func(*state) *state) []*state {
	return x.asTaskAfter(s, d, x.dependences(s, d), work)
}

func (x *machine) asTaskAfter(s *state, d *ir.Directive, dependences []dependence, work func(*state) *state) (ends []*state) {
	later, now := s.split(x.isDeferred(s, d), d.NameSpan)
	for _, s := range [...]*state{later, now} {
		if s == nil {
			continue
		}
		if s == now && len(s.async.pending) == 0 && x.deferred == nil && !d.Has(ir.Task) {
			ends = append(ends, work(s))
			continue
		}
		op := x.newOperation(s, d.Name, d.NameSpan)
		op.directive = d
		x.joinTasks(s, op, dependences)
		op.detached = d.Clause(ir.Detach) != nil
		if s == now {
			s.complete(op.follows)
		}
		ends = append(ends, x.perform(s, op, s == later, func(s *state) *state {
			reduced := x.reducedObjects(s, d)
			s = work(s)
			for i, u := range op.uses {
				op.uses[i].existence = u.existence || slices.Contains(reduced, u.object)
			}
			return s
		}))
	}
	return ends
}

// reducedObjects lists what a task takes part in a reduction of, and so has its own copy of.
func (x *machine) reducedObjects(s *state, d *ir.Directive) (list []*object) {
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if clause.Name != "in_reduction" {
				break
			}
			if sec, ok := x.section(s, x.site(d, clause, item)); ok {
				list = append(list, sec.object)
			}
		}
	}
	return list
}

// isDeferred returns the condition under which the directive does not wait for its task.
func (x *machine) isDeferred(s *state, d *ir.Directive) value {
	if !d.Has(ir.Task) {
		nowait := d.Clause(ir.Nowait)
		if nowait != nil && nowait.Value != nil {
			return x.eval(s, nowait.Value)
		}
		return x.boolean(nowait != nil && !d.Has(ir.TargetData))
	}
	if x.task != nil && x.task.final {
		return x.Zero
	}
	if clause := d.Clause(ir.If); clause != nil {
		return x.eval(s, clause.Value)
	}
	return x.One
}

// joinTasks makes op a child of the current task, after the siblings that it depends on.
func (x *machine) joinTasks(s *state, op *operation, dependences []dependence) {
	op.isTask, op.parent, op.team, op.group, op.dependences = true, x.task, x.team, x.group, dependences
	op.hazard, op.pageable = model.Certain, model.Certain
	for _, earlier := range s.async.pending {
		if earlier.isTask && earlier.parent.domain() == x.task.domain() && slices.ContainsFunc(earlier.dependences, func(a dependence) bool {
			return slices.ContainsFunc(dependences, func(b dependence) bool { return s.orders(a, b) })
		}) {
			op.follow(earlier)
			if slices.ContainsFunc(earlier.dependences, func(a dependence) bool {
				return slices.ContainsFunc(dependences, func(b dependence) bool { return !a.differs(b) && s.orders(a, b) })
			}) {
				op.chained = newest(slices.Concat(op.chained, filter(with(earlier.chained, earlier.id), op.isNewLink)), 2*maxPending)
			}
		}
	}
}

// differs reports whether two dependences are on what looks like different storage, though it may not be.
func (a dependence) differs(b dependence) bool {
	return !a.onAll && !b.onAll && (a.object == nil || a.object != b.object)
}

func (op *operation) isNewLink(id value) bool { return !slices.Contains(op.chained, id) }

func (s *state) orders(a, b dependence) bool {
	if a.kind == b.kind && (a.kind == ir.DependIn || a.kind == ir.DependInoutSet) {
		return false
	}
	if a.object == nil || b.object == nil {
		return true
	}
	if a.object != b.object {
		// Pointers that were lost track of may be equal.
		return a.object.atom.Flags|b.object.atom.Flags != 0 || len(a.object.aliases)+len(b.object.aliases) > 0
	}
	return !s.disjoint(a.interval, b.interval)
}

func (x *machine) dependences(s *state, d *ir.Directive) (list []dependence) {
	for _, clause := range d.Clauses {
		if clause.Kind != ir.Depend {
			continue
		}
		if clause.AllMemory {
			list = append(list, dependence{kind: ir.DependOut, onAll: true})
		}
		x.bindIterators(s, clause)
		for _, item := range clause.Items {
			sec, ok := x.section(s, x.site(d, clause, item))
			switch {
			case !ok:
				list = append(list, dependence{kind: ir.DependOut})
			case clause.Dependence == ir.DependObject:
				list = append(list, x.depobjAt(s, sec.object, sec.lo))
			case sec.isEmpty():
				list = append(list, dependence{object: sec.object, interval: sized(sec.lo, x.One), kind: clause.Dependence})
			default:
				list = append(list, dependence{object: sec.object, interval: sec.interval, kind: clause.Dependence})
			}
		}
	}
	return list
}

func (x *machine) depobjAt(s *state, o *object, offset value) dependence {
	if known, ok := x.depobjs[x.read(s, o, offset, pointerSize, true)]; ok {
		return known
	}
	return dependence{kind: ir.DependOut}
}

func (x *machine) setDepobj(s *state, d *ir.Directive) {
	clause := d.Clause(ir.DepobjHandle)
	if clause == nil || len(clause.Items) == 0 {
		return
	}
	sec, ok := x.section(s, x.site(d, clause, clause.Items[0]))
	if !ok {
		return
	}
	stored := x.depobjAt(s, sec.object, sec.lo)
	if list := x.dependences(s, d); len(list) == 1 {
		stored = list[0]
	} else if update := d.Clause(ir.DepobjUpdate); update != nil {
		stored.kind = update.Dependence
	}
	token := x.NewAtom(sym.Symbol, 0).Value
	x.depobjs[token] = stored
	x.put(s, sec.object, sec.lo, pointerSize, token, true)
}

// spawn executes a task construct.
func (x *machine) spawn(s *state, d *ir.Directive) []*state {
	defer x.scopeBindings()()
	before, dependences := s.fork(), x.dependences(s, d)
	private := append(x.applyDataSharing(s, d), x.firstprivateByDefault(s, d)...)
	child := &task{final: x.task != nil && x.task.final, opensOnto: x.task}
	child.transparent = slices.ContainsFunc(d.Clauses, func(c *ir.Clause) bool { return c.Name == "transparent" })
	if clause := d.Clause(ir.Final); clause != nil {
		child.final = child.final || s.facts.Decide(x.eval(s, clause.Value)) != sym.No
	}
	return x.asTaskAfter(s, d, dependences, func(s *state) *state {
		x.task, x.deferred.start = child, before
		x.exclusive = false
		if end := x.joinInto(x.runBody(s.fork(), d)); end != nil {
			s = end
		}
		for _, o := range private {
			x.end(s, o, death{at: d.End, automatic: true})
		}
		return s
	})
}

// firstprivateByDefault copies the variables that are not shared where the task is created.
func (x *machine) firstprivateByDefault(s *state, d *ir.Directive) (private []*object) {
	byDefault := ir.BehaveDefault
	if clause := d.Clause(ir.Default); clause != nil {
		byDefault = clause.Behavior
	}
	for _, addr := range x.flow.Captures(d) {
		local, isLocal := addr.(*ir.LocalAddr)
		addr, t := variableAt(addr)
		v, ok := x.variableOf(s, addr, t)
		if clause, _ := x.clauseOn(s, d, &v, ir.Shared, ir.Reduction, ir.Private, ir.Firstprivate); !ok || clause != nil || byDefault == ir.BehaveShared {
			continue
		}
		o, _ := x.resolve(s, v.address)
		// Globals are shared, and so is what the team shares. A reference may name either.
		sharedByTeam := x.team != nil && x.content(x.team.start, o) != nil && x.team.frame == x.frame
		if byDefault == ir.BehaveDefault && (!isLocal || sharedByTeam || local.Local.Type.Reference && t.Kind == ir.Struct) {
			continue
		}
		private = append(private, x.privateCopy(s, &v, byDefault != ir.BehavePrivate, origin{span: d.NameSpan, addr: addr, possible: true}))
	}
	return private
}
