package ledger

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
)

// Recording is the entries of one call, for when the call is repeated and not executed.
type Recording struct {
	entries []entry
	start   *constraint.Branch
	// isCondensed says that the entries no longer tell the order.
	isCondensed bool
}

// Record begins a recording on a branch. The function that it returns ends it.
func (l *Ledger) Record(on *constraint.Branch) (finish func() *Recording) {
	start := len(l.entries)
	l.since = start
	return func() *Recording {
		l.since = len(l.entries)
		return &Recording{entries: l.entries[start:len(l.entries):len(l.entries)], start: on}
	}
}

// longestReplay keeps repeated calls of repeated calls from filling the ledger.
const longestReplay = 512

// Replay notes the entries of a recording again, for a call on some branch.
func (l *Ledger) Replay(r *Recording, on *constraint.Branch) {
	if len(r.entries) > longestReplay && !r.isCondensed {
		r.entries, r.isCondensed = condense(r.entries), true
	}
	moved := map[*constraint.Branch]*constraint.Branch{r.start: on}
	var move func(*constraint.Branch) *constraint.Branch
	move = func(b *constraint.Branch) *constraint.Branch {
		if _, known := moved[b]; !known && b == nil {
			moved[b] = on.Then(nil, r.start.Span, true)
		} else if !known {
			moved[b] = move(b.Parent).Then(b.Cond, b.Span, b.Taken)
		}
		return moved[b]
	}
	for _, e := range r.entries {
		if e.detail != nil && e.use&(loopStarts|unproved|usesOneMember) == 0 {
			e.detail = new(*e.detail)
			e.branch = move(e.branch)
		}
		l.add(e)
	}
	l.since = len(l.entries)
}

// condense returns one entry for each object and each transfer. What has a device's copy may be used in any way.
func condense(entries []entry) (short []entry) {
	index, seen := map[*memory.Object]int{}, map[key]bool{}
	note := func(o *memory.Object, use Use) {
		if _, listed := index[o]; !listed {
			index[o], short = len(short), append(short, entry{object: o})
		}
		short[index[o]].use |= use
	}
	hasUnseenCode := false
	for _, e := range entries {
		switch {
		case e.use == runsUnseenCode:
			hasUnseenCode = true
		case e.use == begins:
			note(e.object, Writes)
		case e.detail == nil:
			note(e.object, e.use)
		case e.use&(creates|removes|copies) != 0:
			note(e.Host, Reads|Writes|OnAnySide)
			note(e.Device, Reads|Writes)
		}
		if e.detail != nil && e.copy != nil && !seen[keyOf(e.copy)] {
			seen[keyOf(e.copy)], short = true, append(short, entry{use: unproved, detail: &detail{copy: e.copy}})
		}
	}
	if hasUnseenCode {
		short = append(short, entry{use: runsUnseenCode})
	}
	return short
}
