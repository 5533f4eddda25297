package classes

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/classes/survey"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// order follows one class through the steps in source order, to see which copy is newer where.
type order struct {
	class *class
	// steps holds, for each activation that leads to a use of the class, the steps that do.
	steps map[*survey.Activation][]step
	runs  map[runKey]*run
	done  map[*survey.Activation]survey.Action
	// partial holds the directions in which no copy is of more than one element.
	partial survey.Action
}

// step is a use of the class, or else a call that leads to one.
type step struct {
	survey.Position
	use *survey.Use
}

type side uint8

const (
	neither side = iota
	host
	device
)

// state is what is known of the class between two steps.
type state struct {
	mapped bool
	newer  side
}

type runKey struct {
	activation *survey.Activation
	from       state
}

// run is what an activation makes of a state.
type run struct {
	end state
	// write made one side newer. It is nil if the activation started so.
	write *sighting
	// stale holds the first read by each side of its older copy.
	stale [device + 1]*staleRead
	// recomputes says that the host writes over its older copy.
	recomputes bool
}

type staleRead struct {
	read *sighting
	// write is nil if it came before the activation.
	write *sighting
}

// sighting is a use, at the place in the code that chose its storage.
type sighting struct {
	*survey.Use
	at       ir.Span
	name     string
	function *ir.Function
	kernel   *ir.Directive
	// settled says that no caller has a say in which storage it is.
	settled bool
	// calls leads from at to the use.
	calls []event.Step
}

func sight(u *survey.Use) *sighting {
	return &sighting{Use: u, at: *u.Span, name: ir.Spell(u.Addr), function: u.In.Function, kernel: u.Step().Kernel, settled: !u.In.IsGiven(u.Place)}
}

// seenFrom moves a sighting, which may be nil, out to a call that leads to it. What a kernel or a
// directive does stays where it is written.
func (s *sighting) seenFrom(call survey.Position) *sighting {
	if s == nil || s.kernel != nil || s.settled && s.In.Kernel == nil {
		return s
	}
	moved, step := *s, call.Step()
	if moved.kernel = step.Kernel; s.In.Kernel != nil || s.Site != nil {
		return &moved
	}
	moved.at, moved.function, moved.settled, moved.name = step.Call.Span, call.In.Function, !call.In.IsGiven(s.Place), ""
	for i, arg := range step.Callee.Args {
		if i < len(step.Call.Args) && slices.ContainsFunc(arg, s.Place.Extends) {
			moved.name = ir.Spell(step.Call.Args[i].Value)
		}
	}
	moved.calls = slices.Insert(slices.Clone(s.calls), 0, event.Cite(event.Called, step.Call.Span, step.Callee.Function.Callee.Name))
	return &moved
}

// sightAlone is for a use whose callers do not matter. It takes the first of each.
func sightAlone(u *survey.Use) *sighting {
	s := sight(u)
	for a, seen := u.In, 0; len(a.Callers) > 0 && seen < maxCalls; seen++ {
		s, a = s.seenFrom(a.Callers[0]), a.Callers[0].In
	}
	return s
}

// maxCalls ends a search through callers that recursion would make endless.
const maxCalls = 64

func (k *class) ordered() *order {
	if k.order != nil {
		return k.order
	}
	o := &order{class: k, steps: map[*survey.Activation][]step{}, runs: map[runKey]*run{}, done: map[*survey.Activation]survey.Action{}}
	var add func(step)
	add = func(s step) {
		isNew := o.steps[s.In] == nil
		if o.steps[s.In] = append(o.steps[s.In], s); isNew {
			for _, call := range s.In.Callers {
				add(step{Position: call})
			}
		}
	}
	for _, u := range k.uses {
		add(step{u.Position, u})
	}
	for _, steps := range o.steps {
		slices.SortStableFunc(steps, func(a, b step) int { return a.Index - b.Index })
	}
	for _, direction := range [...]survey.Action{survey.Send, survey.Fetch} {
		if len(k.find(direction, survey.IfCounted)) > 0 && len(k.find(direction, survey.IfCounted|survey.OneElement)) == 0 {
			o.partial |= direction
		}
	}
	k.order = o
	return o
}

// actions returns all that an activation does to the class, itself or through its callees.
func (o *order) actions(a *survey.Activation) survey.Action {
	all, known := o.done[a]
	if known || o.steps[a] == nil {
		return all
	}
	o.done[a] = 0
	for _, s := range o.steps[a] {
		if s.use != nil {
			all |= s.use.Action
		} else {
			all |= o.actions(s.Step().Callee)
		}
	}
	o.done[a] = all
	return all
}

func (o *order) run(a *survey.Activation, from state) *run {
	r := o.runs[runKey{a, from}]
	if r != nil {
		return r
	}
	// A recursive call leaves neither side newer.
	o.runs[runKey{a, from}] = &run{end: state{mapped: from.mapped}}
	r = &run{end: from}
	for _, s := range o.steps[a] {
		if s.use != nil {
			o.apply(r, s.use)
		} else {
			r.then(o.run(s.Step().Callee, r.end), s.Position)
		}
	}
	o.runs[runKey{a, from}] = r
	return r
}

// then adds what a callee does.
func (r *run) then(callee *run, call survey.Position) {
	for reader, found := range callee.stale {
		if found != nil && r.stale[reader] == nil {
			r.stale[reader] = &staleRead{found.read.seenFrom(call), cmp.Or(found.write.seenFrom(call), r.write)}
		}
	}
	if r.end, r.recomputes = callee.end, r.recomputes || callee.recomputes; callee.write != nil {
		r.write = callee.write.seenFrom(call)
	}
}

func (o *order) apply(r *run, u *survey.Use) {
	switch action := u.Action; {
	case action&(survey.Send|survey.Fetch) != 0:
		isStructured := u.Site.Directive.Body != nil
		counted := u.Has(survey.IfCounted) && (r.end.mapped && isStructured || o.class.isDeclaredOnDevice())
		if !counted && (action&o.partial == 0 || u.Has(survey.IfCounted)) {
			r.end.newer = neither
		}
	case action == survey.Enter:
		r.end.mapped = true
	case action == survey.Exit:
		r.end.mapped = o.class.isDeclaredOnDevice()
	case action&(survey.HostWrite|survey.DeviceWrite) != 0:
		r.applyWrite(u)
	case u.Has(survey.Uncertain):
	case action == survey.HostRead:
		o.applyRead(r, u, host, survey.Fetch)
	case action == survey.DeviceRead && r.end.mapped:
		o.applyRead(r, u, device, survey.Send)
	}
}

func (r *run) applyWrite(u *survey.Use) {
	writer := host
	if u.Action&survey.DeviceWrite != 0 {
		writer = device
	}
	switch {
	case !u.Has(survey.Uncertain|survey.Initial) && (writer == host || r.end.mapped):
		r.recomputes = r.recomputes || writer == host && r.end.newer == device
		r.end.newer, r.write = writer, sight(u)
	case r.end.newer != writer:
		r.end.newer = neither
	}
}

func (o *order) applyRead(r *run, u *survey.Use, reader side, copied survey.Action) {
	if r.end.newer != neither && r.end.newer != reader && r.stale[reader] == nil && (o.partial&copied == 0 || u.Has(survey.Many)) {
		r.stale[reader] = &staleRead{sight(u), r.write}
	}
}
