package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// references gathers what all paths of an entry did with dynamic references, since one that a path
// keeps is judged by what the others do.
type references struct {
	*machine.Machine
	// takenBy lists the objects on which an activation took one.
	takenBy map[*point.Frame][]*memory.Object
	// released holds, for the site that took one, a site that gave it back.
	released map[use]event.Site
	// missed holds a site that looked for the object on another device than has it.
	missed map[*memory.Object]event.Site
	kept   []keptReference
	// unreleased holds the deaths of what began mapped. Each is a fault only if no path releases it,
	// since a flag may say whether the mapping is there.
	unreleased []seededDeath
	// dropped lists the blocks that have lost a pointer in the model that is running.
	dropped []*memory.Object
	// freesBlocks says that some path has freed a block, and firstLeak is the index in the log of the entry's first.
	freesBlocks bool
	firstLeak   int
}

type seededDeath struct {
	event.MappedDeath
	object *memory.Object
}

type keptReference struct {
	event.KeptReference
	object *memory.Object
	// ifSkipped says that it is a fault only if the same function releases it on another path.
	ifSkipped bool
}

func newReferences(m *machine.Machine) references {
	return references{
		Machine: m, takenBy: map[*point.Frame][]*memory.Object{}, released: map[use]event.Site{}, missed: map[*memory.Object]event.Site{},
		firstLeak: len(m.Journal.Log.DeviceLeaks),
	}
}

func (x *references) noteTaken(o *memory.Object) {
	if !slices.Contains(x.takenBy[x.Frame], o) {
		x.takenBy[x.Frame] = append(x.takenBy[x.Frame], o)
	}
}

// NoteReturn marks the references that the returning function took and still holds.
func (x *Set) NoteReturn(s *machine.State, exit *ir.Return) {
	tables := s.Devices()
	for _, o := range x.references.takenBy[x.Frame] {
		for _, m := range tables.Usage(o).Mappings {
			tables.Change(m, func(m *device.Mapping) {
				m.References = plist.Changed(m.References, func(r *device.Reference) {
					if r.Context == x.Frame.Context {
						r.Left = exit
					}
				})
			})
		}
	}
}

// NoteProgramEnd notes the references that are held when the program ends, at a span.
func (x *Set) NoteProgramEnd(s *machine.State, at ir.Span) {
	s.EachObject(func(o *memory.Object, c *memory.Content) {
		// An unknown pointer may have been released under another name.
		if !o.HasUnknownOrigin() {
			x.references.noteKept(s, o, c, at, event.KeptToEnd)
		}
	})
}

// NoteEntryEnd notes what is a fault when f returns, whatever its unknown caller does.
func (x *Set) NoteEntryEnd(s *machine.State, f *ir.Function) {
	s.EachObject(func(o *memory.Object, c *memory.Content) {
		x.references.noteLeftToCaller(s, o, c, f)
		x.Accesses.CheckHandedBack(s, o, f)
		x.Accesses.CheckSent(s, o)
		x.Accesses.MayRead(o)
	})
}

// SkipsRelease reports whether a path has taken a reference, since an earlier state, that another
// path has given back.
func (x *Set) SkipsRelease(before, after *machine.State) (skips bool) {
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, old, now *memory.Content) {
		had, has := device.UsageOf(old).References(), device.UsageOf(now).References()
		for _, r := range has[min(len(had), len(has)):] {
			_, released := x.references.released[use{r.Site.Span(), o}]
			skips = skips || released
		}
	})
	return skips
}

func (x *references) describe(s *machine.State, o *memory.Object, r device.Reference, at ir.Span) keptReference {
	kept := keptReference{object: o, KeptReference: event.KeptReference{Fault: x.Fault(s, o, at, r.Site.Variable(), true), Site: r.Site}}
	kept.Function = r.Site.Function
	kept.Trace = trace.WithBranches(kept.Trace, s.Branch, r.Branch)
	if r.Left == nil && x.Frame != nil && x.Frame.Context == r.Context {
		r.Left = x.Frame.Ending
	}
	if r.Left != nil && !r.Left.Last {
		kept.Return = r.Left.Span
	}
	return kept
}

// noteKept notes the references on an object that can no longer be given back.
func (x *references) noteKept(s *machine.State, o *memory.Object, c *memory.Content, at ir.Span, why event.Kept) {
	u := device.UsageOf(c)
	if x.Quiet || !u.IsInUse() || !mayExist(s, c) || s.Plausibility(o) == sym.No {
		return
	}
	for _, m := range u.Mappings {
		for _, r := range m.References {
			if m.Uncounted || m.Seeded && r.Site == m.Site || !x.IsToBlame(r.Site) {
				continue
			}
			kept := x.describe(s, o, r, at)
			kept.Why = why
			if repeated, ok := repetition(s, u, m, r); ok {
				kept.Why = repeated
			}
			x.kept = append(x.kept, kept)
		}
	}
}

// repetition reports whether a site holds the same storage more than once, and why.
func repetition(s *machine.State, u *device.Usage, m *device.Mapping, r device.Reference) (why event.Kept, repeated bool) {
	times, why := 0, event.KeptEachPass
	for _, other := range u.Mappings {
		for _, again := range other.References {
			sameBytes := other == m && again.Taken.Lo == r.Taken.Lo || s.Overlaps(again.Taken, r.Taken)
			if again.Site.Span() == r.Site.Span() && again.Site.Name == r.Site.Name && (sameBytes || s.Equal(other.Device, m.Device) == sym.No) {
				if times++; again.Context != r.Context {
					why = event.KeptEachCall
				}
			}
		}
	}
	return why, times > 1
}

func (x *references) noteLeftToCaller(s *machine.State, o *memory.Object, c *memory.Content, f *ir.Function) {
	u := device.UsageOf(c)
	if !u.IsInUse() || !mayExist(s, c) || s.Plausibility(o) == sym.No {
		return
	}
	for _, m := range u.Mappings {
		for _, r := range m.References {
			if r.Left == nil {
				continue
			}
			kept := x.describe(s, o, r, r.Left.Span)
			why, repeated := repetition(s, u, m, r)
			switch {
			case !r.Left.Last:
				kept.ifSkipped = true
			case repeated && why == event.KeptEachPass:
				kept.Why, kept.ifSkipped = why, true
			case r.Branch == nil && o.Class == event.Static && trace.Encloses(f, o.Born) && !isPointedTo(s, o):
				// No other function can name a static local.
				kept.Why = event.KeptEachCall
			default:
				continue
			}
			x.kept = append(x.kept, kept)
		}
	}
}

func (x *references) close() {
	for i := x.firstLeak; i < len(x.Journal.Log.DeviceLeaks); i++ {
		x.Journal.Log.DeviceLeaks[i].OthersFreed = x.freesBlocks
	}
	for _, death := range x.unreleased {
		if _, released := x.released[use{death.Site.Span(), death.object}]; !released {
			x.Journal.Log.MappedDeaths = append(x.Journal.Log.MappedDeaths, death.MappedDeath)
		}
	}
	for _, kept := range x.kept {
		release, released := x.released[use{kept.Site.Span(), kept.object}]
		missed, wasMissed := x.missed[kept.object]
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
		if x.Journal.IsNew(journal.Key{Kind: journal.KeptReference, At: kept.Site.Span(), Other: kept.Return, Call: kept.Site.CallSpan(), Variant: uint16(kept.Why), Doubtful: kept.Doubtful}) {
			x.Journal.Log.KeptReferences = append(x.Journal.Log.KeptReferences, kept.KeptReference)
		}
	}
}
