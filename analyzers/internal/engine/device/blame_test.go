package device_test

import (
	"testing"

	"omplint/internal/event"
)

func TestMapThatOnlyCountsIsBlamedForWhatItCovers(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.hostWrites(0, 8)
	p.hostWrites(40, 48)
	p.kernelWrites(16, 24)
	p.kernelWrites(56, 64)
	inner := p.section(0, 40)
	p.BlameForDevice(inner, p.entry())
	p.BlameForHost(inner, inner.Interval, event.StillReferenced)

	if r := p.entry().Stale; r[0].Cause != event.AlreadyPresent || r[0].Site != inner.Site || r[1].Cause != event.NoUpdate {
		t.Errorf("on the device: %+v", r)
	}
	if r := p.Usage(p.a).Stale; r[0].Cause != event.StillReferenced || r[0].Site != inner.Site || r[1].Cause != event.NoUpdate {
		t.Errorf("on the host: %+v", r)
	}
}
