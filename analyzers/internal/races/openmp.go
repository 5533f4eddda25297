package races

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

func (x *execution) runOpenMP(p *path, d *ir.Directive) *path {
	switch {
	case d.Has(ir.Ordered):
		p.isOrdered = true
	case d.Has(ir.Barrier):
		x.barrier(p, d)
	}
	switch {
	case d.Body == nil:
		return p
	case d.Has(ir.Task) || d.Has(ir.Taskloop) || d.Has(ir.Target) && d != x.directive ||
		d.ClauseNamed("filter") != nil || d.ClauseNamed("induction") != nil:
		return x.skip(p, d)
	case d.Has(ir.Atomic):
		if scope := d.ClauseNamed("memscope"); scope != nil && scope.Argument == "cgroup" {
			return x.runAtomic(p, d, event.Threads)
		}
		return x.runAtomic(p, d, event.Teams)
	case d.Has(ir.Critical):
		return x.runCritical(p, d)
	case d.Has(ir.Masked) && !d.Has(ir.Parallel) && !x.isSerial:
		if p.chosenBy |= byThread; x.seats[event.Threads].member > 0 {
			return x.skip(p, d)
		}
	}
	defer x.restore(x.scope)
	isTeamsOwn := x.seats.isFree(event.Threads) && !d.Has(ir.Parallel) && endsInBarrier(d)
	x.isSerial = x.isSerial || d.Has(ir.Parallel) && x.seats[event.Threads].group != nil
	if p = x.runConstruct(p, x.describeOpenMP(p, d)); p != nil && isTeamsOwn {
		x.barrier(p, d)
	}
	return p
}

func endsInBarrier(d *ir.Directive) bool {
	if d.Has(ir.Loop) {
		return binding(d) != "thread"
	}
	return d.Has(ir.Barrier) || (d.Has(ir.For) || d.Has(ir.Single) || d.Has(ir.Sections) || d.Has(ir.Scope)) && d.Clause(ir.Nowait) == nil
}

func binding(d *ir.Directive) string {
	if bind := d.ClauseNamed("bind"); bind != nil {
		return bind.Argument
	}
	return ""
}

func (x *execution) runCritical(p *path, d *ir.Directive) *path {
	section := &held{Exclusion: event.Exclusion{Name: d.Label, Span: d.NameSpan}}
	p.holds = append(slices.Clip(p.holds), section)
	if p = x.runGraph(p, d.Body, nil); p != nil {
		p.holds = slices.DeleteFunc(slices.Clone(p.holds), func(h *held) bool { return h == section })
	}
	return p
}

// describeOpenMP takes a combined directive for its parts, nested.
func (x *execution) describeOpenMP(p *path, d *ir.Directive) *construct {
	c := &construct{Directive: d, onlyFirst: d.Has(ir.Masked)}
	at := x.seats
	c.private, c.firstprivate, c.reduces = at.innermost(), at.innermost(), event.Lanes
	start := func(l level, g *group) {
		clear(at[l:])
		c.starts[l], at[l].group, c.private, c.reduces = g, g, l, min(c.reduces, l)
	}
	share := func(l level) {
		if at.isFree(l) && (l == event.Teams || !x.isSerial) {
			c.shares = append(c.shares, l)
		}
	}
	if d.Has(ir.Teams) {
		start(event.Teams, x.newGroup(p, d, d.Clause(ir.NumTeams)))
		x.unlessDisabled(p, d, ir.Teams, c.starts[event.Teams])
	}
	if d.Has(ir.Distribute) {
		share(event.Teams)
	}
	if d.Has(ir.Parallel) && !x.isSerial {
		start(event.Threads, x.newThreads(p, d))
	}
	if d.Has(ir.For) || d.Has(ir.Single) || d.Has(ir.Sections) || d.Has(ir.Scope) {
		if c.reduces = min(c.reduces, event.Threads); !d.Has(ir.Scope) {
			share(event.Threads)
		}
	}
	if d.Has(ir.Section) && at[event.Threads].group != nil && !x.isSerial {
		c.shares = append(c.shares, event.Threads)
	}
	c.firstprivate = c.private
	if d.Has(ir.Loop) && binding(d) != "thread" && at.innermost() != event.WholeKernel && (binding(d) != "parallel" || at[event.Threads].group != nil) {
		if share(at.innermost()); len(c.shares) > 0 {
			c.reduces = min(c.reduces, c.shares[0])
		}
	}
	if d.Has(ir.Loop) || d.Has(ir.Simd) {
		lanes := x.newGroup(p, d, nil)
		lanes.isOptional, lanes.keepsScalarsApart, lanes.reach = true, true, x.count(p, d.Clause(ir.Safelen))
		if d.Clause(ir.Safelen) != nil && lanes.reach == 0 {
			lanes.size = x.One
		}
		x.unlessDisabled(p, d, ir.Simd, lanes)
		start(event.Lanes, lanes)
		share(event.Lanes)
	}
	if d.Has(ir.Distribute) || d.Has(ir.For) || d.Has(ir.Loop) || d.Has(ir.Simd) {
		c.loops = int(max(1, x.count(p, d.Clause(ir.Collapse))))
	}
	return c
}

// newThreads returns the group of a parallel region, which is taken to get as many threads as it may.
func (x *execution) newThreads(p *path, d *ir.Directive) *group {
	threads := x.newGroup(p, d, d.Clause(ir.NumThreads))
	x.unlessDisabled(p, d, ir.Parallel, threads)
	limit := x.directive.Clause(ir.ThreadLimit)
	if teams := x.seats[event.Teams].group; teams != nil {
		limit = cmp.Or(teams.directive.Clause(ir.ThreadLimit), limit)
	}
	defer x.restore(x.scope)
	x.frame = x.frame.outermost()
	if most := x.newGroup(p, d, limit).size; most == x.One || d.Clause(ir.NumThreads) == nil && threads.size != x.One {
		threads.size = most
	}
	return threads
}

// unlessDisabled leaves a group one member if an if clause on its construct is false.
func (x *execution) unlessDisabled(p *path, d *ir.Directive, leaf ir.Construct, g *group) {
	for _, clause := range d.Clauses {
		if clause.Kind == ir.If && (clause.Applies == leaf || clause.Applies == ir.OtherConstruct && leaf != ir.Teams) && x.evalQuietly(p, clause.Value).exact == x.Zero {
			g.size = x.One
		}
	}
}
