package engine

import (
	"slices"
	"strings"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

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
		if load, ok := arg.expr.(*ir.Load); ok && arg.value == queue && ir.PointerOf(load.Addr) == nil {
			if _, element := load.Addr.(*ir.Index); !element {
				return ir.Spell(load.Addr)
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
