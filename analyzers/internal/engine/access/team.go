package access

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
)

// checkTeamWrite logs a write by one of the host's threads to a section that the others map at the same
// time. Whichever of them is the last to leave it copies the old values back over the write.
func (x *Checker) checkTeamWrite(s *machine.State, a *machine.Access) {
	shared, ok := x.Team.CopiedBack[a.Object]
	if !ok || x.Team.Alone || x.Exclusive || x.Quiet || a.Possible || a.Size == nil || s.Branch.OnLostValue(x.Team.Start.Branch) != nil {
		return
	}
	isWhole := s.Covers(shared.Interval, constraint.Sized(x.Zero, s.Content(a.Object).Size))
	if (isWhole || s.Covers(shared.Interval, constraint.Sized(a.Offset, a.Size))) &&
		x.IsNewFault(s, a.Object, journal.Key{Kind: journal.LostWrite, At: a.Span, Other: shared.Site.Span()}) {
		lost := event.LostWrite{Fault: faultOf(x.Machine, s, a.Object, a, false), Site: shared.Site, Write: a.Span, ByOtherThread: true}
		x.Journal.Log.LostWrites = append(x.Journal.Log.LostWrites, lost)
	}
}
