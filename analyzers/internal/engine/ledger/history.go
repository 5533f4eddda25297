package ledger

import (
	"slices"
	"sort"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
)

// indexedLedger is a closed ledger, with an index.
type indexedLedger struct {
	*Ledger
	// about lists the entries of each object, and under nil those that may be about any. unseen lists the calls out of sight.
	about  map[*memory.Object][]int
	unseen []int
	// passes holds the innermost pass around each entry that has a detail.
	passes    map[int]*pass
	histories map[Pair]history
	judged    map[judged]bool
	searched  int
}

// stretch is the entries from one up to, and not including, another.
type stretch struct{ from, to int }

func (s stretch) has(i int) bool { return s.from <= i && i < s.to }

// loopRun is a loop with its entries.
type loopRun struct {
	*Loop
	stretch
	outer *pass
	// whole lists the passes that go round.
	whole []*pass
}

// pass is one pass of a loop.
type pass struct {
	*loopRun
	start  int
	branch *constraint.Branch
}

func (l *Ledger) index() *indexedLedger {
	b := &indexedLedger{Ledger: l, about: map[*memory.Object][]int{}, passes: map[int]*pass{}, histories: map[Pair]history{}, judged: map[judged]bool{}}
	var current *pass
	for i, e := range l.entries {
		for current != nil && !current.has(i) {
			current = current.outer
		}
		switch {
		case e.use == loopStarts:
			current = &pass{loopRun: &loopRun{Loop: e.loop, stretch: stretch{i, i + int(e.length)}, outer: current}, start: i}
		case e.use == passStarts && current != nil:
			if current = (&pass{current.loopRun, i, e.branch}); e.goesRound {
				current.whole = append(current.whole, current)
			}
		case e.use == runsUnseenCode:
			b.unseen = append(b.unseen, i)
		case e.use == passStarts || e.use == unproved:
		default:
			b.about[e.object] = append(b.about[e.object], i)
			if e.detail != nil {
				b.passes[i] = current
			}
			if e.detail != nil && e.Device != e.Host {
				b.about[e.Device] = append(b.about[e.Device], i)
			}
		}
	}
	return b
}

// act is a set of things that an entry may do, as seen from one host's object and one piece of a device's storage.
type act uint16

const (
	hostReads act = 1 << iota
	hostWrites
	deviceReads
	deviceWrites
	// The next five are about just those two.
	uploads
	downloads
	mapsPair
	unmapsPair
	fillsDevice
	// mapsOtherwise makes or ends another copy of the host's object.
	mapsOtherwise
	hostBegins
	deviceBegins
	narrowsToMember

	hostUses   = hostReads | hostWrites
	deviceUses = deviceReads | deviceWrites
	changes    = hostWrites | deviceWrites | hostBegins | deviceBegins
)

// step is an entry in a history.
type step struct {
	index int
	act   act
	*detail
}

// history is all that may happen to a pair, in order.
type history []step

func (b *indexedLedger) historyOf(p Pair) history {
	objects := Pair{Host: p.Host, Device: p.Device, Shift: p.Shift}
	if known, ok := b.histories[objects]; ok {
		return known
	}
	indexes := slices.Concat(b.about[p.Host], b.about[p.Device], b.about[nil])
	if isExposed := func(o *memory.Object) bool { return o.Global != nil && !o.Global.Internal }; isExposed(p.Host) || isExposed(p.Device) {
		indexes = append(indexes, b.unseen...)
	}
	slices.Sort(indexes)
	var made history
	for _, i := range slices.Compact(indexes) {
		made = append(made, step{i, actOf(b.entries[i], p), b.entries[i].detail})
	}
	b.histories[objects] = made
	return made
}

func actOf(e entry, p Pair) act {
	when := func(holds bool, a act) act {
		if holds {
			return a
		}
		return 0
	}
	if e.detail == nil {
		onHost, onDevice := e.object != p.Device, e.object != p.Host || e.use&OnAnySide != 0
		reads, writes := e.use&(Reads|runsUnseenCode) != 0, e.use&(Writes|runsUnseenCode) != 0
		return when(onHost, when(reads, hostReads)|when(writes, hostWrites)|when(e.use == begins, hostBegins)) |
			when(onDevice, when(reads, deviceReads)|when(writes, deviceWrites)|when(e.use == begins, deviceBegins))
	}
	isHost, isDevice := e.Host == p.Host, e.Device == p.Device
	switch {
	case e.use == overwrites:
		return when(isDevice, fillsDevice)
	case e.use == usesOneMember:
		return when(isDevice, narrowsToMember)
	case e.use != copies:
		return when(isDevice && e.use == creates, mapsPair) | when(isDevice && e.use == removes, unmapsPair) | when(!isDevice, mapsOtherwise)
	case isHost && isDevice && e.Shift == p.Shift:
		return when(e.copy.ToDevice, uploads) | when(!e.copy.ToDevice, downloads)
	case e.copy.ToDevice:
		return when(isHost, hostReads) | when(isDevice, deviceWrites)
	}
	return when(isHost, hostWrites) | when(isDevice, deviceReads)
}

// during returns the part of a history that lies in a stretch.
func (h history) during(s stretch) history {
	find := func(i int) int { return sort.Search(len(h), func(n int) bool { return h[n].index >= i }) }
	return h[find(s.from):max(find(s.from), find(s.to))]
}

// first returns the first step that may do any of some acts, or nil.
func (h history) first(acts act) *step {
	for i := range h {
		if h[i].act&acts != 0 {
			return &h[i]
		}
	}
	return nil
}

// last returns the last step that may do any of some acts, or nil.
func (h history) last(acts act) *step {
	for i := len(h) - 1; i >= 0; i-- {
		if h[i].act&acts != 0 {
			return &h[i]
		}
	}
	return nil
}

func (h history) has(acts act) bool { return h.first(acts) != nil }

// covers reports whether one interval holds another, whatever the path.
func covers(outer, inner constraint.Interval) bool {
	return outer.Hi != nil && inner.Hi != nil && (outer == inner || (&constraint.Path{}).Covers(outer, inner))
}
