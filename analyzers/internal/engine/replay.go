package engine

import (
	"slices"

	"omplint/internal/model"
)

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
