package engine

import (
	"maps"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// modelCall is a call that follows a model, on one path.
type modelCall struct {
	*machine
	*invocation
	api        *model.API
	resultType *ir.Type
	result     value
	vars       map[string]operand
}

func (x *machine) callModel(s *state, inv *invocation, f *model.Function, result *ir.Type) []*state {
	m := &modelCall{machine: x, invocation: inv, api: f.API, resultType: result}
	defer func(outer bool) { x.inModel = outer }(x.inModel)
	x.inModel = true
	m.noteUse()
	x.entry.steps += len(f.Effects) / 4
	return x.joinAll(m.run(s, f.Effects))
}

func (m *modelCall) fork() *modelCall {
	forked := *m
	forked.vars = maps.Clone(m.vars)
	return &forked
}

func (m *modelCall) run(s *state, effects []model.Effect) (ends []*state) {
	for i, effect := range effects {
		if effect.When != nil {
			then, otherwise := s.split(m.value(s, effect.When), m.span)
			if then == nil {
				continue
			}
			if otherwise != nil {
				ends = append(ends, m.fork().run(otherwise, effects[i+1:])...)
			}
		}
		states := m.act(s, effect.Action)
		if len(states) != 1 {
			for _, s := range states {
				ends = append(ends, m.fork().run(s, effects[i+1:])...)
			}
			return ends
		}
		s = states[0]
	}
	if m.dest == nil && m.resultType.IsScalar() {
		s.result = m.value(s, model.Result{})
	}
	return append(ends, s)
}

func (m *modelCall) act(s *state, action model.Action) []*state {
	switch action := action.(type) {
	case model.Assign:
		if variable, ok := action.Place.(model.Var); ok {
			m.setVar(variable.Name, m.eval(s, action.Value))
		} else {
			m.assign(s, action.Place, m.value(s, action.Value))
		}
	case model.Access:
		m.access(s, action)
	case model.Copy:
		size := model.Buffer{Pointer: action.To, Size: action.Size}
		to := m.buffer(s, size, action.Space, action.ToDevice)
		size.Pointer = action.From
		m.copy(s, to, m.buffer(s, size, action.Space, action.FromDevice))
	case model.Print:
		m.print(s, action)
	case model.Scan:
		m.scan(s, action)
	case model.Allocate:
		m.allocateBlock(s, action)
	case model.Free:
		return m.freeBlock(s, action)
	case model.Pin:
		if o, _ := m.resolve(s, m.value(s, action.Pointer)); o != nil {
			m.update(s, o, func(c *content) { c.pinned = true })
		}
	case model.Forget:
		pointer := m.eval(s, action.Pointer)
		m.escape(s, pointer.value)
		m.scribbleDeep(s, argument{value: pointer.value})
	case model.Invoke:
		return m.invokeFunction(s, action)
	case model.Lock:
		if m.deferred != nil {
			m.deferred.locks = true
		}
	case model.Halt:
		return nil
	case model.Associate:
		m.associate(s, action)
	default:
		return m.actOnQueues(s, action)
	}
	return []*state{s}
}

func (m *modelCall) actOnQueues(s *state, action model.Action) []*state {
	switch action := action.(type) {
	case model.Create:
		surely := func(e model.Expr) bool { return e != nil && s.facts.Decide(m.value(s, e)) == sym.Yes }
		perhaps := func(e model.Expr) bool { return e != nil && s.facts.Decide(m.value(s, e)) != sym.No }
		m.assign(s, action.Into, m.newHandle(handle{
			outOfOrder: surely(action.OutOfOrder), blocking: perhaps(action.Blocking), records: surely(action.Records), synchronous: perhaps(action.Synchronous),
		}))
	case model.Submit:
		return m.submit(s, action)
	case model.Wait:
		m.wait(s, action)
	case model.Weaken:
		m.weaken(s, m.value(s, action.Event))
	case model.Capture:
		m.capture(s, action)
	case model.Launch:
		m.launch(s, action)
	case model.Reset:
		graph := m.value(s, action.Graph)
		s.async.recorded = filter(s.async.recorded, func(op *operation) bool { return !m.mayBeSame(s, op.queue, graph) })
	}
	return []*state{s}
}

// buffer evaluates a buffer, and checks that it lies in the memory that the function needs.
func (m *modelCall) buffer(s *state, b model.Buffer, space model.Space, device model.Expr) buffer {
	pointer := m.eval(s, b.Pointer)
	result := buffer{address: pointer.value, origin: m.originOf(pointer)}
	if b.Size != nil {
		if result.size = s.facts.Simplify(m.value(s, b.Size)); result.size.IsConst() && result.size.Const < 0 {
			result.size = nil
		} else if a := result.size.Atom(); a != nil && a.Kind == sym.Choice && (a.X == m.Int(-1) || a.Y == m.Int(-1)) {
			result.size = nil
		}
	}
	if device != nil {
		number := m.value(s, device)
		switch {
		case m.isHost(s, number):
			space = model.HostSpace
		case s.facts.Below(number, m.deviceCount) || number.IsConst():
			space = model.DeviceSpace
		default:
			space = model.AnySpace
		}
	}
	if space == model.DeviceSpace && m.kernel == nil {
		m.requireDevicePointer(s, result.address, result.span, ir.Spell(result.addr), m.callee.Name)
	}
	result.anySpace = space != model.HostSpace
	return result
}

func (m *modelCall) originOf(pointer operand) origin {
	if pointer.from == nil || !pointer.from.span.IsValid() {
		return origin{span: m.span}
	}
	return origin{span: pointer.from.span, addr: pointer.from.expr}
}

func (m *modelCall) access(s *state, action model.Access) {
	b := m.buffer(s, action.Buffer, action.Space, action.Device)
	b.possible = action.Maybe
	if pending := s.async.pending; action.Space == model.DeviceSpace {
		// A library that works on the device does so in a queue of its own, which may be any.
		s.async.pending = filter(pending, func(op *operation) bool { return op.isTask })
		defer func() { s.async.pending = pending }()
	}
	if !action.Write {
		m.use(s, b, false)
		return
	}
	t := m.eval(s, action.Buffer.Pointer).typ.Pointee()
	if t == nil && m.callee.Method {
		// A container's own pointer leads to its elements.
		if owner := flow.RecordAt(m.args[0].typ); owner != nil && len(owner.TemplateArgs) > 0 {
			t = owner.TemplateArgs[0]
		}
	}
	m.fill(s, b, action.Zero && !action.Maybe, t != nil && t.Kind != ir.Void && t.MayHoldPointers())
}

func (m *modelCall) print(s *state, action model.Print) {
	format, _ := m.resolve(s, m.value(s, action.Format))
	if format == nil {
		return
	}
	for _, i := range model.StringArguments(format.text) {
		m.use(s, m.buffer(s, model.Buffer{Pointer: model.Arg{Index: action.First + i}}, model.HostSpace, nil), false)
	}
}

func (m *modelCall) scan(s *state, action model.Scan) {
	for i := action.First; i < len(m.args); i++ {
		b, t := m.buffer(s, model.Buffer{Pointer: model.Arg{Index: i}}, model.HostSpace, nil), m.args[i].typ.Pointee()
		// Characters may be a string, whose length is unknown.
		if t != nil && t.Size > 1 {
			b.size = m.sizeOf(t)
		}
		m.fill(s, b, false, t.IsPointer())
	}
}

func (m *modelCall) allocateBlock(s *state, action model.Allocate) {
	storage, memory := event.Storage{Class: event.Heap, Born: m.span}, action.Memory
	var device, size value
	if action.Device != nil {
		if device = m.value(s, action.Device); m.isHost(s, device) {
			device, memory = nil, model.HeapMemory
		} else if !device.IsConst() && !s.facts.Below(device, m.deviceCount) && device.Mentions(func(a *sym.Atom) bool { return a.Value == m.deviceCount }) {
			memory = model.ManagedMemory
		}
	}
	if action.Size != nil {
		size = m.value(s, action.Size)
	}
	if memory == model.DeviceMemory {
		storage.Class = event.DeviceHeap
	} else if action.Contained {
		storage.Class = event.Contained
		if m.callee.Method {
			storage.Name = ir.Spell(m.args[0].expr)
		}
	}
	o := m.allocate(s, storage, size)
	o.memory, o.device = memory, device
	if action.Zeroed {
		m.write(s, o, cell{interval: sized(m.Zero, size), kind: zeroCell})
	}
	if action.Replaces != nil {
		m.moveBlock(s, o, m.eval(s, action.Replaces))
	}
	if memory == model.ForeignMemory {
		m.obscure(s, o)
	}
	m.assign(s, action.Into, o.address())
}

func (m *modelCall) moveBlock(s *state, to *object, pointer operand) {
	old, offset := m.resolve(s, pointer.value)
	if old == nil || m.content(s, old) == nil {
		return
	}
	size := m.content(s, old).size
	m.copyCells(s, to, sized(m.Zero, size), old, offset, nil)
	m.free(s, pointer.value, event.Reallocated, m.originOf(pointer))
}

func (m *modelCall) freeBlock(s *state, action model.Free) []*state {
	pointer := m.eval(s, action.Pointer)
	from := m.originOf(pointer)
	if action.Device != nil && !m.isHost(s, m.value(s, action.Device)) {
		if o, _ := m.resolve(s, pointer.value); o != nil && (o.isAutomatic() || o.Class == event.Heap && m.value(s, action.Device).IsConst()) {
			m.requireDevicePointer(s, pointer.value, from.span, ir.Spell(from.addr), m.callee.Name)
		}
	}
	if o, _ := m.resolve(s, pointer.value); o != nil && o.device != nil && m.api.Name == "libc" && m.kernel == nil {
		m.noteWrongSpace(s, o, from.span, ir.Spell(from.addr), "")
	}
	states := []*state{s}
	if o, _ := m.resolve(s, pointer.value); action.Destroy && o != nil {
		states = m.destroy(s, pointer.value)
	}
	from.span = m.span
	for _, s := range states {
		m.free(s, pointer.value, event.Freed, from)
	}
	return states
}

// destroy runs the destructor of what a smart pointer owns.
func (m *modelCall) destroy(s *state, pointer value) []*state {
	owner := flow.RecordAt(m.args[0].typ)
	if owner == nil || len(owner.TemplateArgs) == 0 || owner.TemplateArgs[0].Record == nil || owner.TemplateArgs[0].Record.Destructor == nil {
		return []*state{s}
	}
	owned := owner.TemplateArgs[0]
	inv := &invocation{callee: owned.Record.Destructor, span: m.span, args: []argument{{value: pointer, typ: &ir.Type{Kind: ir.Pointer, Elem: owned}}}}
	void := &ir.Type{Kind: ir.Void}
	if len(m.flow.Overriders(inv.callee)) > 0 {
		if candidates := m.dispatchVirtual(s, inv); len(candidates) > 0 {
			return []*state{m.skip(s, inv, void, candidates...)}
		}
	}
	return filter(m.invoke(s, inv, void), func(s *state) bool { return !s.thrown })
}

func (m *modelCall) invokeFunction(s *state, action model.Invoke) []*state {
	function := m.eval(s, action.Function)
	if !action.AtExit {
		return filter(m.invoke(s, m.callBackOf(s, function, action.Args, m.varying()), &ir.Type{Kind: ir.Void}), func(s *state) bool { return !s.thrown })
	}
	if inv := m.callBackOf(s, function, action.Args, 0); inv.callee != nil && m.program.Functions[inv.callee.ID] != nil {
		s.atExit = with(s.atExit, exitHandler{m.program.Functions[inv.callee.ID], inv.args})
	}
	return []*state{s}
}

// callBackOf prepares a call of a closure or a function. Missing arguments are unknown, with flags.
func (m *modelCall) callBackOf(s *state, function operand, args []model.Expr, flags sym.Flags) *invocation {
	inv := &invocation{span: m.span}
	if record := flow.RecordAt(function.typ); record != nil {
		inv.callee, inv.args = record.Invoke, []argument{{value: function.value, typ: function.typ}}
	} else if o, _ := m.resolve(s, function.value); o != nil {
		inv.callee = o.function
	}
	for _, arg := range args {
		given := m.eval(s, arg)
		inv.args = append(inv.args, argument{value: given.value, typ: given.typ})
	}
	for inv.callee != nil && len(inv.args) < len(inv.callee.Params) {
		t := inv.callee.Params[len(inv.args)]
		r := pointerRole
		if t.Kind == ir.Int || t.Kind == ir.Float {
			r = numberRole
		}
		inv.args = append(inv.args, argument{value: m.symbol(r, flags).Value, typ: t})
	}
	return inv
}

// callForMany calls a function that may be a kernel, and so runs for many arguments.
func (m *modelCall) callForMany(s *state, inv *invocation) []*state {
	if m.region != nil || inv.callee == nil || m.hasTrait(inv.callee, flow.Offloads|flow.Waits) {
		return m.invoke(s, inv, &ir.Type{Kind: ir.Void})
	}
	r := &region{start: s.path}
	m.region = r
	end := m.joinInto(m.invoke(s.fork(), inv, &ir.Type{Kind: ir.Void}))
	if m.region = nil; end == nil {
		return []*state{s}
	}
	end.path, end.facts = s.path, s.facts
	m.generalise(s, end, nil, sym.Varying)
	m.settle(end, r)
	return []*state{end}
}

func (x *machine) hasTrait(callee *ir.Callee, traits flow.Traits) bool {
	return x.flow.Traits(x.program.Functions[callee.ID])&traits != 0
}

func (m *modelCall) associate(s *state, action model.Associate) {
	o, offset := m.resolve(s, m.value(s, action.Host))
	if o == nil || m.content(s, o) == nil || m.unified {
		return
	}
	device := m.value(s, action.Device)
	entry, found := m.find(s, o, device, interval{offset, offset})
	switch {
	case action.Undo && found == present:
		m.replace(s, o, entry, nil)
	case !action.Undo && found == absent:
		m.escape(s, m.value(s, action.DevicePointer))
		entry = &mapping{interval: sized(offset, m.value(s, action.Size)), device: device, twin: m.twin(o, device, offset), base: offset, permanent: true, associated: true}
		m.update(s, o, func(c *content) { c.mappings = with(c.mappings, entry) })
	default:
		m.obscure(s, o)
	}
}
