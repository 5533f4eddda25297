package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// hold is a reference that enter data took.
type hold struct {
	site  event.Site
	taken interval
	frame moment
	path  *branch
	// left is the return by which the function that took it went, or nil.
	left *ir.Return
}

// ledger gathers what all paths did with references, since one that a path keeps is judged by
// what the others do.
type ledger struct {
	released map[reference]event.Site
	// missed holds an exit data that looked for the object on another device than has it.
	missed map[*object]event.Site
	kept   []keptHold
}

type reference struct {
	taken  ir.Span
	object *object
}

type keptHold struct {
	event.KeptReference
	object *object
	// ifSkipped says that it is a fault only if the same function releases it on another path.
	ifSkipped bool
}

func newLedger() ledger {
	return ledger{released: map[reference]event.Site{}, missed: map[*object]event.Site{}}
}

// noteReturn marks the references that the returning function took and still holds.
func (x *machine) noteReturn(s *state, exit *ir.Return) {
	for _, o := range x.frame.entered {
		c := x.content(s, o)
		for i := 0; c != nil && i < len(c.mappings); i++ {
			marked := *c.mappings[i]
			marked.holds = slices.Clone(marked.holds)
			for j, h := range marked.holds {
				if h.frame == x.frame.id {
					marked.holds[j].left = exit
				}
			}
			x.replace(s, o, c.mappings[i], &marked)
		}
	}
}

func (x *machine) keptHold(s *state, o *object, h hold, at ir.Span) keptHold {
	kept := keptHold{object: o, KeptReference: event.KeptReference{Fault: x.fault(s, o, at, ir.Spell(h.site.Item.Base), true), Site: h.site}}
	kept.Function = h.site.Function
	kept.Trace = append(kept.Trace, branchesSince(s.path, h.path)...)
	if h.left == nil && x.frame != nil && x.frame.id == h.frame {
		h.left = x.frame.ending
	}
	if h.left != nil && !h.left.Last {
		kept.Return = h.left.Span
	}
	return kept
}

// noteKept notes the references on an object that can no longer be given back.
func (x *machine) noteKept(s *state, o *object, c *content, at ir.Span, why event.Kept) {
	if x.quiet || c.exists != nil && !s.feasible(c.exists) {
		return
	}
	for _, m := range c.mappings {
		for _, h := range m.holds {
			kept := x.keptHold(s, o, h, at)
			kept.Why = why
			if repeated, ok := repetition(s, c, m, h); ok {
				kept.Why = repeated
			}
			x.entry.references.kept = append(x.entry.references.kept, kept)
		}
	}
}

// repetition reports whether a directive holds the same storage more than once, and why.
func repetition(s *state, c *content, m *mapping, h hold) (why event.Kept, repeated bool) {
	times, why := 0, event.KeptEachPass
	for _, other := range c.mappings {
		for _, again := range other.holds {
			sameBytes := other == m && again.taken.lo == h.taken.lo || s.overlaps(again.taken, h.taken)
			if again.site == h.site && (sameBytes || s.sameDevice(other.device, m.device) == sym.No) {
				if times++; again.frame != h.frame {
					why = event.KeptEachCall
				}
			}
		}
	}
	return why, times > 1
}

// noteLeftToCaller notes the references that are a fault whatever a caller that is not in sight does.
func (x *machine) noteLeftToCaller(s *state, o *object, c *content, f *ir.Function) {
	if c.exists != nil && !s.feasible(c.exists) {
		return
	}
	for _, m := range c.mappings {
		for _, h := range m.holds {
			if h.left == nil {
				continue
			}
			kept := x.keptHold(s, o, h, h.left.Span)
			why, repeated := repetition(s, c, m, h)
			switch {
			case !h.left.Last:
				kept.ifSkipped = true
			case repeated && why == event.KeptEachPass:
				kept.Why, kept.ifSkipped = why, true
			case h.path == nil && o.Class == event.Static && encloses(f, o.Born) && !x.isPointedTo(s, o):
				// No other function can name a static local.
				kept.Why = event.KeptEachCall
			default:
				continue
			}
			x.entry.references.kept = append(x.entry.references.kept, kept)
		}
	}
}

// balanced drops the ends of a loop's pass that skip a release which other ends reach. Joined with
// those, they would blur the count, and the first pass has shown them already.
func (x *machine) balanced(before *state, ends []*state) []*state {
	if len(ends) < 2 {
		return ends
	}
	kept := filter(ends, func(end *state) bool {
		skips := false
		x.eachChange(before, end, func(o *object, old, now *content) {
			for _, h := range now.holds()[min(len(old.holds()), len(now.holds())):] {
				_, released := x.entry.references.released[reference{h.site.Span(), o}]
				skips = skips || released
			}
		})
		return !skips
	})
	if len(kept) == 0 {
		return ends
	}
	return kept
}

// holds lists the references on an object, whose content may be nil.
func (c *content) holds() (all []hold) {
	for i := 0; c != nil && i < len(c.mappings); i++ {
		all = append(all, c.mappings[i].holds...)
	}
	return all
}

func (x *machine) closeLedger() {
	book := x.entry.references
	for _, kept := range book.kept {
		release, released := book.released[reference{kept.Site.Span(), kept.object}]
		missed, wasMissed := book.missed[kept.object]
		switch {
		case kept.ifSkipped && (!released || release.Function != kept.Site.Function || release.Span().Compare(kept.Return) < 0):
			continue
		case (kept.Why == event.KeptEachPass || kept.Why == event.KeptEachCall) && (!released || !kept.Return.IsValid()):
		case released:
			kept.Why, kept.Release = event.KeptOnSomePaths, release
		case wasMissed:
			kept.Why, kept.Release = event.KeptOnOtherDevice, missed
		}
		if kept.Why != event.KeptOnSomePaths {
			kept.Return = ir.Span{}
		}
		if x.journal.isNew(keptReference, kept.Site.Span(), kept.Return, string(rune(kept.Why))) {
			x.journal.log.KeptReferences = append(x.journal.log.KeptReferences, kept.KeptReference)
		}
	}
}
