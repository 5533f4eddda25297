package device_test

import (
	"testing"

	"omplint/analyzers/internal/engine/device"
	"omplint/internal/event"
)

func TestUploadRefreshesJustItsSection(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.hostWrites(0, 80)
	p.Upload(p.section(0, 40), p.entry(), false)
	expectStale(t, p.entry().Stale, stale{device.BehindHost, 40, 80})
}

func TestPartialDownloadIsBlamedForWhatItLeaves(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.kernelWrites(0, 80)
	half := p.section(0, 40)
	p.Download(half, p.entry(), false)

	expectStale(t, p.Usage(p.a).Stale, stale{device.BehindDevice, 40, 80})
	if r := p.Usage(p.a).Stale[0]; r.Cause != event.PartialCopy || r.Site != half.Site {
		t.Errorf("cause %d at %+v", r.Cause, r.Site)
	}
}

func TestValuesMoveOnlyWithACopy(t *testing.T) {
	p := start()
	sec := p.section(0, 8)
	p.store(p.a, 0, p.Int(1))
	onDevice := p.enter(sec).Copy
	p.store(p.a, 0, p.Int(2))
	if got := p.load(onDevice, 0); got != p.Int(1) {
		t.Errorf("the device has %v, want what it was sent", got)
	}
	p.store(onDevice, 0, p.Int(3))
	before := p.load(p.a, 0)
	if p.Download(sec, p.entry(), false); before != p.Int(2) || p.load(p.a, 0) != p.Int(3) {
		t.Errorf("the host has %v before the download and %v after it", before, p.load(p.a, 0))
	}
}

func TestUploadOverAKernelsResultLosesItOnBothSides(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.kernelWrites(0, 80)
	p.Upload(p.section(0, 80), p.entry(), false)
	expectStale(t, p.Usage(p.a).Stale, stale{device.BehindDevice, 0, 80})
	expectStale(t, p.entry().Stale, stale{device.BehindDevice, 0, 80})
	if cause := p.entry().Stale[0].Cause; cause != event.Overwritten {
		t.Errorf("cause %d", cause)
	}
}

func TestDownloadOverAHostWriteLosesItOnBothSides(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.hostWrites(16, 32)
	p.Download(p.section(0, 80), p.entry(), false)
	expectStale(t, p.Usage(p.a).Stale, stale{device.OverwrittenWithOld, 16, 32})
	expectStale(t, p.entry().Stale, stale{device.OverwrittenWithOld, 16, 32})
}

func TestDownloadOfUnwrittenBytesHarmsOnlyAHostThatHadValues(t *testing.T) {
	p := start()
	sec := p.section(0, 80)
	p.alloc(sec)
	p.kernelWrites(0, 40)
	initialised := p.fork()
	initialised.store(p.a, 72, p.One)

	p.Download(sec, p.entry(), true)
	expectStale(t, p.Usage(p.a).Stale)
	initialised.Download(sec, initialised.entry(), true)
	expectStale(t, initialised.Usage(p.a).Stale, stale{device.OverwrittenWithNothing, 40, 80})
}

func TestLastDownloadIsUnsureIfUnseenCodeMayHoldAReference(t *testing.T) {
	for _, c := range []struct{ escaped, always, want bool }{{false, false, true}, {true, false, false}, {true, true, true}} {
		p := start()
		if c.escaped {
			p.mem.Invalidate(p.a, unseenCall)
		}
		sec := p.section(0, 80)
		sec.Always = c.always
		if sure := p.Download(sec, p.enter(sec), true); sure != c.want {
			t.Errorf("%+v: sure = %v", c, sure)
		}
	}
}

func TestNoDownloadBringsBackAFirstprivateScalar(t *testing.T) {
	p := start()
	sec := p.section(0, 8)
	p.enter(sec)
	p.WrotePrivateCopy(p.a, device.StaleRange{ByteSet: p.writeTo(p.a, 0, 8).Sets[0], When: p.One})
	p.Download(sec, p.entry(), false)
	expectStale(t, p.Usage(p.a).Stale, stale{device.BehindDevice, 0, 8})
	if cause := p.Usage(p.a).Stale[0].Cause; cause != event.Firstprivate {
		t.Errorf("cause %d", cause)
	}
}
