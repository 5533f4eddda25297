package rules

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// A cause is a place that brings a fault about. Events that have a cause in common make one finding, since one
// change there mends them all.
type cause struct {
	place ir.Span
	// name tells apart the items that one macro produced, and the implicit maps of one directive.
	name    string
	storage event.Storage
}

func siteCause(site event.Site) cause { return cause{place: site.Span(), name: site.Name} }

// itemCause is like siteCause, but for a site in a wrapper it blames the user's call.
func itemCause(site event.Site) cause { return cause{place: placeOf(site), name: site.Name} }

func placeCause(place ir.Span, fault event.Fault) cause {
	return cause{place: place, storage: fault.Storage}
}

// functionCause blames a whole function. Any place inside it tells its file.
func functionCause(name string, inside ir.Span) cause {
	return cause{place: ir.Span{File: inside.File, Line: 1}, name: name}
}

// lineOf returns a place that stands for the line on which a span starts.
func lineOf(span ir.Span) ir.Span { return ir.Span{File: span.File, Line: span.Line} }

// siteOrAt blames the site, or the faulty step where there is none.
func siteOrAt(site event.Site, fault event.Fault) []cause {
	if site.Span().IsValid() {
		return []cause{itemCause(site)}
	}
	return []cause{placeCause(fault.At, fault)}
}

// causesOf collects the valid causes of events.
func causesOf[E any](events []E, blame func(E) cause) map[cause]bool {
	causes := map[cause]bool{}
	for _, e := range events {
		if c := blame(e); c.place.IsValid() {
			causes[c] = true
		}
	}
	return causes
}

// A fault is the events that one finding stands for: the first of the gravest, and the others.
type fault[E any] struct {
	event  E
	level  finding.Level
	others []E
}

// silent is the level of an event that a rule leaves alone.
const silent finding.Level = 0

// faultEvent is any event.
type faultEvent interface{ Common() event.Fault }

// byCause gathers the events that share a cause, in the order of the log. blame lists the causes of an event,
// and one in common is enough.
func byCause[E faultEvent](events []E, level func(E) finding.Level, blame func(E) []cause) []*fault[E] {
	var faults []*fault[E]
	blamed := map[cause]*fault[E]{}
	for _, e := range events {
		l := level(e)
		if l == silent {
			continue
		}
		if e.Common().Doubtful {
			l = finding.Note
		}
		causes := slices.DeleteFunc(blame(e), func(c cause) bool { return !c.place.IsValid() })
		var f *fault[E]
		if i := slices.IndexFunc(causes, func(c cause) bool { return blamed[c] != nil }); i < 0 {
			f = &fault[E]{event: e, level: l}
			faults = append(faults, f)
		} else {
			f = blamed[causes[i]]
			if l > f.level {
				e, f.event, f.level = f.event, e, l
			}
			f.others = append(f.others, e)
		}
		for _, c := range causes {
			blamed[c] = f
		}
	}
	return faults
}

// byCertainty is the level of a fault that is wrong on any device with its own memory.
func byCertainty(f event.Fault) finding.Level {
	if f.Certain {
		return finding.Error
	}
	return finding.Warning
}
