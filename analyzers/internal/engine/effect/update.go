package effect

import (
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

// Update copies each section that is present, and changes no count.
func (t *Transfer) Update(s *machine.State) {
	t.onlyCopies = true
	t.each(s, true, func(sec *device.Section) {
		if sec.IsEmpty() || !sec.To && !sec.From {
			return
		}
		m, p := t.lookUp(s, sec)
		if p == device.Present {
			t.updates.found[use{sec.Site.Span(), sec.Object}] = true
		}
		switch {
		case p == device.Extending:
			t.noteOverlap(s, sec, m)
			t.giveUp(s, sec)
		case p == device.Present && sec.To:
			t.upload(s, sec, m, false)
		case p == device.Present:
			t.download(s, sec, m, false)
		case s.IsKnown(sec.Object):
			t.noteIdle(s, sec)
			t.Journal.Effect(sec.Site, event.FindsNothing)
		default:
			t.Journal.Effect(sec.Site, event.Undetermined)
			t.addUnknownCopyToLedger(s, sec)
			t.noteCopy(s, sec, sec.To)
			if sec.From {
				s.Devices().DownloadUnknown(sec)
			}
		}
	})
}

func (t *Transfer) noteIdle(s *machine.State, sec *device.Section) {
	if sec.IfPresent {
		return
	}
	if found, ok := t.absence(s, sec.Site, sec.Object); ok {
		t.updates.idle = append(t.updates.idle, idleUpdate{found, sec.Object})
	}
}

// updates gathers, over all paths of an entry, the updates that found nothing to copy and those that did.
type updates struct {
	idle  []idleUpdate
	found map[use]bool
}

type idleUpdate struct {
	event.Absence
	object *memory.Object
}

func (u *updates) close(log *event.Log) {
	for _, idle := range u.idle {
		idle.PresentAtOtherTimes = u.found[use{idle.Site.Span(), idle.object}]
		log.Absences = append(log.Absences, idle.Absence)
	}
}
