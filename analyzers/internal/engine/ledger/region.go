package ledger

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file proves that one data region, or one copy outside a loop, would do for many copies.

// stay is the life of a device's copy that one region of the host's began and ended.
type stay struct {
	stretch
	start *step
	// sent says that it began with an upload, and fetched that it ended with a download on every path.
	sent, fetched, written bool
}

// stayAt describes the stay that a step begins. It fails unless a region further out could hold the same bytes,
// with no other change than that of the copies at the two ends.
func (v visit) stayAt(start *step) (found stay, ok bool) {
	life, isClosed := v.deviceLife(start.index)
	found = stay{stretch: life, start: start, fetched: true}
	if !isClosed || !start.mapping.IsMovable || start.Interval != v.Interval {
		return found, false
	}
	steps := v.history.during(life)
	for i, s := range steps {
		switch {
		case s.act&(uploads|downloads) != 0 && (s.copy.Trigger != event.WithMapping || s.Interval != v.Interval || s.copy.Deferred):
			return found, false
		case s.act == unmapsPair:
			found.fetched = found.fetched && steps[i-1].act == downloads
		}
		found.sent, found.written = found.sent || s.act == uploads, found.written || s.act&deviceWrites != 0
	}
	// Each way out of the region ends it, so a later use is of a reference that has outlived it.
	next := v.history.during(stretch{life.to, v.end()}).first(mapsPair | unmapsPair | uploads | downloads)
	return found, next == nil || next.act == mapsPair
}

// keepsDeviceEqual reports whether the device's copy has the host's values when the stay ends.
func (s stay) keepsDeviceEqual() bool { return s.fetched || s.sent && !s.written }

// outOfLoop proves that the copies of a pair need not be made in each pass of a loop.
func (v visit) outOfLoop(l *loopRun) (why event.Needlessness, found proof, ok bool) {
	steps := v.history.during(l.stretch)
	found.loop = new(l.TransferLoop)
	if !v.isInSight() || v.copy.Deferred || steps.has(hostBegins|mapsOtherwise) || !steps.has(deviceUses) {
		return 0, found, false
	}
	switch {
	case v.copy.Trigger == event.WithMapping:
		why, found.region, ok = v.regionAround(l, steps)
	case v.copy.ToDevice:
		first := steps.first(deviceUses | uploads)
		why = event.ConstantInLoop
		ok = !steps.has(changes|downloads|mapsPair|unmapsPair) && first.act == uploads && keyOf(first.copy) == keyOf(v.copy) && v.isInEachPass(l, steps, uploads)
	default:
		why, found.loop.KeepsCopy = event.OnlyLastPassRead, v.endsEachPass(l, steps)
		ok = !steps.has(hostUses|uploads) && !l.Escapes && (found.loop.KeepsCopy || l.Trips != nil) && v.isInEachPass(l, steps, downloads)
	}
	return why, found, ok
}

// isInEachPass reports whether each pass of a loop does the wanted act, always on the visit's bytes, and
// under no test but those that leave loops. For a mapping two passes are enough, since arrays may take
// turns.
func (v visit) isInEachPass(l *loopRun, steps history, wanted act) bool {
	var seen []*pass
	for _, s := range steps {
		if s.act != wanted {
			continue
		}
		own, exits := v.passes[s.index], []ir.Span(nil)
		for ; own.loopRun != l; own = own.outer {
			exits = append(exits, own.Exits...)
		}
		isOwnText := wanted == mapsPair || keyOf(s.copy) == keyOf(v.copy)
		if s.Interval != v.Interval {
			return false
		} else if isOwnText && !isGuarded(s, own, append(exits, l.Exits...)) && !slices.Contains(seen, own) {
			seen = append(seen, own)
		}
	}
	return len(seen) > 1 && (wanted == mapsPair || !slices.ContainsFunc(l.whole, func(p *pass) bool { return !slices.Contains(seen, p) }))
}

// isGuarded reports whether a step depends on a test in its pass, other than some.
func isGuarded(s step, in *pass, harmless []ir.Span) bool {
	for b := range s.branch.Since(in.branch) {
		if !slices.Contains(harmless, b.Span) {
			return true
		}
	}
	return false
}

// endsEachPass reports whether the device's storage holds, when a loop ends, what the loop last fetched from it.
func (v visit) endsEachPass(l *loopRun, steps history) bool {
	isFetched := true
	for _, s := range steps {
		if s.act&(mapsPair|unmapsPair|deviceBegins) != 0 {
			return false
		} else if s.act == downloads && v.passes[s.index].loopRun == l && !isGuarded(s, v.passes[s.index], l.Exits[:min(1, len(l.Exits))]) {
			isFetched = true
		} else if s.act&deviceWrites != 0 {
			isFetched = false
		}
	}
	return isFetched
}

// regionAround returns the map type of a region around a loop that would leave every value as it is.
func (v visit) regionAround(l *loopRun, steps history) (why event.Needlessness, t ir.MapType, ok bool) {
	var stays []stay
	for i, s := range steps {
		if s.act == mapsPair {
			found, ok := v.stayAt(&steps[i])
			if device := s.mapping.DefaultDevice; !ok || device != nil && device != l.DefaultDevice {
				return 0, 0, false
			}
			stays = append(stays, found)
		} else if s.act&(uploads|downloads|unmapsPair) != 0 && (len(stays) == 0 || !stays[len(stays)-1].has(s.index)) {
			return 0, 0, false
		}
	}
	isSent := func(s stay) bool { return s.sent }
	switch {
	case !v.isInEachPass(l, steps, mapsPair) || slices.ContainsFunc(stays, func(s stay) bool { return !s.keepsDeviceEqual() }):
		return 0, 0, false
	case !steps.has(changes):
		return event.ConstantInLoop, ir.MapTo, !slices.ContainsFunc(stays, func(s stay) bool { return !isSent(s) })
	case steps.has(hostUses):
		return 0, 0, false
	}
	// What the first region does not send has no value there anyway, if that region is sure to run.
	first := stays[0].start
	runs := l.Trips != nil && l.Trips.IsConst() && v.passes[first.index].loopRun == l && !isGuarded(*first, v.passes[first.index], nil)
	isRead := v.history.during(reach(l.to, l.outer, v.hostLife())).has(hostReads | uploads)
	return event.RoundTripInLoop, mapType(stays[0].sent || !runs && (isRead || slices.ContainsFunc(stays, isSent)), isRead), true
}

func mapType(to, from bool) ir.MapType {
	switch {
	case to && from:
		return ir.MapToFrom
	case to:
		return ir.MapTo
	case from:
		return ir.MapFrom
	}
	return ir.MapAlloc
}

// sentAgain proves that an upload begins a region which could share its copy with the region just before.
func (v visit) sentAgain() (proof, bool) {
	before := v.history.during(stretch{0, v.index})
	start := before.last(mapsPair)
	if !v.copy.ToDevice || v.copy.Trigger != event.WithMapping || !v.isInSight() || start == nil {
		return proof{}, false
	}
	previous := before.during(stretch{0, start.index}).last(mapsPair)
	if previous == nil || previous.branch != start.branch || v.passes[previous.index] != v.passes[start.index] {
		return proof{}, false
	}
	first, ok := v.stayAt(previous)
	second, okToo := v.stayAt(start)
	both := v.history.during(stretch{first.from, second.to})
	isWritten := first.written || second.written
	if !ok || !okToo || !first.keepsDeviceEqual() || !second.keepsDeviceEqual() || !first.sent && !first.written ||
		both.has(hostWrites|hostBegins|mapsOtherwise) || isWritten && both.has(hostReads) {
		return proof{}, false
	}
	return proof{earlier: previous.mapping.Site.Span(), region: mapType(first.sent, isWritten)}, true
}
