package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/model"
)

func (x Work) checkRace(s *machine.State, earlier, later *pending.Operation) {
	work := s.Pending()
	if !work.MayRace(earlier, later) {
		return
	}
	var raced []*memory.Object
	for _, u := range later.Uses {
		i := slices.IndexFunc(earlier.Uses, func(v pending.Use) bool { return !v.Unmaps && work.Conflict(v, u) })
		if i < 0 || slices.Contains(raced, u.Object) || u.Unmaps && slices.Contains(earlier.CopiesIfAbsent, u.Object) {
			continue
		}
		raced = append(raced, u.Object)
		x.noteRace(s, earlier, later, earlier.Uses[i], u)
	}
	x.checkCreations(s, earlier, later, raced)
}

// checkStaging logs the pageable memory that a call may read at once, while an operation before it in
// the queue has yet to write it. A copy that may itself be staged is taken to be in step with it.
func (x Work) checkStaging(s *machine.State, earlier, later *pending.Operation) {
	for _, u := range later.Uses {
		i := slices.IndexFunc(earlier.Uses, func(v pending.Use) bool { return v.Hazard == model.Certain && s.Pending().Conflict(v, u) })
		if i >= 0 && !u.Write && u.Device == nil && s.Devices().IsPageable(u.Object) {
			x.noteRace(s, earlier, later, earlier.Uses[i], u)
		}
	}
}

// noteRace logs that a later operation's use may come before an earlier one's.
func (x Work) noteRace(s *machine.State, earlier, later *pending.Operation, first, second pending.Use) {
	key := journal.Key{Kind: journal.Race, At: later.Span, Other: earlier.Span, Name: second.Name}
	if s = s.Given(earlier.When, earlier.Through); x.IsNewFault(s, second.Object, key) {
		if first.Write && second.Write && earlier.API != nil && later.API != nil && second.Object.Kind != memory.DeviceOnly {
			x.Accesses.WatchRace(second.Object, len(x.Journal.Log.Races))
		}
		found := event.Race{
			Fault:   x.PendingFault(s, second.Object, earlier, first, second.Span, second.Name),
			Earlier: x.Describe(earlier, first), Later: later.Describe(second), Staged: later.Follows(earlier),
		}
		if work := s.Pending(); earlier.API != later.API && (work.OthersMayWaitFor(earlier, first) || work.OthersMayWaitFor(later, second)) {
			found.Certain, found.OrderedByChance = false, true
		}
		x.Journal.Log.Races = append(x.Journal.Log.Races, found)
	}
}

// checkCreations logs the entries that two unordered operations both make, but for objects that they race on.
func (x Work) checkCreations(s *machine.State, earlier, later *pending.Operation, raced []*memory.Object) {
	for _, made := range later.Created {
		for _, other := range earlier.Created {
			if made.Object == other.Object && made.Device == other.Device && !slices.Contains(raced, made.Object) && s.Overlaps(made.Interval, other.Interval) {
				x.noteConcurrentMap(s, other, made)
			}
		}
	}
}

// noteCreation notes a new entry, and looks for other threads that make the same one at the same time.
func (x Work) noteCreation(s *machine.State, made pending.Creation) {
	if x.Operation != nil {
		x.Operation.Created = append(x.Operation.Created, made)
	}
	team := x.Team
	if team == nil || team.Alone || x.Exclusive || team.Start.Content(made.Object) == nil || made.Is(sym.Passing) || made.Device.Is(sym.Passing) {
		return
	}
	for l := x.Loop; l != team.Loop && l != nil; l = l.Outer {
		if !l.InMiddle {
			return
		}
	}
	if s.Branch.OnLostValue(team.Start.Branch) == nil {
		x.noteConcurrentMap(s, made, made)
		if made.CopiesBack && x.Task != nil && x.Task.Parent == nil {
			team.CopiedBack[made.Object] = made
		}
	}
}

func (x Work) noteConcurrentMap(s *machine.State, earlier, later pending.Creation) {
	if x.Journal.IsNew(journal.Key{Kind: journal.ConcurrentMap, At: later.Site.Span(), Other: earlier.Site.Span(), Name: later.Site.Name}) {
		x.Journal.Log.ConcurrentMaps = append(x.Journal.Log.ConcurrentMaps, event.ConcurrentMap{
			Fault: x.Fault(s, later.Object, later.Site.Span(), "", true), Earlier: earlier.Site, Later: later.Site, InParallel: x.Team != nil,
		})
	}
}
