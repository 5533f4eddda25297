package rules

import (
	"testing"

	"omplint/internal/event"
)

func TestGuessesAtIntent(t *testing.T) {
	read := func(cause event.Cause, circumstances ...event.Circumstances) (log event.Log) {
		for _, c := range circumstances {
			log.BadReads = append(log.BadReads, event.BadRead{Fault: faultAt(5, true), Kind: event.HostStale, Cause: cause, Site: siteAt(1), Circumstances: c})
		}
		return log
	}
	idle := func(presentAtOtherTimes, asserted bool, elsewhere event.Site) event.Log {
		site := siteAt(1)
		site.Clause.Present = asserted
		return event.Log{Absences: []event.Absence{{Fault: faultAt(1, true), Site: site, Elsewhere: elsewhere, PresentAtOtherTimes: presentAtOtherTimes}}}
	}
	const (
		fault, doubt = "stale-host-read error 1+5", "stale-host-read note 1+5"
		scratch      = event.DeviceReadItsWrite | event.HostHasValues
		reference    = event.HostRecomputes | event.HostHasValues
	)
	for name, test := range map[string]struct {
		log  event.Log
		want string
	}{
		"a kernel that is timed":                 {read(event.Overwritten, event.SameKernel), ""},
		"kernels that work in place":             {read(event.Overwritten, event.BothInPlace), ""},
		"one that is sent nothing again":         {read(event.WrongMapType, event.SameKernel), doubt},
		"a time step":                            {read(event.WrongMapType, event.SameKernel|event.CarriesState|scratch), fault},
		"an excuse covers only its own range":    {read(event.Overwritten, event.SameKernel, 0), fault},
		"the host goes on from its old copy":     {read(event.NoUpdate, event.WrittenAfterOldRead), ""},
		"scratch space":                          {read(event.WrongMapType, scratch), doubt},
		"the host has nothing to keep":           {read(event.WrongMapType, event.DeviceReadItsWrite), fault},
		"a reference run":                        {read(event.WrongMapType, reference), doubt},
		"a reference run on a copy":              {read(event.WrongMapType, event.CopyUpdatedInPlace), doubt},
		"the map asked for the result":           {read(event.StillReferenced, reference|scratch), fault},
		"the read gets a result on another path": {read(event.WrongMapType, scratch|event.ReadsResultElsewhere), fault},
		"an update that never finds its storage": {idle(false, false, event.Site{}), "not-mapped warning 1"},
		"an update that sometimes does":          {idle(true, false, event.Site{}), ""},
		"one that asserts that it is there":      {idle(true, true, event.Site{}), "not-mapped error 1"},
		"one whose storage is on another device": {idle(true, false, siteAt(3)), "not-mapped warning 1+3"},
	} {
		if got := brief(word(t, &test.log, "", "")); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
