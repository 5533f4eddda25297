package library

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file checks and makes the copies between the host and device blocks.

// fit logs a buffer that does not lie in its storage, or that has none.
func (c *modelCall) fit(s *machine.State, action model.Fit) {
	if c.Quiet || c.IsOnDevice() {
		return
	}
	b, pointer := c.buffer(s, action.Buffer, model.AnySpace, nil), c.eval(s, action.Buffer.Pointer)
	if b.Size == nil || b.Size == c.Zero {
		return
	}
	if o, offset := s.Resolve(b.Address); o != nil {
		excess := event.Excess{Call: c.call.Callee.Name, Writes: action.Write}
		if t := pointer.typ.Pointee(); t != nil {
			excess.Element = max(t.Size, 0)
		}
		c.CheckFit(s, o, constraint.Sized(offset, b.Size), b.Origin, excess)
		return
	}
	_, isArgument := action.Buffer.Pointer.(model.Arg)
	address := s.Facts.Simplify(b.Address)
	if !isArgument || address != c.Zero && !memory.IsUndefined(address) || !s.Facts.Below(c.Zero, b.Size) || s.Branch.OnLostValue(nil) != nil || s.RestsOnFailure() {
		return
	}
	if at := c.OutsideWrappers(b.Span, b.Addr); c.Journal.IsNew(journal.Key{Kind: journal.WrongSpace, At: at.Span}) {
		fault := event.Fault{At: at.Span, Function: at.Frame.Function.Callee.Name, Name: at.Name, Certain: true, Storage: event.Storage{API: c.api}}
		c.Journal.Log.WrongSpaces = append(c.Journal.Log.WrongSpaces, event.WrongSpace{Fault: fault, Misuse: event.NeverAllocated, Consumer: c.call.Callee.Name})
	}
}

// direct logs a copy whose direction contradicts its pointers.
func (c *modelCall) direct(s *machine.State, action model.Direct) {
	kind := c.eval(s, action.Kind)
	stated := s.Facts.Simplify(kind.value)
	if !stated.IsConst() || stated.Const < 0 || stated.Const > int64(event.DeviceToDevice) || c.IsOnDevice() || c.Platform.Unified {
		return
	}
	to, from := c.eval(s, action.To), c.eval(s, action.From)
	found := event.Misdirection{Stated: event.Direction(stated.Const), To: ir.Spell(c.originOf(to).Addr), From: ir.Spell(c.originOf(from).Addr)}
	if found.Actual = found.Stated; kind.from != nil {
		found.Kind = kind.from.Span
	}
	var culprit *operand
	for _, end := range [...]struct {
		pointer *operand
		bit     event.Direction
	}{{&from, event.DeviceToHost}, {&to, event.HostToDevice}} {
		switch o, _ := s.Resolve(end.pointer.value); {
		// The host has a shadow of each variable of the device's, at the same name.
		case o == nil || o.Global != nil && o.Tracked || s.HasEnded(o) || !device.IsOnDevice(o) && !s.IsKnown(o):
			found.Unknown |= end.bit
		case found.Stated&end.bit == 0 && device.IsOnDevice(o), found.Stated&end.bit != 0 && s.Devices().IsPageable(o) && !o.EverPinned:
			found.Actual, culprit = found.Actual^end.bit, end.pointer
		}
	}
	if culprit != nil {
		c.misdirect(s, found, *culprit, to, from)
	}
}

func (c *modelCall) misdirect(s *machine.State, found event.Misdirection, culprit, to, from operand) {
	// A device can reach page-locked memory, so that is wrong only if the other end is.
	if liesIn(s, to.value, model.PinnedMemory) {
		found.Actual &^= event.HostToDevice
	}
	if liesIn(s, from.value, model.PinnedMemory) {
		found.Actual &^= event.DeviceToHost
	}
	o, _ := s.Resolve(culprit.value)
	at := c.OutsideWrappers(c.call.Span, c.originOf(culprit).Addr)
	if !c.Quiet && s.Branch.OnLostValue(nil) == nil && c.IsNewFaultOfCalls(s, o, journal.Key{Kind: journal.WrongSpace, At: at.Span}) {
		c.Journal.Log.WrongSpaces = append(c.Journal.Log.WrongSpaces, event.WrongSpace{
			Fault: c.FaultAt(s, o.Host(), at, true), Misuse: event.WrongDirection, Consumer: c.call.Callee.Name, Direction: &found,
		})
	}
	for _, end := range [...]operand{to, from} {
		if o, _ := s.Resolve(end.value); o != nil {
			s.Invalidate(o, c.call.Loss(event.AfterFault))
		}
	}
}

// copy carries values from one buffer to another. size is the operand that gives their length.
func (c *modelCall) copy(s *machine.State, to, from machine.Buffer, size model.Expr) {
	target, written := s.Resolve(to.Address)
	source, read := s.Resolve(from.Address)
	wasBlank := target != nil && s.IsBlank(target)
	unmute := c.addCopyToLedger(s, to, from, size)
	c.Data.Copy(s, to, from)
	if unmute(); target == nil || source == nil || to.Size == nil || !target.Tracked && !source.Tracked {
		return
	}
	if source.Tracked && source.OutOfSight {
		// Code that has kept a pointer to the block may have changed it.
		c.Data.Havoc(s, target, constraint.Sized(written, to.Size), 0, nil)
	}
	made := c.describeCopy(s, from, to, size)
	if source.Tracked {
		made = c.describeCopy(s, to, from, size)
	}
	c.Accesses.NoteCopy(s, target, device.Twin{Other: source, Interval: constraint.Sized(written, to.Size), Shift: read.Sub(written), Copy: made}, wasBlank)
}

func (c *modelCall) describeCopy(s *machine.State, host, block machine.Buffer, size model.Expr) event.Copy {
	made := event.Copy{Call: event.Call{Name: c.call.Callee.Name, Span: c.call.Span, Function: c.FunctionName()}, Host: host.Span, Block: block.Span, Layer: c.layer}
	if arg, ok := size.(model.Arg); ok && c.eval(s, arg).from != nil {
		made.Size = c.eval(s, arg).from.Span
	}
	return made
}

// addCopyToLedger tells the ledger of a copy that is about to be made. If that lies between the host and a block, its
// read and its write are left out up to the call of the function that is returned.
func (c *modelCall) addCopyToLedger(s *machine.State, to, from machine.Buffer, size model.Expr) (unmute func()) {
	if !c.transfers || c.IsOnDevice() {
		return func() {}
	}
	hostSide, blockSide := from, to
	source, _ := s.Resolve(from.Address)
	toDevice := source == nil || !source.Tracked
	if !toDevice {
		hostSide, blockSide = to, from
	}
	host, offset := s.Resolve(hostSide.Address)
	block, shifted := s.Resolve(blockSide.Address)
	if host == nil || block == nil || to.Size == nil || !block.Tracked || block.Kind != memory.DeviceOnly || device.IsOnDevice(host) || host.Kind == memory.Managed ||
		c.layer != nil || to.When != nil && to.When != c.One || c.Operation != nil && c.Operation.IsOnlyRecorded {
		for _, direction := range [...]bool{true, false} {
			c.Ledger.NoteUnknownCopy(ledger.Copy{Transfer: event.Transfer{ToDevice: direction}, Fault: event.Fault{At: c.call.Span}})
		}
		return func() {}
	}
	bytes := constraint.Sized(offset, to.Size)
	made := c.DescribeCopy(s, event.Transfer{Call: c.describeCopy(s, hostSide, blockSide, size), ToDevice: toDevice}, c.call.Span, host, bytes)
	made.Name, made.IsKnown = ir.Spell(hostSide.Addr), made.IsKnown && s.IsKnown(block) && !block.Seeded && !block.Repeated
	c.Ledger.NoteCopy(ledger.Pair{Host: host, Device: block, Interval: bytes, Shift: shifted.Sub(offset)}, made, s.Branch)
	return c.Ledger.Mute()
}

// loseDeviceAddresses lets the device addresses in a buffer escape, when a copy of it does not carry its
// values over. What is later done through that copy cannot be seen.
func (c *modelCall) loseDeviceAddresses(s *machine.State, source machine.Buffer) {
	if o, offset := s.Resolve(source.Address); o != nil {
		for _, target := range s.Pointees(o, constraint.Sized(offset, source.Size)) {
			if target.IsCopy() || target.Tracked {
				s.Escape(target.Address(), c.call.Loss(event.Modelled))
			}
		}
	}
}

// forgetBlocks gives up the blocks of the call's API, which it may have freed.
func (c *modelCall) forgetBlocks(s *machine.State) {
	s.EachObject(func(o *memory.Object, _ *memory.Content) {
		if o.Tracked && o.API == c.api {
			s.Invalidate(o, c.call.Loss(event.Modelled))
		}
	})
}
