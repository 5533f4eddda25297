package rules

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// This file searches a fault's trace. OpenACC needs that most: its kernels mostly leave their data to an earlier
// directive, so the clause to change, or to repeat in an update, is seldom the event's own.

// siteAt returns the list item of OpenACC's at a step, or no site.
func (s *setting) siteAt(step event.Step) event.Site {
	d := s.directiveAt(step.Span)
	if !isOpenACC(d) {
		return event.Site{}
	}
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if item.Span == step.Span && item.Text == step.Name {
				return event.Site{Directive: d, Clause: clause, Item: item, Name: item.Text, Function: s.functionAt(item.Span)}
			}
		}
	}
	return event.Site{}
}

// entrySite returns the item that made the device copy, or no site.
func (s *setting) entrySite(trace []event.Step) event.Site {
	for _, step := range slices.Backward(trace) {
		if step.Kind == event.MappedWithCopy || step.Kind == event.MappedWithoutCopy {
			return s.siteAt(step)
		}
	}
	return event.Site{}
}

// blameEntries moves the blame for an uninitialised device copy from a kernel with no clause to the clause that made
// the copy. An enter data in another function is left alone, since it may serve other storage too.
func (s *setting) blameEntries(reads []event.BadRead) []event.BadRead {
	reads = slices.Clone(reads)
	for i, e := range reads {
		if e.Kind != event.DeviceUninitialized || e.Cause != event.AlreadyPresent || e.Site.Item != nil || e.Container != nil {
			continue
		}
		if entry := s.entrySite(e.Trace); entry.Item != nil && !copiesIn(entry) && (isStructured(entry) || entry.Function == e.Function) {
			reads[i].Cause, reads[i].Site = event.WrongMapType, entry
		}
	}
	return reads
}

// updateSite returns the site whose item an update for a bad read should repeat.
func (s *setting) updateSite(e event.BadRead) event.Site {
	if e.Site.Item != nil && !neverCreatesCopy(e.Site) || e.Site.Caller != nil {
		return e.Site
	}
	function := s.functionAt(e.At)
	if entry := s.entrySite(e.Trace); entry.Item != nil && (entry.Function == function || s.namesOnlyGlobals(entry, e.At)) {
		return entry
	}
	for _, step := range slices.Backward(e.Trace) {
		// Only a section will do: a bare name may be a pointer, and its update would copy just the address.
		if site := s.siteAt(step); site.Item != nil && site.Function == function && len(site.Item.Dims) > 0 && !site.Item.Dims[0].Subscript {
			return site
		}
	}
	if neverCreatesCopy(e.Site) {
		return event.Site{}
	}
	return e.Site
}

// openRegion returns the step by which a region of OpenACC's that has not ended took its reference, if a trace has one.
func (s *setting) openRegion(trace []event.Step) ir.Span {
	ended := map[ir.Span]bool{}
	for _, step := range slices.Backward(trace) {
		switch step.Kind {
		case event.Decremented:
			ended[step.Span] = true
		case event.MappedAgain, event.MappedWithCopy, event.MappedWithoutCopy:
			if !ended[step.Span] && isStructured(event.Site{Directive: s.directiveAt(step.Span)}) {
				return step.Span
			}
			if step.Kind != event.MappedAgain {
				return ir.Span{}
			}
		default:
		}
	}
	return ir.Span{}
}

// firstEntry names the directive or routine of OpenACC's that took the first dynamic reference in a trace.
func (s *setting) firstEntry(trace []event.Step) string {
	for _, step := range trace {
		if d := s.directiveAt(step.Span); changesCount(step.Kind) && isDynamicEntry(event.Site{Directive: d}) {
			return quote(d.Name)
		}
	}
	return "reference"
}

// endsMapped reports whether the device still has the storage at the end of a trace.
func endsMapped(trace []event.Step) bool {
	for _, step := range slices.Backward(trace) {
		if changesCount(step.Kind) {
			return step.Kind != event.UnmappedWithCopy && step.Kind != event.UnmappedWithoutCopy
		}
	}
	return true
}

// callThatQueues returns the call in a function that leads to the start of a trace's operation, if it starts in a callee.
func (s *setting) callThatQueues(function string, trace []event.Step) (call ir.Span) {
	for _, step := range trace {
		switch isOwn := s.functionAt(step.Span) == function; {
		case step.Kind == event.Queued && !isOwn:
			return call
		case step.Kind == event.Called && isOwn:
			call = step.Span
		}
	}
	return ir.Span{}
}

// lastStepIn returns the last step in a function that concerns the storage, or the whole kernel if it lies in one.
func (s *setting) lastStepIn(function string, trace []event.Step) ir.Span {
	for _, step := range slices.Backward(trace) {
		if phraseOf(step.Kind).action == finding.Control && step.Kind != event.Called || s.functionAt(step.Span) != function {
			continue
		}
		if d := s.directiveAt(step.Span); d != nil {
			return spanWithBody(d)
		}
		return step.Span
	}
	return ir.Span{}
}

// lastHostWrite returns the place of the host's last write in a trace, or no place.
func lastHostWrite(trace []event.Step) ir.Span {
	for _, step := range slices.Backward(trace) {
		if step.Kind == event.HostWrote && step.Span.IsValid() {
			return step.Span
		}
	}
	return ir.Span{}
}

// writesWhileMapped reports whether the host writes after the last map that copied nothing. Another map type
// would not help then, since its copy would come before that write.
func writesWhileMapped(trace []event.Step) bool {
	for _, step := range slices.Backward(trace) {
		if step.Kind == event.HostWrote || step.Kind == event.MappedWithoutCopy {
			return step.Kind == event.HostWrote
		}
	}
	return false
}

func changesCount(kind event.StepKind) bool {
	switch kind {
	case event.MappedWithCopy, event.MappedWithoutCopy, event.MappedAgain,
		event.Decremented, event.UnmappedWithCopy, event.UnmappedWithoutCopy:
		return true
	}
	return false
}
