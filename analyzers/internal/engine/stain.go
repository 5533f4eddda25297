package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// stain marks bytes of one copy that are known not to hold the newest value. What has no stain is
// either right or unknown.
type stain struct {
	patch
	defect defect
	// when is the condition, over the paths that were joined, under which the stain is there.
	when value
	// maybe says that the write behind it depends on data.
	maybe bool
	// scratch says that the device has read its own write.
	scratch bool
	// inPlace says that the kernel that wrote it had read the object too.
	inPlace bool
	// consulted says that the host has gone on to use its old copy.
	consulted bool

	write  ir.Span
	kernel *ir.Directive
	cause  event.Cause
	site   event.Site
}

type defect uint8

const (
	// On a device.
	unwritten defect = iota
	behindHost
	// On the host, and on a device that got its copy from there.
	behindDevice
	// On the host, after a copy from a device that was behindHost or unwritten.
	overwrittenWithOld
	overwrittenWithNothing
)

const maxStains = 24

func (st stain) sameDefect(other stain) bool {
	return st.patch == other.patch && st.defect == other.defect
}

// wipe returns the stains without cut, of those for which applies, which may be nil, holds.
func (s *state) wipe(stains []stain, cut interval, applies func(stain) bool) []stain {
	// A stain that is empty on this path is disjoint from all, and may not be after a join.
	affected := func(st stain) bool {
		return (applies == nil || applies(st)) && (!s.disjoint(st.interval, cut) || s.covers(cut, st.interval))
	}
	if !slices.ContainsFunc(stains, affected) {
		return stains
	}
	var left []stain
	for _, st := range stains {
		if !affected(st) {
			left = append(left, st)
		} else if !st.sparse {
			for _, part := range s.remainder(st.interval, cut) {
				st.interval = part
				left = append(left, st)
			}
		}
	}
	return newest(left, maxStains)
}

// spread adds a stain for each patch of a write that lies in a mapping.
func (s *state) spread(stains []stain, st stain, print *footprint, within interval) []stain {
	st.maybe, st.when = print.maybe, print.when
	if st.when.Is(sym.Havoc) {
		return stains
	}
	// An older stain of the same kind gives way only where the new one is sure to cover it.
	if whole := print.patches[0]; !whole.sparse && st.when.IsConst() && !s.disjoint(whole.interval, within) {
		covered := s.clip(whole.interval, within)
		stains = s.wipe(stains, covered, func(old stain) bool { return old.defect == st.defect && s.covers(covered, old.interval) })
	}
	for _, p := range print.patches {
		if !s.disjoint(p.interval, within) {
			st.patch = patch{s.clip(p.interval, within), p.sparse, p.lattice}
			stains = with(filter(stains, func(old stain) bool { return !old.sameDefect(st) }), st)
		}
	}
	return newest(stains, maxStains)
}

func (x *machine) applyWrite(s *state, a *access, print *footprint) {
	host := a.object.hostSide()
	onDevice, evident := host != a.object, !a.possible && !a.unplaced
	x.update(s, host, func(c *content) {
		// A host that computes from its own old copy keeps the two apart on purpose, or has been told.
		evident = evident && (onDevice || !slices.ContainsFunc(c.stains, func(st stain) bool { return st.consulted }))
		if !onDevice {
			c.stains = s.wipe(c.stains, print.reach, nil)
		}
		c.mappings = slices.Clone(c.mappings)
		for i, old := range c.mappings {
			m := *old
			switch {
			case onDevice && m.twin == a.object:
				m.stains = s.wipe(m.stains, print.reach, nil)
				if evident && !m.associated {
					c.stains = s.spread(c.stains, stain{defect: behindDevice, inPlace: a.updates, write: a.span, kernel: x.kernelDirective()}, print, m.interval)
				}
			case a.unplaced:
				m.stains = s.wipe(m.stains, print.reach, nil)
			case !onDevice && evident:
				m.stains = s.spread(m.stains, stain{defect: behindHost, write: a.span}, print, m.interval)
			}
			c.mappings[i] = &m
		}
		if evident && len(c.mappings) > 0 {
			kind := event.HostWrote
			if onDevice {
				kind = event.DeviceWrote
			}
			c.trail = c.trail.then(x.frame, kind, a.span, ir.Spell(a.addr), noCount)
		}
	})
}

func (x *machine) kernelDirective() *ir.Directive {
	if x.kernel == nil {
		return nil
	}
	return x.kernel.directive
}

// checkRead logs a read of stained bytes. earlierWrites gives what may have been written first.
func (x *machine) checkRead(s *state, a *access, print *footprint, earlierWrites func(func(interval))) {
	check := func(host *object, stains []stain, whole interval) {
		if _, found := x.firstHit(s, a, print, stains, whole); !found {
			return
		}
		earlierWrites(func(written interval) { stains = s.wipe(stains, written, nil) })
		if st, found := x.firstHit(s, a, print, stains, whole); found {
			x.noteBadRead(s, host, a, print, st, stains)
		}
	}
	host := a.object.host
	if host == nil {
		c := x.content(s, a.object)
		check(a.object, c.stains, sized(x.Zero, c.size))
		x.restain(s, a.object, print.reach, func(st *stain) { st.consulted = st.defect == behindDevice })
		return
	}
	for _, m := range x.entriesOf(s, a.object) {
		check(host, m.stains, m.interval)
	}
	x.restain(s, host, print.reach, func(st *stain) { st.scratch = st.defect == behindDevice })
}

// restain changes the host's stains that may lie in an interval.
func (x *machine) restain(s *state, o *object, at interval, change func(*stain)) {
	if c := x.content(s, o); c == nil || len(c.stains) == 0 {
		return
	}
	x.update(s, o, func(c *content) {
		c.stains = slices.Clone(c.stains)
		for i := range c.stains {
			if !s.disjoint(c.stains[i].interval, at) {
				change(&c.stains[i])
			}
		}
	})
}

// firstHit returns the gravest stain that a read is sure to meet. whole is all that it can reach.
func (x *machine) firstHit(s *state, a *access, print *footprint, stains []stain, whole interval) (hit stain, found bool) {
	for _, st := range stains {
		if found && (!hit.scratch || st.scratch) || !s.feasible(sym.And(st.when, print.when)) {
			continue
		}
		if st.defect == behindDevice && a.object.host != nil && (st.kernel == x.kernelDirective() || a.updates && st.inPlace) {
			// Kernels that work in place, and are timed one by one, each get the first input.
			continue
		}
		meets := func(p patch) bool {
			if s.isEmptyWhen(p.interval, st.when) || s.isEmptyWhen(st.interval, st.when) {
				return false
			}
			if a.padded && (st.defect == unwritten || st.defect == overwrittenWithNothing) {
				p = patch{interval: p.interval, sparse: true}
			}
			if whole.hi != nil && !st.sparse && s.covers(st.interval, whole) {
				return !s.disjoint(p.interval, whole)
			}
			return s.meets(p, st.patch)
		}
		if a.padded && meets(print.patches[0]) || !a.padded && slices.ContainsFunc(print.patches, meets) {
			hit, found = st, true
		}
	}
	return hit, found
}

func (x *machine) noteBadRead(s *state, host *object, a *access, print *footprint, st stain, all []stain) {
	certain := !st.maybe && !print.maybe && s.facts.Decide(sym.And(st.when, print.when)) == sym.Yes
	log := &x.journal.log
	if st.defect >= overwrittenWithOld {
		if x.journal.isNew(lostWrite, a.span, st.site.Span(), "") {
			lost := event.LostWrite{
				Fault: x.accessFault(s, host, a, certain), Site: st.site, Write: st.write, Uninitialized: st.defect == overwrittenWithNothing,
				Kernel: x.kernelDirective(),
			}
			if !lost.Write.IsValid() && !slices.ContainsFunc(lost.Trace, func(step event.Step) bool { return step.Kind == event.HostWrote }) {
				lost.Write = x.withEarlyWrite(s, host, &lost.Fault)
			}
			log.LostWrites = append(log.LostWrites, lost)
		}
		return
	}
	kind := badRead
	st.scratch = st.scratch || a.recomputes && st.defect == behindDevice && a.function != st.site.Function && st.cause != event.StillReferenced
	if st.scratch = st.scratch && (host.isForeign() || x.content(s, host).isWritten()); st.scratch {
		kind = scratchRead
	}
	if !x.journal.isNew(kind, a.span, st.site.Span(), "") {
		return
	}
	read := event.BadRead{Fault: x.accessFault(s, host, a, certain), Write: st.write, Cause: st.cause, Site: st.site, Kernel: x.kernelDirective()}
	switch st.defect {
	case unwritten:
		read.Kind = event.DeviceUninitialized
		if i := slices.IndexFunc(all, func(other stain) bool { return other.defect == behindHost }); i >= 0 {
			read.Write = all[i].write
		} else {
			read.Write = x.withEarlyWrite(s, host, &read.Fault)
		}
	case behindHost:
		read.Kind = event.DeviceStale
	default:
		if read.Kind, read.Scratch = event.DeviceStale, st.scratch; a.object == host || st.cause != event.Overwritten {
			read.Kind, read.Kernel = event.HostStale, st.kernel
		}
	}
	if read.Scratch {
		x.entry.scratchReads[len(log.BadReads)] = readSite{a.frame, a.span}
	} else if a.copiedTo != nil && st.defect == behindDevice && st.inPlace && st.cause != event.StillReferenced {
		x.entry.oldCopies[a.copiedTo] = oldCopy{len(log.BadReads), readSite{a.frame, a.span}}
	}
	log.BadReads = append(log.BadReads, read)
}

// readSite is a read in one activation of its function.
type readSite struct {
	frame moment
	span  ir.Span
}

// oldCopy is a logged read by which the host copied its old values of what a kernel updated in place.
type oldCopy struct {
	index int
	site  readSite
}

// excuseOldCopy is for a host that updates such a copy in place too, as a reference run does.
func (x *machine) excuseOldCopy(o *object) {
	if copied, ok := x.entry.oldCopies[o]; ok {
		x.journal.log.BadReads[copied.index].Scratch = true
		x.entry.scratchReads[copied.index] = copied.site
	}
}

// reviewScratchReads withdraws the excuse that the host wants its old copy from a read that on
// another path gets a device's result, as when two buffers take turns and one is copied back.
func (x *machine) reviewScratchReads() {
	for i, site := range x.entry.scratchReads {
		if x.entry.resultReads[site] {
			x.journal.log.BadReads[i].Scratch = false
		}
	}
}

// noteHandedBack logs a caller's storage that a function returns with the host's own write undone.
func (x *machine) noteHandedBack(s *state, o *object, c *content, f *ir.Function) {
	for _, st := range c.stains {
		if o.isForeign() && st.defect == overwrittenWithOld && s.feasible(st.when) && x.journal.isNew(lostWrite, ir.Span{}, st.site.Span(), "") {
			fault := x.fault(s, o, st.site.Span(), "", false)
			fault.Function = f.Callee.Name
			x.journal.log.LostWrites = append(x.journal.log.LostWrites, event.LostWrite{Fault: fault, Site: st.site, Write: st.write})
		}
	}
}

// wipeAll forgets which copies of o are up to date.
func (x *machine) wipeAll(s *state, o *object) {
	c := x.content(s, o)
	if c == nil || len(c.stains)+len(c.mappings) == 0 {
		return
	}
	x.update(s, o, func(c *content) { c.stains = nil })
	for _, m := range c.mappings {
		clean := *m
		clean.stains = nil
		x.replace(s, o, m, &clean)
		x.forget(s, m.twin, interval{}, false, 0)
	}
}
