package engine

import (
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A parallel region is executed once, as an arbitrary thread that gets all the work.

// team is a parallel region on the host.
type team struct {
	start *state
	frame *frame
	// loop is the loop that encloses the region.
	loop *activeLoop
	// alone says that just one of its threads runs the code.
	alone bool
	id    *task
	outer *team
}

// hostConstruct executes a directive that maps nothing and starts no task, or what is left of a
// combined target construct.
func (x *machine) hostConstruct(s *state, d *ir.Directive) []*state {
	defer x.restore(x.scope)
	if d.Body == nil {
		if x.kernel == nil {
			x.standAlone(s, d)
		}
		return []*state{s}
	}
	if d.Has(ir.Atomic) || d.Has(ir.Critical) || d.Has(ir.Ordered) {
		x.exclusive = true
		x.forgetUpdated(s, d)
	}
	if x.kernel == nil {
		x.enterTeam(s, d)
	}
	if d.Has(ir.Distribute) || d.Has(ir.For) || d.Has(ir.Loop) || d.Has(ir.Simd) || d.Has(ir.Taskloop) {
		x.shares = x.flow.Graph(d.Body)
	}
	x.dispatch = x.dispatch || d.Has(ir.Dispatch)
	defer x.scopeBindings()()
	reductions := x.reductions(s, d)
	var private []*object
	if !d.Has(ir.Target) {
		private = x.applyDataSharing(s, d)
		private = append(private, x.privatiseCounter(s, d)...)
	}
	states := x.runBody(s, d)
	for _, s := range states {
		x.discardAll(s, private)
		if d.Has(ir.Atomic) || d.Has(ir.Critical) {
			x.forgetUpdated(s, d)
		}
		if x.kernel == nil {
			x.leaveTeam(s, d)
		}
		x.combine(s, reductions)
	}
	return states
}

func (x *machine) enterTeam(s *state, d *ir.Directive) {
	if d.Has(ir.Parallel) {
		x.task = &task{}
		x.team = &team{start: s.fork(), frame: x.frame, loop: x.loop, id: x.task, outer: x.team}
	}
	if x.team != nil && (d.Has(ir.Single) || d.Has(ir.Masked) || d.Has(ir.Section) || d.Has(ir.Sections)) {
		alone := *x.team
		alone.alone, x.team = true, &alone
	}
	if isTaskGroup(d) {
		x.group = &taskGroup{outer: x.group}
	}
}

func isTaskGroup(d *ir.Directive) bool {
	return d.Has(ir.Taskgroup) || d.Has(ir.Taskloop) && d.Clause(ir.Nogroup) == nil
}

func (x *machine) leaveTeam(s *state, d *ir.Directive) {
	shares := d.Has(ir.For) || d.Has(ir.Sections) || d.Has(ir.Single) || d.Has(ir.Scope) || d.Has(ir.Loop)
	if d.Has(ir.Parallel) || shares && d.Clause(ir.Nowait) == nil {
		x.barrier(s)
	}
	if isTaskGroup(d) {
		s.complete(func(op *operation) bool { return op.group.within(x.group) })
	}
}

func (x *machine) barrier(s *state) {
	s.complete(func(op *operation) bool {
		t := op.team
		for t != nil && x.team != nil && t.id != x.team.id {
			t = t.outer
		}
		return op.isTask && (x.team == nil || t != nil)
	})
}

func (x *machine) standAlone(s *state, d *ir.Directive) {
	switch {
	case d.Has(ir.Barrier):
		x.barrier(s)
	case d.Has(ir.Depobj):
		x.setDepobj(s, d)
	case d.Has(ir.Taskwait) && d.Clause(ir.Depend) == nil:
		s.complete(func(op *operation) bool { return op.isTask && op.parent == x.task })
	case d.Clause(ir.Depend) != nil && !d.Has(ir.Ordered):
		*s = *x.joinInto(x.asTask(s.fork(), d, func(s *state) *state { return s }))
	}
}

// applyDataSharing privatises what a construct's clauses name.
func (x *machine) applyDataSharing(s *state, d *ir.Directive) (private []*object) {
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if clause.Kind != ir.Private && clause.Kind != ir.Firstprivate {
				break
			}
			v, ok := x.variableOf(s, item.Base, item.Type)
			if last, _ := x.clauseOn(s, d, &v, ir.Lastprivate); ok && last == nil {
				private = append(private, x.privateCopy(s, &v, clause.Kind == ir.Firstprivate, origin{span: item.Span, addr: item.Base}))
			}
		}
	}
	return private
}

// privatiseCounter privatises the variable of a loop that the host's threads or tasks share out.
func (x *machine) privatiseCounter(s *state, d *ir.Directive) []*object {
	if x.kernel != nil || !d.Has(ir.For) && !d.Has(ir.Taskloop) || d.Has(ir.Simd) {
		return nil
	}
	for _, instr := range d.Body.Blocks[0].Instrs {
		if _, declares := instr.(*ir.Begin); declares {
			return nil
		}
		store, ok := instr.(*ir.Store)
		if !ok {
			continue
		}
		if local, ok := store.Addr.(*ir.LocalAddr); ok && !local.Local.Register {
			v, ok := x.variableOf(s, local, store.Type)
			if named, _ := x.clauseOn(s, d, &v, ir.Private, ir.Lastprivate); ok && named == nil {
				return []*object{x.privateCopy(s, &v, false, origin{span: store.Span, addr: local})}
			}
			return nil
		}
	}
	return nil
}

func (x *machine) privateCopy(s *state, v *captured, initialised bool, from origin) *object {
	o := x.privatise(s, v.key, ir.Spell(v.addr), v.size)
	to := origin{span: from.span}
	switch {
	case !initialised:
	case v.typ.IsScalar():
		x.store(s, o.address(), x.load(s, v.address, v.typ, from), v.typ, to)
	default:
		from.padded = true
		x.copy(s, buffer{o.address(), v.size, to}, buffer{v.address, v.size, from})
	}
	return o
}

// reductions reads the variables that a construct combines its results with.
func (x *machine) reductions(s *state, d *ir.Directive) (list []buffer) {
	defer func(exclusive bool) { x.exclusive = exclusive }(x.exclusive)
	x.exclusive = true
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if clause.Kind != ir.Reduction {
				break
			}
			if sec, ok := x.section(s, x.site(d, clause, item)); ok && sec.hi != nil {
				b := buffer{sec.object.address().Add(sec.lo), sec.hi.Sub(sec.lo), origin{span: item.Span, addr: item.Base}}
				x.use(s, b, false)
				list = append(list, b)
			}
		}
	}
	return list
}

func (x *machine) combine(s *state, reductions []buffer) {
	for _, b := range reductions {
		x.fill(s, b, false, false)
	}
}

// forgetUpdated forgets the numbers that an atomic or critical construct assigns, which other
// threads change too.
func (x *machine) forgetUpdated(s *state, d *ir.Directive) {
	if x.kernel == nil && x.team == nil {
		return
	}
	d.Body.Instrs(func(instr ir.Instr) {
		store, ok := instr.(*ir.Store)
		if !ok || store.Type.Kind != ir.Int {
			return
		}
		if o, offset := x.resolve(s, x.probe(func() value { return x.eval(s, store.Addr) })); o != nil && (o.local == nil || !o.local.Register) {
			x.forget(s, o, interval{offset, offset.Plus(store.Type.Size)}, false, sym.Derived|x.varying())
		}
	})
}

// threadIndex is the number of a thread or a team, and threadTotal how many there are.
func (x *machine) threadIndex(kind string) value {
	if x.kernel == nil && x.team == nil && !x.entry.open {
		return x.Zero
	}
	flags := sym.Varying
	if x.kernel == nil {
		flags = sym.Passing | sym.Havoc
	}
	v := x.unknownAt(unknownKey{origin: x.stateObject(kind).address(), offset: x.Int(int64(flags))}, sym.Symbol, flags)
	v.Atom().Lo = x.Zero
	return v
}

func (x *machine) threadTotal(kind string) value {
	v := x.unknownAt(unknownKey{origin: x.stateObject(kind + " count").address(), offset: x.boolean(x.kernel != nil)}, sym.Symbol, 0)
	v.Atom().Lo = x.One
	return v
}

// noteCreation looks for other threads that make the same entry at the same time.
func (x *machine) noteCreation(s *state, sec *section, device value) {
	made := creation{object: sec.object, interval: sec.interval, device: device, site: sec.site}
	if x.deferred != nil {
		x.deferred.created = append(x.deferred.created, made)
	}
	t := x.team
	if t == nil || t.alone || x.exclusive || x.content(t.start, sec.object) == nil || sec.is(sym.Passing) || device.Is(sym.Passing) {
		return
	}
	for l := x.loop; l != t.loop && l != nil; l = l.outer {
		if !l.inMiddle {
			return
		}
	}
	if !s.path.restsOnLostValue(t.start.path) {
		x.noteConcurrentMap(s, made, made)
	}
}
