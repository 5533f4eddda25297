package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file finds the results that a kernel leaves in scalars and that do not reach the host.

// loseWrite marks a scalar that a kernel changed only in its own copy.
func (c *construct) loseWrite(s *state, scalar scalarCopy, r *region) {
	var write *access
	scratch := false
	for i := range r.log {
		if a := &r.log[i]; a.object == scalar.copy && !a.possible {
			if scratch = !a.write; a.write {
				write = a
			}
		}
	}
	v := scalar.variable
	o, offset := c.resolve(s, v.address)
	if write == nil || o == nil || isCounter(write) {
		return
	}
	print := c.footprint(s, write, r.start)
	c.record(s, o, event.Privatized, v.site, noCount)
	c.update(s, o, func(held *content) {
		held.trail = held.trail.then(c.frame, event.DeviceWrote, write.span, v.site.Name, noCount)
		held.stains = with(s.wipe(held.stains, sized(offset, v.size), nil), stain{
			patch: patch{interval: sized(offset, v.size)}, defect: behindDevice, when: print.when, maybe: print.maybe, scratch: scratch,
			write: write.span, kernel: c.directive, cause: event.Firstprivate, site: v.site,
		})
	})
}

// isCounter reports whether a write is the step of its loop.
func isCounter(write *access) bool {
	return write.loop != nil && slices.Contains(write.loop.Counters, flow.VariableAt(write.addr))
}

// spareFlags leaves unwritten a scalar that is mapped "from" and that the kernel sets to a constant
// in one place, for some data only. A search that stores what it found may always succeed.
func (c *construct) spareFlags(s *state, r *region) {
	for _, sec := range c.sections {
		if !sec.from || sec.to || sec.hi != sec.lo.Plus(sec.element) {
			continue
		}
		m, p := c.find(s, sec.object, c.device, sec.interval)
		if p != present || m.count() != 1 {
			continue
		}
		uses := filter(r.log, func(a access) bool { return a.object == m.twin })
		if len(uses) != 1 || !uses[0].write || !uses[0].path.restsOnData(r.start) || !storesConstant(c.directive.Body, uses[0].span) {
			continue
		}
		spared := *m
		spared.stains = slices.Clone(m.stains)
		for i := range spared.stains {
			spared.stains[i].maybe = true
		}
		c.replace(s, sec.object, m, &spared)
		r.log = filter(r.log, func(a access) bool { return a.object != m.twin })
	}
}

func storesConstant(body *ir.Graph, at ir.Span) (constant bool) {
	body.Instrs(func(instr ir.Instr) {
		if store, ok := instr.(*ir.Store); ok && store.Span == at {
			_, constant = store.Value.(*ir.Const)
		}
	})
	return constant
}

// restsOnData reports whether a path took a branch that neither a counter nor a thread's number decides.
func (b *branch) restsOnData(since *branch) bool {
	isData := func(a *sym.Atom) bool {
		return a.Kind == sym.Symbol && (a.Lo == nil || a.Bool) && a.Flags&(sym.Varying|sym.Havoc|sym.Derived) == sym.Varying
	}
	for ; b.length() > since.length(); b = b.parent {
		if b.span.IsValid() && b.cond.Mentions(isData) {
			return true
		}
	}
	return false
}
