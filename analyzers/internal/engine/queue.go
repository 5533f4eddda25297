package engine

import (
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// handle is a queue, an event or a graph whose creation is in sight.
type handle struct {
	outOfOrder, blocking, records, synchronous bool
	// escaped says that code out of sight may have recorded work in it.
	escaped bool
}

func (x *machine) newHandle(h handle) value {
	a := x.symbol(handleRole, 0)
	// No constant that stands for "no handle" is this large.
	a.Lo = x.Int(1 << 32)
	x.handles[a.Value] = &h
	return a.Value
}

// alternatives returns the values that v may have.
func (s *state) alternatives(v value) []value {
	v = s.facts.Simplify(v)
	if a := v.Atom(); a != nil && a.Kind == sym.Choice && !a.Bool {
		return append(s.alternatives(a.X), s.alternatives(a.Y)...)
	}
	return []value{v}
}

// isIdentified reports whether a handle is known to differ from all others that are.
func (x *machine) isIdentified(v value) bool {
	if base := v.Base(); base != nil && base.Lo != nil {
		return v.Sub(base.Value).IsConst()
	}
	return v.IsConst() || x.handles[v] != nil
}

// mayBeSame reports whether two handles may be one.
func (x *machine) mayBeSame(s *state, a, b value) bool {
	for _, v := range s.alternatives(a) {
		for _, w := range s.alternatives(b) {
			if v == w || x.mayStandFor(v, w) || x.mayStandFor(w, v) {
				return true
			}
		}
	}
	return false
}

// mayStandFor reports whether an unknown handle may be the other. What a caller passed in is not
// something that was made afterwards.
func (x *machine) mayStandFor(unknown, other value) bool {
	if x.isIdentified(unknown) {
		return false
	}
	a := unknown.Atom()
	return other.IsConst() || !x.isIdentified(other) || a == nil || a.Flags != 0 || other.Atom() == nil || a.ID > other.Atom().ID
}

// waitsFor reports whether work on one queue may wait for earlier work on another by default.
func (x *machine) waitsFor(s *state, api *model.API, queue, earlier value) bool {
	if x.mayBeSame(s, queue, earlier) {
		return true
	}
	blocks := func(q value) bool { return x.handles[q] == nil || x.handles[q].blocking }
	isDefault := func(q value) bool { return slices.Contains(s.alternatives(q), x.Zero) }
	return api.DefaultQueueBlocks && !x.defines[api.PerThreadMacro] && (isDefault(queue) && blocks(earlier) || isDefault(earlier) && blocks(queue))
}

// mayRace reports whether all that could order two operations is in sight.
func (x *machine) mayRace(a, b *operation) bool {
	inSight := func(op *operation) bool {
		return op.queue == nil || x.isIdentified(op.queue) && (x.handles[op.queue] == nil || !x.handles[op.queue].escaped)
	}
	return a.isTask && b.isTask || inSight(a) && inSight(b) && (a.api == b.api || a.isTask != b.isTask)
}

// eventSet is some events, or every one that an object holds, or any event at all.
type eventSet struct {
	events []value
	holder *object
	any    bool
}

func (x *machine) matches(s *state, set eventSet, api *model.API, op *operation) bool {
	if op.api != api {
		return false
	}
	return set.any || set.holder != nil && op.home == set.holder || slices.ContainsFunc(set.events, func(e value) bool {
		return slices.ContainsFunc(op.events, func(own value) bool { return x.mayBeSame(s, e, own) })
	})
}

func (x *machine) addEvent(s *state, set *eventSet, v value) {
	for _, e := range s.alternatives(v) {
		recorded := slices.ContainsFunc(s.async.pending, func(op *operation) bool { return slices.Contains(op.events, e) })
		if h := x.handles[e]; h != nil && h.escaped || h == nil && !e.IsConst() && !recorded {
			set.any = true
		} else if !e.IsConst() {
			set.events = append(set.events, e)
		}
	}
}

func (m *modelCall) eventsOf(s *state, list ...model.Handles) (set eventSet) {
	const maxListed = 64
	for _, h := range list {
		if h.Value != nil {
			m.addEvent(s, &set, m.value(s, h.Value))
			continue
		}
		pointer, count := m.eval(s, h.Pointer), s.facts.Simplify(m.value(s, h.Count))
		o, offset := m.resolve(s, pointer.value)
		if o == nil || count == m.Zero {
			continue
		}
		element := pointee(pointer.typ)
		if count.IsConst() && count.Const <= maxListed {
			for i := range count.Const {
				m.addEvent(s, &set, m.read(s, o, offset.Plus(i*scalarSize(element)), scalarSize(element), element == nil || isPointer(element)))
			}
			continue
		}
		set.holder, set.any = o, set.any || o.isForeign()
		if c := m.content(s, o); c != nil {
			for _, held := range c.cells {
				if held.kind == scalarCell || held.kind == familyCell {
					m.addEvent(s, &set, held.value)
				} else {
					set.any = set.any || held.kind != zeroCell
				}
			}
		}
	}
	return set
}

func (m *modelCall) wait(s *state, action model.Wait) {
	var set eventSet
	var queue value
	if action.Events != nil {
		set = m.eventsOf(s, *action.Events)
	}
	if action.Queue != nil {
		queue = m.value(s, action.Queue)
	}
	inMiddle := m.loop != nil && (m.loop.inMiddle || m.loop.counter != nil)
	s.complete(func(op *operation) bool {
		if op.api != m.api {
			return false
		}
		// An arbitrary pass of this loop stands for all, and so waits for another loop's.
		return action.All || inMiddle && op.middle != nil && op.middle.Loop != m.loop.Loop || m.matches(s, set, m.api, op) ||
			queue != nil && op.queue != nil && m.waitsFor(s, m.api, queue, op.queue)
	})
	s.async.pending = slices.Clone(s.async.pending)
	for i, op := range s.async.pending {
		if op.api == m.api && len(op.uses) > 0 {
			missed := *op
			missed.missedBy, s.async.pending[i] = m.span, &missed
		}
	}
}

// order puts op after the earlier work of its queue and after the events.
func (m *modelCall) order(s *state, op *operation, after eventSet) {
	h := m.handles[op.queue]
	inOrder := h != nil && !h.outOfOrder || h == nil && !m.api.OutOfOrder
	for _, earlier := range s.async.pending {
		sameQueue := earlier.api == m.api && op.queue != nil && earlier.queue != nil && m.waitsFor(s, m.api, op.queue, earlier.queue)
		if sameQueue && (inOrder || op.barrier || earlier.barrier) || m.matches(s, after, m.api, earlier) {
			op.follow(earlier)
		}
	}
}

func (m *modelCall) newOperation(s *state, queue model.Expr) *operation {
	op := m.machine.newOperation(s, m.callee.Name, m.span)
	op.api = m.api
	if queue == nil {
		return op
	}
	op.queue = s.facts.Simplify(m.value(s, queue))
	if name := m.queueName(op.queue); name != "" && m.api.WaitHint != "" {
		op.wait = strings.ReplaceAll(m.api.WaitHint, "{}", name)
	}
	return op
}

// queueName spells a queue if it is a constant or an argument that is a variable.
func (m *modelCall) queueName(queue value) string {
	for _, arg := range slices.Backward(m.args) {
		if load, ok := arg.expr.(*ir.Load); ok && arg.value == queue && pointerOf(load.Addr) == nil {
			if _, element := load.Addr.(*ir.Index); !element {
				return spell(load.Addr)
			}
		}
	}
	if queue == m.Zero {
		return "0"
	}
	return ""
}

// holderName spells what an operation is waited for by, where that is no argument's value: the
// object that is its queue or, with no queue, the pointer to its event.
func (m *modelCall) holderName(action model.Submit) string {
	slot, inObject := action.Queue.(model.Call)
	place, byPointer := action.NewEvent.(model.Deref)
	var holder *argument
	if inObject = inObject && slot.Builtin == model.Slot && slot.Args[0] == (model.This{}) && action.NewEvent != nil; inObject {
		holder = &m.args[0]
	} else if arg, ok := place.Pointer.(model.Arg); byPointer && ok && action.Queue == nil && !m.callee.Method {
		holder = m.argument(arg.Index).from
	}
	if holder == nil {
		return ""
	}
	variable, isPointer := holder.expr, false
	if load, ok := variable.(*ir.Load); ok {
		variable, isPointer = load.Addr, !load.Type.Reference
	}
	switch local, ok := variable.(*ir.LocalAddr); {
	case !ok || local.Local.Name == "" || local.Local.Type.Kind == ir.Array || inObject && isPointer:
		return ""
	case inObject || isPointer:
		return local.Local.Name
	default:
		return "&" + local.Local.Name
	}
}

func (m *modelCall) submit(s *state, action model.Submit) (ends []*state) {
	if m.kernel != nil {
		return []*state{s}
	}
	if m.region != nil {
		m.region.abandoned = m.region.abandoned || len(action.Reads)+len(action.Writes) > 0 || action.Runs != nil
		return []*state{s}
	}
	blocks := m.Zero
	if action.Blocks != nil {
		blocks = m.value(s, action.Blocks)
	}
	now, later := s.split(blocks, m.span)
	for _, s := range [...]*state{now, later} {
		if s != nil {
			ends = append(ends, m.start(s, action, s == now))
		}
	}
	return ends
}

func (m *modelCall) start(s *state, action model.Submit, blocks bool) *state {
	op := m.newOperation(s, action.Queue)
	if name := m.holderName(action); name != "" && op.wait == "" {
		op.wait = strings.ReplaceAll(m.api.WaitHint, "{}", name)
	}
	op.hazard, op.pageable, op.barrier, op.runsCode = action.Hazard, action.Pageable, action.Barrier, action.Runs != nil
	if action.Task {
		m.joinTasks(s, op, m.depobjsOf(s, action.After))
	} else {
		m.order(s, op, m.eventsOf(s, action.After...))
	}
	m.giveEvents(s, op, action.NewEvent, action.Event)
	if action.Fails != nil {
		op.when = sym.Not(sym.Truth(m.value(s, action.Fails)))
	}
	work := m.work(s, action)
	h := m.handles[op.queue]
	switch {
	case h != nil && h.records || slices.Contains(s.async.capturing, op.queue):
		op.pageable = op.hazard
		scratch := s.fork()
		scratch.async.pending = nil
		m.perform(scratch, op, true, work)
		s.async.recorded = newest(with(s.async.recorded, op), maxPending)
		return s
	case blocks || h != nil && h.synchronous:
		s.complete(op.follows)
		if action.Runs == nil {
			return work(s)
		}
		return m.perform(s, op, false, work)
	}
	return m.perform(s, op, true, work)
}

func (m *modelCall) giveEvents(s *state, op *operation, place, existing model.Expr) {
	if existing != nil {
		op.events = filter(s.alternatives(m.value(s, existing)), func(e value) bool { return !e.IsConst() })
	}
	if place != nil {
		created := m.newHandle(handle{})
		op.events = with(op.events, created)
		if address := m.assign(s, place, created); address != nil {
			op.home, _ = m.resolve(s, address)
		}
	}
}

func (m *modelCall) depobjsOf(s *state, lists []model.Handles) (dependences []dependence) {
	for _, list := range lists {
		count := m.value(s, list.Count)
		o, offset := m.resolve(s, m.value(s, list.Pointer))
		if o != nil && !count.IsConst() {
			return []dependence{{kind: ir.DependOut}}
		}
		for i := int64(0); o != nil && i < min(count.Const, maxPending); i++ {
			dependences = append(dependences, m.depobjAt(s, o, offset.Plus(i*pointerSize)))
		}
	}
	return dependences
}

// work evaluates an operation's operands, and returns a function that does at once what it will do.
func (m *modelCall) work(s *state, action model.Submit) func(*state) *state {
	var reads, writes []buffer
	for _, b := range action.Reads {
		reads = append(reads, m.buffer(s, b, model.AnySpace, action.ReadDevice))
	}
	for _, b := range action.Writes {
		writes = append(writes, m.buffer(s, b, model.AnySpace, action.WriteDevice))
	}
	var code *invocation
	if action.Runs != nil {
		code = m.callBackOf(s, m.eval(s, action.Runs), action.Args, sym.Varying)
	}
	return func(s *state) *state {
		for _, b := range reads {
			m.use(s, b, false)
		}
		for _, b := range writes {
			m.fill(s, b, false, false)
		}
		if code == nil {
			return s
		}
		if end := m.joinInto(m.callForMany(s.fork(), code)); end != nil {
			s = end
		}
		if code.callee != nil && code.callee.Method {
			// The operation has its own copy of a closure.
			closure, _ := m.resolve(s, code.args[0].value)
			m.deferred.uses = filter(m.deferred.uses, func(u use) bool { return u.object != closure })
		}
		return s
	}
}

func (m *modelCall) capture(s *state, action model.Capture) {
	queue := m.value(s, action.Queue)
	if action.Into == nil {
		s.async.capturing = with(s.async.capturing, queue)
		return
	}
	graph := m.newHandle(handle{records: true})
	s.async.capturing = filter(s.async.capturing, func(q value) bool { return q != queue })
	s.async.recorded = slices.Clone(s.async.recorded)
	for i, op := range s.async.recorded {
		if op.queue == queue {
			moved := *op
			moved.queue, s.async.recorded[i] = graph, &moved
		}
	}
	m.assign(s, action.Into, graph)
}

func (m *modelCall) launch(s *state, action model.Launch) {
	graphs := m.eventsOf(s, action.Graphs).events
	for _, recorded := range s.async.recorded {
		if !slices.Contains(graphs, recorded.queue) {
			continue
		}
		op := m.newOperation(s, action.Queue)
		op.name, op.span, op.function, op.wait = recorded.name, recorded.span, recorded.function, ""
		m.order(s, op, eventSet{events: []value{recorded.queue}})
		m.giveEvents(s, op, nil, action.Event)
		op.events = slices.Concat(op.events, recorded.events, []value{recorded.queue})
		for _, u := range recorded.uses {
			if u.died == nil {
				op.uses = append(op.uses, u)
			} else if m.journal.isNew(pendingDeath, u.died.At, op.span, u.name) {
				m.journal.log.PendingDeaths = append(m.journal.log.PendingDeaths, *u.died)
			}
		}
		if h := m.handles[op.queue]; h == nil || !h.synchronous {
			s.async.pending = newest(with(s.async.pending, op), maxPending)
		}
	}
	if action.Queue != nil && action.Event != nil {
		fence := m.newOperation(s, action.Queue)
		fence.barrier = true
		m.order(s, fence, eventSet{})
		m.giveEvents(s, fence, nil, action.Event)
		s.async.pending = with(s.async.pending, fence)
	}
}

// weaken handles an operation whose completion the program can no longer ask for.
func (m *modelCall) weaken(s *state, e value) {
	s.async.pending = slices.Clone(s.async.pending)
	for i, op := range s.async.pending {
		if slices.Contains(op.events, e) {
			weakened := *op
			weakened.uses, weakened.wait = slices.Clone(op.uses), ""
			for j := range weakened.uses {
				weakened.uses[j].hazard = min(weakened.uses[j].hazard, model.Likely)
			}
			s.async.pending[i] = &weakened
		}
	}
}

// noteUse notes that an API is called, which starts its runtime or finds it gone.
func (m *modelCall) noteUse() {
	if !m.api.EndsAtExit || m.quiet {
		return
	}
	if m.exit == nil {
		if !slices.Contains(m.started, m.api) {
			m.started = with(m.started, m.api)
		}
		return
	}
	if m.exit.phase == event.ELFDestructor || m.exit.object != nil && !slices.Contains(m.startedBefore[m.exit.object], m.api) {
		m.noteLateOffload(m.callee.Name, m.span, m.api.Title)
	}
}
