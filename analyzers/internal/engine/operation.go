package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// asyncState is the work that a path has started or recorded.
type asyncState struct {
	pending []*operation
	// recorded holds the operations that graphs replay, each with its graph as its queue.
	recorded []*operation
	// capturing lists the queues that record for now.
	capturing []value
}

// operation is asynchronous work. It does not change once it is pending.
type operation struct {
	id value
	// when is the condition under which it was started and has not been waited for.
	when value
	// after lists all operations that end before it starts.
	after   []value
	uses    []use
	created []creation

	name, function string
	span           ir.Span
	directive      *ir.Directive
	wait           string
	// missedBy is the last wait of its API that did not complete it.
	missedBy ir.Span
	start    *state
	// middle is the loop in whose arbitrary pass it was started, or nil.
	middle *activeLoop

	api              *model.API
	queue            value
	events           []value
	home             *object // holds its event
	barrier          bool
	hazard, pageable model.Hazard
	// runsCode says that it calls a function of the user's, perhaps on a device.
	runsCode bool
	// locks says that its code takes a lock, and so may be ordered with any other host code.
	locks bool

	// detached says that it ends only when the program says so, which may be after any other
	// operation. afterDetached says that it starts after such a one.
	detached, afterDetached bool

	isTask      bool
	parent      *task
	team        *team
	group       *taskGroup
	dependences []dependence
	// chained lists the tasks in after that are not there merely because two pointers may be equal.
	chained []value
}

// use is storage that an operation touches.
type use struct {
	object *object
	device value // nil for the host's copy
	patch
	write bool
	// existence says that the operation only needs the storage to live.
	existence bool
	// structured says that it is a copy that a reference count decides on.
	structured bool
	exclusive  bool
	hazard     model.Hazard
	span       ir.Span
	name       string
	// died is set in a graph whose storage has died.
	died *event.PendingDeath
}

// creation is an entry that an operation adds to a device's table.
type creation struct {
	object *object
	interval
	device value
	site   event.Site
}

const (
	maxPending = 96
	maxUses    = 96
)

func (x *machine) newOperation(s *state, name string, span ir.Span) *operation {
	op := &operation{id: x.symbol(operationRole, 0).Value, when: x.One, name: name, span: span, function: x.functionName(), start: s.fork()}
	for l := x.loop; l != nil && op.middle == nil; l = l.outer {
		if l.inMiddle {
			op.middle = l
		}
	}
	if x.deferred != nil {
		op.after, op.afterDetached = x.deferred.after, x.deferred.afterDetached
	}
	return op
}

func (op *operation) follow(earlier *operation) {
	op.afterDetached = op.afterDetached || earlier.detached || earlier.afterDetached
	for _, id := range with(earlier.after, earlier.id) {
		if !slices.Contains(op.after, id) {
			op.after = with(newest(op.after, 2*maxPending), id)
		}
	}
}

func (op *operation) follows(earlier *operation) bool {
	return op.afterDetached || slices.Contains(op.after, earlier.id)
}

func (op *operation) touches(o *object) bool {
	return slices.ContainsFunc(op.uses, func(u use) bool { return u.object == o })
}

func (op *operation) add(u use) {
	known := slices.ContainsFunc(op.uses, func(v use) bool {
		return v.object == u.object && v.device == u.device && v.patch == u.patch && v.write == u.write && v.structured == u.structured && !v.existence
	})
	if !known && len(op.uses) < maxUses && u.hazard != model.Harmless {
		op.uses = append(op.uses, u)
	}
}

// perform runs an operation's work, checks it against what is pending, and leaves it pending if asked.
func (x *machine) perform(s *state, op *operation, deferred bool, work func(*state) *state) *state {
	saved := x.scope
	x.deferred = op
	s = work(s)
	saved.serial = x.serial
	x.restore(saved)
	op.uses = filter(op.uses, func(u use) bool { return x.content(op.start, u.object) != nil && x.content(s, u.object) != nil })
	for i, u := range op.uses {
		op.uses[i].existence = u.existence || op.locks && u.device == nil
	}
	for _, earlier := range op.start.async.pending {
		switch current := s.async.find(earlier.id); {
		case current == nil || x.quiet:
		case !op.follows(earlier):
			if s.feasible(current.when) {
				x.checkRace(s, current, op)
			}
		case len(op.dependences) > 0 && earlier.parent == op.parent && !op.afterDetached && op.isNewLink(earlier.id) && s.feasible(current.when):
			x.checkCreations(s, current, op, nil)
		}
	}
	if deferred {
		s.async.pending = newest(with(s.async.pending, op), maxPending)
	} else if outer := x.deferred; outer != nil {
		outer.uses, outer.created = append(outer.uses, op.uses...), append(outer.created, op.created...)
		outer.locks = outer.locks || op.locks
	}
	return s
}

func (a *asyncState) find(id value) *operation {
	if i := slices.IndexFunc(a.pending, func(op *operation) bool { return op.id == id }); i >= 0 {
		return a.pending[i]
	}
	return nil
}

// sites lists where the pending operations were started.
func (a *asyncState) sites() (spans []ir.Span) {
	for _, op := range a.pending {
		spans = append(spans, op.span)
	}
	slices.SortFunc(spans, ir.Span.Compare)
	return slices.Compact(spans)
}

// complete ends the operations that match, and all that come before them.
func (s *state) complete(match func(*operation) bool) {
	done := filter(s.async.pending, match)
	if len(done) == 0 {
		return
	}
	s.async.pending = filter(s.async.pending, func(op *operation) bool {
		return !slices.ContainsFunc(done, func(waited *operation) bool { return waited == op || waited.detached || waited.follows(op) })
	})
}

func (j *joining) joinAsync() asyncState {
	a, b := j.a.async, j.b.async
	joined := asyncState{recorded: a.recorded, capturing: a.capturing}
	if len(b.recorded) > len(a.recorded) {
		joined.recorded = b.recorded
	}
	if len(b.capturing) > len(a.capturing) {
		joined.capturing = b.capturing
	}
	add := func(op *operation, onA, onB value) {
		conditional := *op
		// What is left of an operation that cannot be reported still orders others.
		if conditional.when = j.condition(onA, onB); conditional.when == j.Zero || len(op.uses) == 0 {
			conditional.when, conditional.uses, conditional.created = j.One, nil, nil
		}
		joined.pending = append(joined.pending, &conditional)
	}
	for _, op := range a.pending {
		switch other := b.find(op.id); {
		case other == op:
			joined.pending = append(joined.pending, op)
		case other != nil && slices.Equal(op.uses, other.uses) && op.queue == other.queue:
			add(op, op.when, other.when)
		default:
			add(op, op.when, j.Zero)
		}
	}
	for _, op := range b.pending {
		if a.find(op.id) == nil {
			add(op, j.Zero, op.when)
		}
	}
	joined.pending = newest(joined.pending, maxPending)
	return joined
}

func (op *operation) describe(u use) event.Operation {
	described := event.Operation{
		Name: op.name, API: "OpenMP", Span: op.span, Function: op.function, Buffer: u.span, BufferName: u.name,
		Writes: u.write, Hazard: u.hazard, Directive: op.directive, Wait: op.wait,
	}
	if op.api != nil {
		described.API = op.api.Title
	}
	return described
}

// pendingFault is a fault whose trace ends with the start of an operation.
func (x *machine) pendingFault(s *state, o *object, op *operation, u use, at ir.Span, name string) event.Fault {
	f := x.fault(s, o, at, name, s.facts.Decide(op.when) != sym.No)
	f.Trace = append(f.Trace, event.Step{Kind: event.Queued, Span: op.span, Name: u.name, Count: noCount})
	if op.missedBy.IsValid() {
		f.Trace = append(f.Trace, event.Step{Kind: event.WaitedForOther, Span: op.missedBy, Name: u.name, Count: noCount})
	}
	f.Trace = append(f.Trace, branchesSince(s.path, op.start.path)...)
	return f
}

// checkPending records an access in the operation that makes it, or else holds it against all
// that are pending.
func (x *machine) checkPending(s *state, a *access, print *footprint) {
	if a.possible || !s.feasible(print.when) {
		return
	}
	u := use{object: a.object, write: a.write, exclusive: a.exclusive, span: a.span, name: ir.Spell(a.addr)}
	switch {
	case a.object.host != nil:
		u.object, u.device = a.object.host, a.object.device
		if u.device == nil {
			u.device = s.defaultDevice
		}
	case a.unplaced:
		u.device = x.kernel.device
	}
	if op := x.deferred; op != nil {
		if u.hazard = op.pageable; u.device != nil || u.object.memory == model.DeviceMemory || x.isPinned(s, u.object) {
			u.hazard = op.hazard
		}
		for _, u.patch = range print.patches {
			op.add(u)
		}
		return
	}
	for _, op := range s.async.pending {
		i := slices.IndexFunc(op.uses, func(earlier use) bool {
			return slices.ContainsFunc(print.patches, func(p patch) bool { u.patch = p; return x.conflict(s, earlier, u) })
		})
		if i >= 0 && s.feasible(op.when) && x.journal.isNew(hostConflict, a.span, op.span, "") {
			found := event.HostConflict{Fault: x.pendingFault(s, u.object, op, op.uses[i], a.span, u.name), Operation: op.describe(op.uses[i]), Write: a.write}
			found.Function, found.Certain = a.function, found.Certain && !print.maybe
			x.journal.log.HostConflicts = append(x.journal.log.HostConflicts, found)
		}
	}
}

func (x *machine) isPinned(s *state, o *object) bool {
	c := x.content(s, o)
	return c != nil && c.pinned || o.memory == model.PinnedMemory || o.memory == model.ManagedMemory
}

func (x *machine) conflict(s *state, a, b use) bool {
	switch {
	case a.object != b.object || a.existence || b.existence || !a.write && !b.write:
		return false
	case a.structured && b.structured || a.exclusive && b.exclusive:
		return false
	case (a.device == nil) != (b.device == nil) || s.sameDevice(a.device, b.device) != sym.Yes:
		return false
	}
	return !a.is(sym.Havoc) && !b.is(sym.Havoc) && s.meets(a.patch, b.patch)
}

func (x *machine) checkRace(s *state, earlier, later *operation) {
	if !x.mayRace(earlier, later) {
		return
	}
	var raced []*object
	for _, u := range later.uses {
		i := slices.IndexFunc(earlier.uses, func(v use) bool { return x.conflict(s, v, u) })
		if i < 0 || slices.Contains(raced, u.object) {
			continue
		}
		raced = append(raced, u.object)
		if x.journal.isNew(race, later.span, earlier.span, u.name) {
			x.journal.log.Races = append(x.journal.log.Races, event.Race{
				Fault:   x.pendingFault(s, u.object, earlier, earlier.uses[i], u.span, u.name),
				Earlier: earlier.describe(earlier.uses[i]), Later: later.describe(u),
			})
		}
	}
	x.checkCreations(s, earlier, later, raced)
}

func (x *machine) checkCreations(s *state, earlier, later *operation, raced []*object) {
	for _, made := range later.created {
		for _, other := range earlier.created {
			if made.object == other.object && made.device == other.device && !slices.Contains(raced, made.object) && s.overlaps(made.interval, other.interval) {
				x.noteConcurrentMap(s, other, made)
			}
		}
	}
}

func (x *machine) noteConcurrentMap(s *state, earlier, later creation) {
	if x.journal.isNew(concurrentMap, later.site.Span(), earlier.site.Span(), later.site.Name) {
		x.journal.log.ConcurrentMaps = append(x.journal.log.ConcurrentMaps, event.ConcurrentMap{
			Fault: x.fault(s, later.object, later.site.Span(), "", true), Earlier: earlier.site, Later: later.site,
			InParallel: x.team != nil && later.site.Directive.Clause(ir.Nowait) != nil,
		})
	}
}
