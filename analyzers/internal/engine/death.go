package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// death is how and where storage dies.
type death struct {
	how  event.Death
	at   ir.Span
	name string
	// automatic says that the end of a scope brought it about.
	automatic bool
}

// destruction is a variable's destructor, called where the variable dies.
type destruction struct {
	variable *object
	at       ir.Span
}

func (x *machine) free(s *state, pointer value, how event.Death, from origin) {
	o, offset := x.resolve(s, pointer)
	if o == nil || o.host != nil || o.constant || o.isAutomatic() || o.Class == event.Static {
		return
	}
	x.obscureAliases(s, o)
	if offset != x.Zero && o.isForeign() {
		return
	}
	d := death{how: how, at: from.span, name: ir.Spell(from.addr)}
	if x.destroying != nil && how == event.Freed {
		d.automatic = true
		if call, ok := x.instr.(*ir.Call); o.Class == event.Contained || o.isForeign() && ok && call.Callee != nil && call.Callee.IsDestructor() {
			d.at, d.name = x.destroying.at, x.destroying.variable.Name
		}
	}
	x.end(s, o, d)
}

func (x *machine) end(s *state, o *object, d death) {
	c := x.content(s, o)
	if c == nil {
		return
	}
	if x.region != nil && x.kernel == nil && (len(c.stains) > 0 || x.isInUse(s, o)) {
		// The accesses that are logged so far came before this.
		x.settle(s, &region{start: x.region.start, log: filter(x.region.log, func(a access) bool { return a.object == o })})
	}
	if !x.quiet && !x.checkPendingDeath(s, o, d) {
		x.checkMappedDeath(s, o, c, d)
	}
	for _, m := range c.mappings {
		s.set(m.twin, nil)
	}
	x.discard(s, o)
}

func (x *machine) isInUse(s *state, o *object) bool {
	return slices.ContainsFunc(s.async.pending, func(op *operation) bool { return op.touches(o) })
}

// discard removes an object with no checks on it.
func (x *machine) discard(s *state, o *object) {
	c := s.memory.Get(o.atom.ID)
	if c == nil {
		return
	}
	s.set(o, nil)
	for _, held := range c.cells {
		if held.pointer && held.kind == scalarCell {
			x.dropPointer(s, held.value)
		}
	}
}

// checkPendingDeath logs the operations that still need o, and reports whether there were any.
func (x *machine) checkPendingDeath(s *state, o *object, d death) (found bool) {
	describe := func(op *operation, u use) event.PendingDeath {
		return event.PendingDeath{Fault: x.pendingFault(s, o, op, u, d.at, d.name), Operation: op.describe(u), How: d.how, Automatic: d.automatic}
	}
	s.async.pending = withoutUses(s.async.pending, o, func(op *operation, u use) *use {
		// A kernel that has its data on the device does not need the host's copy.
		needed := u.device == nil || u.existence
		if needed && (x.deferred == nil || !x.deferred.follows(op)) && s.feasible(op.when) && !x.isUncaught() {
			found = true
			if x.journal.isNew(pendingDeath, d.at, op.span, o.Name) {
				x.journal.log.PendingDeaths = append(x.journal.log.PendingDeaths, describe(op, gravest(op, o, u)))
			}
		}
		return nil
	})
	s.async.recorded = withoutUses(s.async.recorded, o, func(op *operation, u use) *use {
		died := describe(op, u)
		u.died = &died
		return &u
	})
	return found
}

// gravest returns the use of o that best explains why an operation needs it.
func gravest(op *operation, o *object, u use) use {
	for _, other := range op.uses {
		if other.object == o && other.device == nil && other.write && !u.write {
			u = other
		}
	}
	return u
}

// withoutUses replaces or, where replace gives nil, removes the operations' uses of o.
func withoutUses(list []*operation, o *object, replace func(*operation, use) *use) []*operation {
	for i, op := range list {
		if !op.touches(o) {
			continue
		}
		changed := *op
		changed.uses = nil
		for _, u := range op.uses {
			if u.object != o {
				changed.uses = append(changed.uses, u)
			} else if kept := replace(op, u); kept != nil {
				changed.uses = append(changed.uses, *kept)
			}
		}
		list = slices.Clone(list)
		list[i] = &changed
	}
	return list
}

// isExiting reports whether main is returning, and by which statement.
func (x *machine) isExiting() *ir.Return {
	root := x.frame
	for root != nil && root.caller != nil {
		root = root.caller
	}
	if root == nil || root.function.Role != ir.Main {
		return nil
	}
	return root.ending
}

// isFailing reports whether main is giving up, after which, as after exit(1), no tidying is due.
func (x *machine) isFailing() bool {
	exit := x.isExiting()
	if exit == nil || exit.Last {
		return false
	}
	status, ok := exit.Value.(*ir.Const)
	return ok && status.Value != 0
}

func (x *machine) checkMappedDeath(s *state, o *object, c *content, d death) {
	if x.isFailing() || c.exists != nil && !s.feasible(c.exists) {
		return
	}
	x.noteKept(s, o, c, d.at, event.KeptToEnd)
	if d.automatic && x.isExiting() != nil || x.exit != nil {
		// Nothing will be allocated at this address again.
		return
	}
	for _, m := range c.mappings {
		if m.permanent || m.count() == 0 {
			continue
		}
		site := m.site
		if len(m.holds) > 0 {
			site = m.holds[0].site
		}
		if x.journal.isNew(mappedDeath, d.at, site.Span(), "") {
			x.journal.log.MappedDeaths = append(x.journal.log.MappedDeaths, event.MappedDeath{Fault: x.fault(s, o, d.at, d.name, true), Site: site, How: d.how})
		}
	}
}

// dropPointer is called when a copy of a pointer goes, which may have been the last.
func (x *machine) dropPointer(s *state, pointer value) {
	if x.quiet || x.inModel || x.region != nil || pointer == nil || pointer.Base() == nil || s.path.restsOnLostValue(nil) {
		return
	}
	for _, o := range x.targets(pointer, nil) {
		if o.Class != event.Heap && (o.Class != event.DeviceHeap || o.device == nil) {
			continue
		}
		c := x.content(s, o)
		if c == nil || c.vague || o.Class == event.Heap && len(c.mappings) == 0 || x.isPointedTo(s, o) {
			continue
		}
		exiting := x.isExiting()
		switch {
		case o.Class == event.Heap && exiting == nil && x.exit == nil:
			x.noteKept(s, o, c, x.place(), event.KeptPointerLost)
			x.obscure(s, o)
		case o.Class == event.DeviceHeap && (exiting == nil || exiting.Last) && (c.exists == nil || s.feasible(c.exists)):
			if x.journal.isNew(deviceLeak, o.Born, ir.Span{}, "") {
				x.journal.log.DeviceLeaks = append(x.journal.log.DeviceLeaks, event.DeviceLeak{Fault: x.fault(s, o, x.place(), "", true)})
			}
		}
	}
}

func (x *machine) isPointedTo(s *state, o *object) (found bool) {
	leadsThere := func(v value) bool {
		return v != nil && (v.Mentions(func(a *sym.Atom) bool { return a == o.atom }) || slices.Contains(x.targets(v, nil), o))
	}
	found = leadsThere(s.result)
	x.eachObject(s, func(_ *object, c *content) {
		x.entry.steps++
		found = found || slices.ContainsFunc(c.cells, func(held cell) bool { return held.kind != blobCell && leadsThere(held.value) })
	})
	return found
}
