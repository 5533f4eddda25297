package races

import (
	"omplint/internal/event"
	"omplint/internal/ir"
)

func (x *execution) runOpenACC(p *path, d *ir.Directive) *path {
	switch {
	case d.Body == nil:
		return p
	case d.Has(ir.Atomic):
		return x.runAtomic(p, d, event.Teams)
	case d.Has(ir.Serial) || d.Has(ir.Target) && d != x.directive:
		return x.skip(p, d)
	}
	return x.runConstruct(p, x.describeOpenACC(p, d))
}

// isIndependent reports whether a loop directive says that its iterations may run at once.
func (x *execution) isIndependent(d *ir.Directive) bool {
	if x.directive.Has(ir.Kernels) {
		return d.ClauseNamed("independent") != nil
	}
	return d.Has(ir.Loop) && d.ClauseNamed("seq") == nil && d.ClauseNamed("auto") == nil
}

func namesLevel(d *ir.Directive) bool {
	return d.ClauseNamed("gang") != nil || d.ClauseNamed("worker") != nil || d.ClauseNamed("vector") != nil
}

// isForGangs reports whether a loop that no other shares out goes to the gangs. With no level named it does, unless
// a loop inside it asks for them.
func (x *execution) isForGangs(d *ir.Directive) bool {
	asks := func(d *ir.Directive) bool { return d.ClauseNamed("gang") != nil }
	return x.isIndependent(d) && (asks(d) || !namesLevel(d) && !x.hasDirective(d.Body, asks))
}

func (x *execution) describeOpenACC(p *path, d *ir.Directive) *construct {
	at := x.seats
	c := &construct{Directive: d, private: at.innermost(), firstprivate: at.innermost(), reduces: event.Lanes}
	start := func(l level, size ir.ClauseKind) *group {
		defer x.restore(x.scope)
		x.frame = x.frame.outermost()
		g := x.newGroup(p, d, x.directive.Clause(size))
		c.starts[l], c.private, c.reduces = g, l, min(c.reduces, l)
		return g
	}
	if d.Has(ir.Gangs) {
		// Compilers start one gang if there is no loop for more.
		gangs := start(event.Teams, ir.NumTeams)
		if d.Clause(ir.NumTeams) == nil && !x.isForGangs(d) && (d.Has(ir.Loop) && x.isIndependent(d) || !x.hasDirective(d.Body, x.isForGangs)) {
			gangs.size = x.One
		}
		at[event.Teams].group, c.firstprivate = gangs, event.Teams
	}
	if d.Has(ir.Loop) {
		c.loops = int(max(1, x.count(p, d.Clause(ir.Collapse))))
	}
	if !x.isIndependent(d) {
		return c
	}
	share := func(l level) { c.shares, c.reduces = append(c.shares, l), min(c.reduces, l) }
	if x.isForGangs(d) && at.innermost() <= event.Teams && at[event.Teams].work == nil {
		// Each nest of a kernels construct is a kernel of its own.
		if at[event.Teams].group == nil {
			start(event.Teams, ir.NumTeams).keepsScalarsApart = true
		}
		share(event.Teams)
	}
	isInnermost := !x.hasDirective(d.Body, x.isIndependent)
	if named := d.ClauseNamed("worker") != nil; at.innermost() < event.Threads && (named || !namesLevel(d) && len(c.shares) == 0 && !isInnermost) {
		x.chooseFreely(start(event.Threads, ir.NumWorkers), named)
		share(event.Threads)
	}
	if named := d.ClauseNamed("vector") != nil; named || !namesLevel(d) && isInnermost {
		x.chooseFreely(start(event.Lanes, ir.VectorLength), named)
		share(event.Lanes)
	}
	return c
}

// chooseFreely says how much the compiler decides of a loop's workers or lanes, which a clause may have named.
func (x *execution) chooseFreely(g *group, named bool) {
	g.isOptional, g.keepsScalarsApart = !named, !named || x.directive.Has(ir.Kernels)
}
