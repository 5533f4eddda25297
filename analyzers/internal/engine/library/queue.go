package library

import (
	"slices"

	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/model"
)

// queueCall is a modelled call as it acts on queues, events and graphs.
type queueCall struct{ *modelCall }

func (c queueCall) queues() pending.Queues { return c.queuesOf(c.api) }

func (c queueCall) queuesOf(api *model.API) pending.Queues {
	return pending.Queues{API: api, DefaultBlocks: api.DefaultQueueBlocks && !c.shared.defines[api.PerThreadMacro]}
}

func (c queueCall) act(s *machine.State, action model.Action) []*machine.State {
	switch work := s.Pending(); action := action.(type) {
	case model.Create:
		surely := func(e model.Expr) bool { return e != nil && s.Facts.Decide(c.value(s, e)) == sym.Yes }
		perhaps := func(e model.Expr) bool { return e != nil && s.Facts.Decide(c.value(s, e)) != sym.No }
		c.assign(s, action.Into, work.NewHandle(pending.Handle{
			OutOfOrder: surely(action.OutOfOrder), Blocking: perhaps(action.Blocking), Records: surely(action.Records), Synchronous: perhaps(action.Synchronous),
			Many: c.standsForManyPasses(),
		}))
	case model.Submit:
		return c.submit(s, action)
	case model.Wait:
		c.wait(s, action)
	case model.Weaken:
		work.Weaken(c.value(s, action.Event))
	case model.Capture:
		if queue := c.value(s, action.Queue); action.Into == nil {
			work.BeginCapture(queue)
		} else {
			c.assign(s, action.Into, work.EndCapture(queue))
		}
	case model.Launch:
		c.launch(s, action)
	case model.Reset:
		work.Reset(c.value(s, action.Graph))
	}
	return []*machine.State{s}
}

func (c queueCall) standsForManyPasses() bool {
	for l := c.Loop; l != nil; l = l.Outer {
		if l.StandsForMany() {
			return true
		}
	}
	return false
}

func (c queueCall) wait(s *machine.State, action model.Wait) {
	wait := pending.Wait{Span: c.call.Span, All: action.All, Queue: c.optional(s, action.Queue), At: c.optional(s, action.At)}
	if action.Events != nil {
		wait.Events = c.events(s, *action.Events)
	}
	if l := c.Loop; l != nil && l.StandsForMany() {
		wait.Loop = l.Loop
	}
	c.NoteWait(s.Branch == c.began)
	if s.Pending().Wait(c.queues(), wait); action.Resets != nil && action.Events != nil && action.Events.Pointer != nil {
		c.resetEvents(s, *action.Events, c.value(s, action.Resets))
	}
}

func (c queueCall) newOperation(s *machine.State, queue, at model.Expr) *pending.Operation {
	op := c.Work.New(s, c.call.Callee.Name, c.call.Span)
	if op.API, op.At = c.api, c.optional(s, at); queue != nil {
		op.Queue = s.Facts.Simplify(c.value(s, queue))
		op.Wait = c.waitHint(c.queueName(op.Queue))
	}
	return op
}

func (c queueCall) submit(s *machine.State, action model.Submit) (ends []*machine.State) {
	if c.Launched != nil && action.Groups != nil {
		c.launchFromDevice(s, action)
	}
	if c.RunsInDeviceMemory() {
		return []*machine.State{s}
	}
	if c.Summary != nil {
		c.Summary.Abandoned = c.Summary.Abandoned || action.UsesStorage() || action.Runs != nil
		return []*machine.State{s}
	}
	blocks := c.Zero
	if action.Blocks != nil {
		blocks = c.value(s, action.Blocks)
	}
	now, later := s.Split(blocks, c.call.Span)
	for _, s := range [...]*machine.State{now, later} {
		if s != nil {
			ends = append(ends, c.start(s, action, s == now))
		}
	}
	return ends
}

func (c queueCall) start(s *machine.State, action model.Submit, blocks bool) *machine.State {
	op := c.newOperation(s, action.Queue, action.At)
	op.Wait = c.hintFor(s, action, op.Wait)
	op.Hazard, op.Pageable, op.Barrier, op.RunsCode = action.Hazard, action.Pageable, action.Barrier, action.Runs != nil
	op.Staged, op.InDeviceSpace = action.Staged, action.Space == model.DeviceSpace
	op.ReadsStorage, op.IsKernel = len(action.Reads) > 0, action.Groups != nil
	if action.Task {
		c.Work.MakeTask(s, op, c.dependObjects(s, action.After))
	} else {
		after := c.events(s, action.After...)
		s.Pending().JoinCapture(op.Queue, after)
		s.Pending().Order(c.queues(), op, after)
	}
	for _, recorded := range s.Pending().RecordedBy(c.events(s, action.With...)) {
		c.Work.TakeUses(s, op, recorded)
	}
	c.giveEvents(s, op, action.NewEvent, action.Event)
	op.When = c.condition(s, action.OnlyIf)
	reads := c.buffers(s, action.Reads, action.Space, action.ReadDevice, op.When)
	writes := c.buffers(s, action.Writes, action.Space, action.WriteDevice, op.When)
	if action.Fails != nil {
		op.When = sym.And(op.When, sym.Not(sym.Truth(c.value(s, action.Fails))))
	}
	op.LoopsRun = c.LoopsRun(s)
	if blocks {
		c.NoteWait(true)
	} else if s.Pending().Records(op.Queue) {
		op.Buffers = slices.Concat(forLaunches(reads, false), forLaunches(writes, true))
		for _, b := range reads {
			c.loseDeviceAddresses(s, b)
		}
	}
	code := c.prepare(s, action)
	if op.IsKernel {
		launch := c.launchOf(code)
		if op.Name = launch.Name; launch.Span != op.Span {
			// The stream's name is one of the launcher's own.
			if op.Span, op.Function = launch.Span, launch.Function; op.Queue != c.Zero {
				op.Wait = ""
			}
		}
	}
	if s = c.Work.Submit(s, op, blocks, c.body(s, action, reads, writes, code)); code != nil {
		c.Storage.Discard(s, code.parameters...)
	}
	return s
}

func (c queueCall) buffers(s *machine.State, list []model.Buffer, space model.Space, onDevice model.Expr, when sym.Value) (buffers []machine.Buffer) {
	for _, written := range list {
		b := c.buffer(s, written, space, onDevice)
		b.When = when
		buffers = append(buffers, b)
	}
	return buffers
}

func forLaunches(buffers []machine.Buffer, write bool) (kept []pending.Buffer) {
	for _, b := range buffers {
		kept = append(kept, pending.Buffer{Address: b.Address, Size: b.Size, When: b.When, Addr: b.Addr, Write: write, HasGaps: b.Rows != nil})
	}
	return kept
}

// body evaluates an operation's other operands, and returns what it will do.
func (c queueCall) body(s *machine.State, action model.Submit, reads, writes []machine.Buffer, code *queuedCode) effect.Body {
	var kept []machine.Buffer
	for _, pointer := range action.Keeps {
		kept = append(kept, c.buffer(s, model.Buffer{Pointer: pointer}, model.AnySpace, nil))
	}
	return func(s *machine.State) *machine.State {
		c.move(s, action, reads, writes)
		for _, b := range kept {
			c.Accesses.Keep(s, b)
		}
		if action.Frees != nil {
			block := c.eval(s, action.Frees)
			c.Storage.Free(s, block.value, event.Freed, machine.Origin{Span: c.call.Span, Addr: c.originOf(block).Addr})
		}
		if code == nil {
			return s
		}
		return c.runCode(s, code)
	}
}

// move makes an operation's reads and writes.
func (c queueCall) move(s *machine.State, action model.Submit, reads, writes []machine.Buffer) {
	isOneToOne := len(reads) == 1 && len(writes) == 1
	if action.Copies && isOneToOne && reads[0].Rows == nil && writes[0].Rows == nil && reads[0].Size == writes[0].Size && reads[0].Size != nil {
		c.copy(s, writes[0], reads[0], action.Reads[0].Size)
		return
	}
	for _, b := range reads {
		c.Accesses.Use(s, b, false)
	}
	for _, b := range writes {
		c.Data.Fill(s, b, nil)
	}
	for _, b := range reads {
		if o, _ := s.Resolve(b.Address); action.Copies || isOneToOne && action.Space != model.DeviceSpace || o != nil && o.Tracked {
			c.loseDeviceAddresses(s, b)
		}
	}
}

func (c queueCall) launch(s *machine.State, action model.Launch) {
	work := s.Pending()
	for _, recorded := range work.RecordedBy(c.events(s, action.Graphs)) {
		op := c.newOperation(s, action.Queue, action.At)
		// The call that launches it may serve several APIs.
		op.API = recorded.API
		work.Order(c.queuesOf(op.API), op, pending.Events{Listed: []sym.Value{recorded.Queue}})
		c.giveEvents(s, op, nil, action.Event)
		c.Work.Replay(s, op, recorded)
	}
	if action.Queue != nil && action.Event != nil {
		fence := c.newOperation(s, action.Queue, action.At)
		fence.Barrier = true
		work.Order(c.queues(), fence, pending.Events{})
		c.giveEvents(s, fence, nil, action.Event)
		work.Add(fence)
	}
}
