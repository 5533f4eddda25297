package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// origin is the text that makes an access.
type origin struct {
	span ir.Span
	addr ir.Expr // may be nil
	// padded says that an aggregate is copied whole, so that its unwritten parts do no harm.
	padded bool
	// anySpace says that a library makes the access and takes device addresses too.
	anySpace bool
	// possible says that it need not happen at all, so that it is no evidence of anything.
	possible bool
	// copiedTo is where a read that only copies puts its bytes.
	copiedTo *object
}

// buffer is size bytes at an address, or an unknown stretch if size is nil.
type buffer struct {
	address, size value
	origin
}

// access is a read or a write.
type access struct {
	origin
	object       *object
	offset, size value
	write        bool
	// unplaced says that a kernel makes it, and that where the object's device copy is is unknown.
	unplaced bool
	// updates says that its region reads the object and then writes it, and recomputes that it is the
	// host's and works from a device's other inputs, as a reference implementation does.
	updates, recomputes bool

	path      *branch
	loop      *activeLoop
	function  string
	frame     moment
	exclusive bool
}

// region is a kernel or a nest of summarised loops, whose accesses take effect when it ends.
type region struct {
	start *branch
	log   []access
	// abandoned says that it met a directive and must be run another way.
	abandoned bool
	// readsInputs says that the host reads data of which a device has been given a copy.
	readsInputs bool
}

// footprint is what an access touches over all passes of its loops.
type footprint struct {
	// patches holds what it is known to touch, and reach all that it may.
	patches []patch
	reach   interval
	// exact encloses it if its first and last byte are sure to be touched.
	exact *interval
	// maybe says that it depends on data, and when is the rest of its condition.
	maybe bool
	when  value
}

// touch notes an access, and returns the object whose cells it concerns.
func (x *machine) touch(s *state, a access) *object {
	o := a.object
	c := x.content(s, o)
	if c == nil || o.constant {
		return o
	}
	onDevice := o.host != nil || o.memory == model.DeviceMemory
	switch {
	case x.kernel != nil && !onDevice && !c.onDevice:
		x.reachFromDevice(s, &a, c)
	case x.kernel == nil && onDevice && !a.anySpace && !a.possible && (x.deferred == nil || !x.deferred.runsCode):
		x.noteWrongSpace(s, o, a.span, ir.Spell(a.addr), "")
		return o
	}
	if a.write {
		x.obscureAliases(s, o)
		if x.kernel == nil && !a.possible && len(c.mappings)+len(c.stains) == 0 && (o.local == nil || !o.local.Register) {
			x.journal.earlyWrites[o] = earlyWrite{a.span, x.frame}
		}
	} else if c.fetched && len(c.stains) == 0 && x.kernel == nil {
		x.entry.resultReads[readSite{x.frame.id, a.span}] = true
	}
	if x.region != nil && x.kernel == nil && !a.write && c.trail != nil && len(c.stains) == 0 && !c.fetched {
		x.region.readsInputs = true
	}
	if x.quiet || !x.isWatched(s, a.object, c) {
		return a.object
	}
	x.noteOffset(a.offset)
	x.noteOffset(a.size)
	a.path, a.loop, a.function, a.frame, a.exclusive = s.path, x.loopOf(&a), x.functionName(), x.frame.id, x.exclusive
	if x.region == nil {
		x.settle(s, &region{start: s.path, log: []access{a}})
	} else {
		x.region.log = append(x.region.log, a)
	}
	return a.object
}

// loopOf returns the innermost loop on whose passes an access depends. A loop's test is evaluated
// even if there are none.
func (x *machine) loopOf(a *access) *activeLoop {
	l := x.loop
	if l != nil && l.counter != nil && x.block == l.Header && !a.write && a.size != nil && a.size.IsConst() &&
		!a.offset.Mentions(func(atom *sym.Atom) bool { return atom.ID >= l.counter.ID }) {
		return l.outer
	}
	return l
}

func (x *machine) isWatched(s *state, o *object, c *content) bool {
	if _, isOldCopy := x.entry.oldCopies[o]; isOldCopy || o.host != nil || len(c.mappings)+len(c.stains) > 0 {
		return true
	}
	if c.onDevice {
		return x.kernel != nil && x.kernel.copyOf(o) != nil
	}
	return x.deferred != nil && x.content(x.deferred.start, o) != nil ||
		slices.ContainsFunc(s.async.pending, func(op *operation) bool { return op.touches(o) })
}

func (x *machine) noteWrongSpace(s *state, o *object, at ir.Span, name, consumer string) {
	o = o.hostSide()
	if !x.quiet && !x.unified && x.journal.isNew(wrongSpace, at, ir.Span{}, "") {
		x.journal.log.WrongSpaces = append(x.journal.log.WrongSpaces, event.WrongSpace{
			Fault: x.fault(s, o, at, name, true), HostAccess: consumer == "", Consumer: consumer,
		})
	}
}

// settle applies a region's accesses in order.
func (x *machine) settle(s *state, r *region) {
	log := r.log
	prints := make([]*footprint, len(log))
	printOf := func(i int) *footprint {
		if prints[i] == nil {
			prints[i] = x.footprint(s, &log[i], r.start)
		}
		return prints[i]
	}
	x.entry.steps += len(log)
	lastWrite, wasRead := map[*object]int{}, map[*object]bool{}
	for i := 1; i < len(log); i++ {
		if log[i].write {
			lastWrite[log[i].object] = i
		}
	}
	for i := range log {
		a := &log[i]
		if c := x.content(s, a.object); c == nil || c.onDevice || repeatsEarlier(log[:i], a) {
			continue
		}
		print := printOf(i)
		if a.object.host != nil {
			x.checkSection(s, a, print)
		}
		if a.write {
			if a.updates = wasRead[a.object]; a.updates && x.kernel == nil {
				x.excuseOldCopy(a.object)
			}
			x.applyWrite(s, a, print)
		} else if !a.possible && !a.unplaced {
			a.updates, wasRead[a.object] = lastWrite[a.object] > i, true
			a.recomputes = r.readsInputs && a.updates
			x.checkRead(s, a, print, func(visit func(interval)) {
				for j := i + 1; j < len(log); j++ {
					if log[j].write && log[j].object == a.object && mayPrecede(&log[j], a) {
						visit(printOf(j).reach)
					}
				}
			})
		}
		x.checkPending(s, a, print)
	}
}

// repeatsEarlier reports whether a is the same as the latest access to its object.
func repeatsEarlier(earlier []access, a *access) bool {
	const window = 16
	for _, b := range slices.Backward(newest(earlier, window)) {
		if b.object == a.object {
			return b.offset == a.offset && b.size == a.size && b.write == a.write && b.path == a.path && b.loop == a.loop && b.possible == a.possible
		}
	}
	return false
}

// mayPrecede reports whether a write that stands after a read may, in an earlier pass of a loop
// that holds both, have supplied what it reads.
func mayPrecede(write, read *access) bool {
	// The guards that the read has and the write has not.
	guarded := false
	for own, other := read.path, write.path; own != other; {
		if own.length() < other.length() {
			other = other.parent
			continue
		}
		if own.cond.Mentions(isData) && !own.cond.Mentions(countsPasses) {
			// Data that is no loop's bound may say whether an earlier launch has left something to read.
			return true
		}
		guarded, own = true, own.parent
	}
	if write.offset == read.offset && !guarded {
		return false
	}
	for l := read.loop; l != nil && l.counter != nil; l = l.outer {
		for m := write.loop; m != nil && !l.parallel; m = m.outer {
			if m == l {
				return true
			}
		}
	}
	return false
}

func isData(a *sym.Atom) bool { return a.Kind == sym.Symbol && a.Flags&sym.Varying != 0 && a.Lo == nil }

func countsPasses(a *sym.Atom) bool { return a.Kind == sym.Counter }

func (x *machine) footprint(s *state, a *access, start *branch) *footprint {
	print := &footprint{when: x.One}
	sweep := sym.Sweep{Offset: a.offset, Size: a.size, Over: sym.Varying}
	if a.size == nil {
		sweep.Size = x.One
	}
	for path := a.path; path.length() > start.length(); path = path.parent {
		for _, guard := range sym.Conjuncts(path.cond) {
			if guard.Is(sym.Varying) {
				sweep.Guards = append(sweep.Guards, guard)
			} else {
				print.when = sym.And(print.when, guard)
			}
		}
	}
	breaks := false
	for l := a.loop; l != nil && l.counter != nil; l = l.outer {
		if breaks = breaks || l.Breaks || l.trips == nil; l.trips != nil {
			sweep.Running = append(sweep.Running, l.counter)
		}
	}
	e := s.facts.Extent(sweep)
	hull := interval{e.Lo, e.Hi}
	print.maybe = breaks || len(sweep.Guards) > 0
	if print.reach = s.hull(hull, sym.Passing); a.size == nil {
		print.reach.hi = nil
	}
	if e.Tight && !breaks {
		print.exact = &hull
	}
	print.patches = []patch{{hull, !e.Dense, e.Lattice}}
	if e.Tight && !e.Dense && !sweep.Size.Is(sym.Varying) {
		print.patches = append(print.patches, patch{interval: sized(e.Lo, sweep.Size)}, patch{interval: interval{e.Hi.Sub(sweep.Size), e.Hi}})
	}
	return print
}

// checkSection logs a device access that leaves the one section that its pointer stands for.
func (x *machine) checkSection(s *state, a *access, print *footprint) {
	host := a.object.host
	entries := x.entriesOf(s, a.object)
	if len(entries) == 0 && x.kernel != nil && !a.possible && x.isKnown(s, host) && s.feasible(print.when) {
		// The pointer was attached or translated while its target was still mapped.
		x.noteUnmapped(s, host, a, event.NotPresent, !print.maybe && print.when == x.One)
	}
	if x.kernel == nil || print.exact == nil || a.possible || len(entries) != 1 || !s.feasible(print.when) {
		return
	}
	m, size := entries[0], x.content(s, host).size
	if m.unsure || m.partial || m.hi == nil || m.site.Directive == nil {
		return
	}
	if !s.facts.Exceeds(print.exact.hi, m.hi, size) && !s.facts.Exceeds(m.lo, print.exact.lo, size, m.hi.Sub(m.lo)) {
		return
	}
	if x.journal.isNew(strayAccess, a.span, m.site.Span(), "") {
		element := x.Int(max(1, m.element))
		x.journal.log.StrayAccesses = append(x.journal.log.StrayAccesses, event.StrayAccess{
			Fault: x.accessFault(s, host, a, !print.maybe && print.when == x.One), Site: m.site, Kernel: x.kernel.directive, Write: a.write,
			Accessed: x.elements(s, *print.exact, element), Section: x.elements(s, m.interval, element),
		})
	}
}

func (x *machine) accessFault(s *state, o *object, a *access, certain bool) event.Fault {
	f := x.fault(s, o, a.span, ir.Spell(a.addr), certain)
	if a.function != "" {
		f.Function = a.function
	}
	return f
}

// use accesses a buffer without regard to its values, and returns where it lies.
func (x *machine) use(s *state, b buffer, write bool) (*object, interval) {
	o, offset := x.resolve(s, b.address)
	if o == nil || b.size == x.Zero {
		return nil, interval{}
	}
	at := sized(offset, b.size)
	if b.size == nil && offset.IsConst() {
		at.hi = x.memberEnd(o.typ, offset.Const)
	}
	return x.touch(s, access{origin: b.origin, object: o, offset: offset, size: b.size, write: write}), at
}

// memberEnd returns where the member of a struct that starts at an offset ends, or nil. A stretch
// of unknown length stays inside it. The first member may stand for the whole struct.
func (x *machine) memberEnd(t *ir.Type, offset int64) value {
	for i := 0; t != nil && t.Record != nil && offset > 0 && i < len(t.Record.Fields); i++ {
		if field := t.Record.Fields[i]; field.Offset <= offset && offset < field.Offset+field.Type.Size {
			return x.Int(field.Offset + field.Type.Size)
		}
	}
	return nil
}

// fill writes zeros or unknown values to a buffer.
func (x *machine) fill(s *state, b buffer, zero, pointers bool) {
	o, at := x.use(s, b, true)
	switch {
	case o == nil:
	case zero && x.standsForBothCopies(s, o) && x.holdsPointers(s, o, at):
		x.divergePointers(s, o, at)
	case zero && b.size != nil:
		x.write(s, o, cell{interval: at, kind: zeroCell})
	default:
		x.forget(s, o, at, pointers, x.varying()|x.overreach(s, o, at))
	}
}

// copy reads one buffer and writes its values to another of the same size.
func (x *machine) copy(s *state, to, from buffer) {
	from.copiedTo, _ = x.resolve(s, to.address)
	source, read := x.use(s, from, false)
	if source == nil || to.size == nil {
		x.fill(s, to, false, true)
		return
	}
	to.possible = to.possible || x.holdsDeviceAddress(s, source, read)
	target, written := x.use(s, to, true)
	if target == nil {
		x.escapeFrom(s, source, read)
		return
	}
	if x.standsForBothCopies(s, target) && (x.holdsPointers(s, source, read) || x.holdsPointers(s, target, written)) {
		x.escapeFrom(s, source, read)
		x.divergePointers(s, target, written)
		return
	}
	x.copyCells(s, target, written, source, read.lo.Sub(written.lo), nil)
	x.forgetAliases(s, target, true)
	if x.kernel != nil && x.mayBeAttached(s, source) {
		x.update(s, target, func(c *content) { c.loose = true })
	}
}

// overreach returns Havoc if a stretch of unknown length may not really cover the scalars in it.
func (x *machine) overreach(s *state, o *object, at interval) sym.Flags {
	if c := x.content(s, o); c != nil && at.hi == nil && slices.ContainsFunc(c.cells, func(held cell) bool { return held.kind == scalarCell && held.lo != at.lo }) {
		return sym.Havoc
	}
	return 0
}
