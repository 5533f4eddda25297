package ledger

import (
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file proves things of one execution of a copy.

// visit is such an execution, in the history of its pair.
type visit struct {
	*indexedLedger
	step
	history history
}

// proof is the details that go with a reason why a copy is needless.
type proof struct {
	loop    *event.TransferLoop
	earlier ir.Span
	region  ir.MapType
	member  event.UsedMember
	isLocal bool
}

func (v visit) end() int { return len(v.entries) }

// isInSight reports whether the ledger has all that may happen to the pair.
func (v visit) isInSight() bool {
	return v.copy.IsKnown && !v.Host.OutOfSight && !v.Device.OutOfSight && !v.lost[v.Host] && !v.lost[v.Device]
}

// reach returns the entries that may run after the index from, within a stretch: all later ones, and all of
// each loop around it. in is the innermost pass around from, or nil.
func reach(from int, in *pass, within stretch) stretch {
	for p := in; p != nil && p.from >= within.from; p = p.outer {
		from = p.from
	}
	return stretch{from, within.to}
}

// later returns what may happen after the copy, within a stretch that holds it.
func (v visit) later(within stretch) history {
	return v.history.during(reach(v.index+1, v.passes[v.index], within))
}

// deviceLife returns the life of the device's storage that a step lies in. isClosed says that one region began and ended it.
func (v visit) deviceLife(i int) (life stretch, isClosed bool) {
	life = stretch{0, v.end()}
	start := v.history.during(stretch{0, i + 1}).last(mapsPair | deviceBegins)
	switch {
	case start == nil:
		return life, false
	case start.act == deviceBegins:
		return stretch{start.index, life.to}, false
	}
	rest := v.history.during(stretch{start.index + 1, life.to})
	for _, s := range rest {
		if s.act == mapsPair {
			break
		} else if s.act == unmapsPair && s.mapping.Site.Directive != start.mapping.Site.Directive {
			return stretch{0, v.end()}, false
		} else if s.act == unmapsPair {
			life, isClosed = stretch{start.index, s.index + 1}, true
		}
	}
	if !life.has(i) {
		// That region lies on another path.
		return stretch{0, v.end()}, false
	}
	return life, isClosed
}

// hostLife returns the life of the host's object that the copy lies in. A variable has a new one each time that it is declared.
func (v visit) hostLife() stretch {
	life := stretch{0, v.end()}
	if birth := v.history.during(stretch{0, v.index}).last(hostBegins); birth != nil {
		life.from = birth.index
	}
	if birth := v.history.during(stretch{v.index, life.to}).first(hostBegins); birth != nil && v.Host.IsAutomatic() {
		life.to = birth.index
	}
	return life
}

// neverUsed proves that nothing reads what an upload has sent.
func (v visit) neverUsed() (proof, bool) {
	life, _ := v.deviceLife(v.index)
	return proof{}, v.copy.ToDevice && v.isInSight() && !v.later(life).has(deviceReads|downloads)
}

// neverRead proves that nothing reads what a download has fetched.
func (v visit) neverRead() (proof, bool) {
	return proof{}, !v.copy.ToDevice && v.isInSight() && !v.later(v.hostLife()).has(hostReads|uploads)
}

// writtenOver proves that a kernel writes all of an upload before anything reads it.
func (v visit) writtenOver() (proof, bool) {
	next := v.history.during(stretch{v.index + 1, v.end()}).first(deviceReads | downloads | fillsDevice | unmapsPair | mapsPair)
	return proof{}, v.copy.ToDevice && v.isInSight() && next != nil && next.act == fillsDevice && covers(next.Interval, v.Shifted(v.Shift)) &&
		next.branch == v.branch && v.alwaysRunsAfter(next.index)
}

// alwaysRunsAfter reports whether each loop around a later entry, but not around the copy, has a pass.
func (v visit) alwaysRunsAfter(i int) bool {
	for p := v.passes[i]; p != nil && p.start > v.index; p = p.outer {
		if p.has(v.index) || p.Trips == nil || !p.Trips.IsConst() {
			return false
		}
	}
	return true
}

// unchanged proves that an earlier copy has left both sides with the same values, on every path to this one.
func (v visit) unchanged() (proof, bool) {
	if v.copy.ToDevice && v.copy.Trigger == event.WithMapping {
		return proof{}, false
	}
	before := v.history.during(stretch{0, v.index})
	for i := len(before) - 1; i >= 0 && before[i].act&(changes|mapsPair) == 0; i-- {
		earlier := before[i]
		if earlier.act&(uploads|downloads) == 0 || !covers(earlier.Interval, v.Interval) || !v.alwaysRunsBefore(earlier) ||
			!v.copy.ToDevice && !earlier.copy.ToDevice && earlier.copy.Site.Directive == v.copy.Site.Directive && v.copy.Site.Directive != nil {
			continue
		}
		for p := v.passes[v.index]; p != nil && p.start > earlier.index; p = p.outer {
			if v.history.during(p.stretch).has(changes | mapsPair) {
				return proof{}, false
			}
		}
		found := proof{earlier: earlier.copy.At, isLocal: v.isWithinOneKernel(earlier)}
		return found, v.isInSight() || found.isLocal
	}
	return proof{}, false
}

func (v visit) alwaysRunsBefore(earlier step) bool {
	for p := v.passes[earlier.index]; p != nil; p = p.outer {
		if !p.has(v.index) {
			return false
		}
	}
	return v.branch.SharedWith(earlier.branch) == earlier.branch
}

// isWithinOneKernel reports whether the copy ends the kernel that an upload began, and that kernel writes nothing
// else that the storage might be for some caller, unless it brings that back by itself.
func (v visit) isWithinOneKernel(upload step) bool {
	kernel := v.copy.Site.Directive
	if kernel == nil || !v.copy.OfKernel || upload.copy.Site.Directive != kernel || !upload.copy.ToDevice {
		return false
	}
	for _, e := range v.entries[upload.index:v.index] {
		isWrite := e.detail == nil && e.use&(Writes|runsUnseenCode) != 0
		if isWrite && (e.object == nil || v.Host.HasUnknownOrigin() && e.object.Host().IsLasting() && !v.isFetchedBy(kernel, e)) {
			return false
		}
	}
	return true
}

func (v visit) isFetchedBy(kernel *ir.Directive, write entry) bool {
	for _, i := range v.about[write.object] {
		if e := v.entries[i]; e.use == copies && !e.copy.ToDevice && e.copy.Site.Directive == kernel && e.Device == write.object {
			return true
		}
	}
	return false
}

// forOneMember proves that the kernel which has mapped a struct uses one member of it.
func (v visit) forOneMember() (proof, bool) {
	if life, isClosed := v.deviceLife(v.index); isClosed && v.isInSight() && v.copy.OfKernel {
		if found := v.history.during(life).first(narrowsToMember); found != nil {
			return proof{member: found.member}, true
		}
	}
	return proof{}, false
}
