package library

import (
	"cmp"
	"maps"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// modelCall is a call that follows a model, on one path.
type modelCall struct {
	operands
	// began is the branch on which it was made.
	began *constraint.Branch
	// transfers says that the call is a visit, which needs to know its buffers.
	transfers bool
	// forwardsResult says that a callback has left the call's result in the state.
	forwardsResult bool
}

func (c *modelCall) fork() *modelCall {
	forked := *c
	forked.vars = maps.Clone(c.vars)
	return &forked
}

func (c *modelCall) run(s *machine.State, effects []model.Effect) (ends []*machine.State) {
	for len(effects) > 0 {
		e, rest := effects[0], effects[1:]
		repeat, repeats := e.Action.(model.Repeat)
		body := rest[:repeat.Length]
		if effects = rest[repeat.Length:]; e.When != nil {
			then, otherwise := s.Split(c.value(s, e.When), c.call.Span)
			if then == nil {
				continue
			}
			if otherwise != nil {
				ends = append(ends, c.fork().run(otherwise, effects)...)
			}
		}
		var states []*machine.State
		if repeats {
			states = c.repeat(s, repeat, body)
		} else {
			states = c.act(s, e.Action)
		}
		if len(states) != 1 {
			for _, s := range states {
				ends = append(ends, c.fork().run(s, effects)...)
			}
			return ends
		}
		s = states[0]
	}
	if c.call.Dest == nil && c.call.Result.IsScalar() && !c.forwardsResult {
		s.Result = c.value(s, model.Result{})
	}
	return append(ends, s)
}

func (c *modelCall) act(s *machine.State, action model.Action) []*machine.State {
	switch action := action.(type) {
	case model.Assign:
		if variable, ok := action.Place.(model.Var); ok {
			c.setVar(variable.Name, c.eval(s, action.Value))
		} else {
			c.assign(s, action.Place, c.value(s, action.Value))
		}
	case model.Access:
		c.access(s, action)
	case model.Copy:
		to := c.buffer(s, model.Buffer{Pointer: action.To, Size: action.Size}, action.Space, action.ToDevice)
		c.copy(s, to, c.buffer(s, model.Buffer{Pointer: action.From, Size: action.Size}, action.Space, action.FromDevice), action.Size)
	case model.Fit:
		c.fit(s, action)
	case model.Direct:
		c.direct(s, action)
	case model.ForgetBlocks:
		c.forgetBlocks(s)
	case model.Print:
		c.print(s, action)
	case model.Scan:
		c.scan(s, action)
	case model.Allocate:
		return c.allocate(s, action)
	case model.Free:
		return c.free(s, action)
	case model.Pin:
		if o, _ := s.Resolve(c.value(s, action.Pointer)); o != nil {
			s.Devices().Update(o, func(u *device.Usage) { u.Pinned = true })
			o.EverPinned = true
		}
	case model.Revoke:
		c.revoke(s, action)
	case model.Forget:
		pointer := c.value(s, action.Pointer)
		s.Escape(pointer, c.call.Loss(event.Modelled))
		c.Opaque.ClobberIndirect(s, pointer)
	case model.PassOn:
		c.passOn(s, action)
	case model.WriteThrough:
		c.Opaque.ClobberIndirect(s, c.value(s, action.Pointer))
	case model.Invoke:
		return c.invoke(s, action)
	case model.Keep:
		c.keep(s, action)
	case model.Construct:
		return c.construct(s, action)
	case model.Destroy:
		pointer := c.eval(s, action.Pointer)
		return c.destroy(s, pointer.value, cmp.Or(pointer.typ.Pointee(), c.elementType()))
	case model.Lock:
		if c.Operation != nil {
			c.Operation.Locks = true
		}
		c.Opaque.OtherThreadsMayWait(s)
	case model.Unlock:
	case model.Halt:
		return nil
	case model.Associate:
		c.associate(s, action)
	default:
		return queueCall{c}.act(s, action)
	}
	return []*machine.State{s}
}

// buffer evaluates a buffer, and checks that it lies in the memory that the function needs.
func (c *modelCall) buffer(s *machine.State, b model.Buffer, space model.Space, onDevice model.Expr) machine.Buffer {
	pointer := c.eval(s, b.Pointer)
	result := machine.Buffer{Address: pointer.value, Origin: c.originOf(pointer)}
	if b.Size != nil {
		if result.Size = s.Facts.Simplify(c.value(s, b.Size)); result.Size.IsConst() && result.Size.Const < 0 {
			result.Size = nil
		} else if a := result.Size.Atom(); a != nil && a.Kind == sym.Choice && (a.X == c.Int(-1) || a.Y == c.Int(-1)) {
			result.Size = nil
		}
	}
	if b.Rows != nil && result.Size != nil {
		result = c.inRows(s, result, s.Facts.Simplify(c.value(s, b.Pitch)), s.Facts.Simplify(c.value(s, b.Rows)))
	}
	if onDevice != nil {
		switch number := c.value(s, onDevice); {
		case s.Devices().IsHost(number):
			space = model.HostSpace
		case s.Facts.Below(number, c.Platform.Count) || number.IsConst():
			space = model.DeviceSpace
		default:
			space = model.AnySpace
		}
	}
	if c.transfers {
		if o, _ := s.Resolve(result.Address); o != nil {
			c.Require(s, o)
		} else if !result.Address.IsConst() {
			c.MissPointer(result.Origin)
		}
	}
	if space == model.DeviceSpace && !c.RunsInDeviceMemory() {
		c.Accesses.RequireDevicePointer(s, result.Address, result.Span, ir.Spell(result.Addr), c.call.Callee.Name)
	}
	// An allocator that hands out a device's memory has its own way to build the elements there.
	result.AnySpace = space != model.HostSpace || liesIn(s, result.Address, model.DeviceMemory) && c.ownAllocator().Allocate != nil
	return result
}

// inRows returns a buffer that is made of rows like the first.
func (c *modelCall) inRows(s *machine.State, first machine.Buffer, pitch, count sym.Value) machine.Buffer {
	b := first
	switch width := first.Size; {
	case width == c.Zero || count == c.Zero || count == c.One || s.Equal(width, pitch) == sym.Yes:
		b.Size = width.Mul(count)
	case count.IsConst() && count.Const < 0 || pitch.IsConst() && pitch.Const <= 0:
		b.Size = nil
	default:
		b.Size, b.Rows = count.Plus(-1).Mul(pitch).Add(width), &machine.Rows{Width: width, Pitch: pitch, Count: count}
	}
	return b
}

func (c *modelCall) access(s *machine.State, action model.Access) {
	b := c.buffer(s, action.Buffer, action.Space, action.Device)
	if b.Possible, b.When = action.Maybe, c.condition(s, action.OnlyIf); b.Possible {
		c.Accesses.MayFollow(s, b.Address, c.call.Loss(event.Modelled))
	}
	if work := s.Pending(); action.Space == model.DeviceSpace {
		// A library that works on the device does so in a queue of its own, which may be any.
		defer func(all []*pending.Operation) { work.Operations = all }(work.Operations)
		work.Operations = plist.Filter(work.Operations, func(op *pending.Operation) bool { return op.Task != nil })
	}
	if action.Atomic {
		defer func(outer bool) { c.Exclusive = outer }(c.Exclusive)
		c.Exclusive = true
	}
	if !action.Write {
		if c.Accesses.Use(s, b, false); b.AnySpace && c.transfers {
			c.loseDeviceAddresses(s, b)
		}
		return
	}
	t := c.eval(s, action.Buffer.Pointer).typ.Pointee()
	if t == nil && c.call.Callee.Method {
		// A container's own pointer leads to its elements.
		t = c.elementType()
	}
	lost := c.lossIf(t != nil && t.Kind != ir.Void && t.MayHoldPointers())
	if action.Zero && !action.Maybe {
		c.Data.Clear(s, b, lost)
	} else {
		c.Data.Fill(s, b, lost)
	}
}

// elementType returns the first template argument of the class of the call's object, or nil.
func (c *modelCall) elementType() *ir.Type {
	if owner := flow.RecordAt(c.call.Args[0].Type); owner != nil && len(owner.TemplateArgs) > 0 {
		return owner.TemplateArgs[0]
	}
	return nil
}

func (c *modelCall) lossIf(writesPointers bool) *event.Loss {
	if !writesPointers {
		return nil
	}
	return c.call.Loss(event.Modelled)
}

func (c *modelCall) print(s *machine.State, action model.Print) {
	format, _ := s.Resolve(c.value(s, action.Format))
	if format == nil || format.Constant == nil {
		return
	}
	for _, i := range model.StringArguments(format.Constant.Text) {
		c.Accesses.Use(s, c.buffer(s, model.Buffer{Pointer: model.Arg{Index: action.First + i}}, model.HostSpace, nil), false)
	}
}

func (c *modelCall) scan(s *machine.State, action model.Scan) {
	for i := action.First; i < len(c.call.Args); i++ {
		b, t := c.buffer(s, model.Buffer{Pointer: model.Arg{Index: i}}, model.HostSpace, nil), c.call.Args[i].Type.Pointee()
		// Characters may be a string, whose length is unknown.
		if t != nil && t.Size > 1 {
			b.Size = c.SizeOf(t)
		}
		c.Data.Fill(s, b, c.lossIf(t.IsPointer()))
	}
}

func (c *modelCall) associate(s *machine.State, action model.Associate) {
	o, offset := s.Resolve(c.value(s, action.Host))
	if o == nil || s.Content(o) == nil || c.Platform.Shares(o) {
		return
	}
	tables, number := s.Devices(), c.value(s, action.Device)
	switch m, found := tables.FindPointer(o, number, offset); {
	case action.Undo && found == device.Present:
		tables.Remove(m)
	case !action.Undo && found == device.Absent:
		s.Escape(c.value(s, action.DevicePointer), c.call.Loss(event.Modelled))
		tables.Associate(o, constraint.Sized(offset, c.value(s, action.Size)), number)
	default:
		s.Invalidate(o, c.call.Loss(event.UnknownOverlap))
	}
}
