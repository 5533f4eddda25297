package device_test

import (
	"testing"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

func TestKernelWriteLeavesTheHostBehind(t *testing.T) {
	p := start()
	p.alloc(p.section(0, 80))
	p.kernelWrites(16, 32)
	expectStale(t, p.Usage(p.a).Stale, stale{device.BehindDevice, 16, 32})
	expectStale(t, p.entry().Stale, stale{device.Unwritten, 0, 16}, stale{device.Unwritten, 32, 80})
	if missed := p.Usage(p.a).Stale[0].Write; missed != line(7) {
		t.Errorf("the host misses the write at %v", missed)
	}
}

func TestHostWriteLeavesEachDeviceBehindWithinItsSection(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	other := p.section(40, 120)
	p.Upload(other, p.Create(other, p.One), true)
	p.hostWrites(60, 200)
	expectStale(t, p.entry().Stale, stale{device.BehindHost, 60, 80})
	expectStale(t, p.Usage(p.a).Mappings[1].Stale, stale{device.BehindHost, 60, 120})
}

func TestLastWriteDecidesWhichCopyIsNewest(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.kernelWrites(0, 80)
	p.hostWrites(0, 40)
	expectStale(t, p.Usage(p.a).Stale, stale{device.BehindDevice, 40, 80})
	expectStale(t, p.entry().Stale, stale{device.BehindHost, 0, 40})
}

func TestDoubtfulWriteWipesRangesAndMakesNone(t *testing.T) {
	for name, doubt := range map[string]func(path, *device.Write){
		"need not happen":        func(_ path, w *device.Write) { w.Possible = true },
		"to an unknown copy":     func(p path, w *device.Write) { w.Object, w.AnyCopy = p.a, true },
		"under a lost condition": func(p path, w *device.Write) { w.When = p.NewBool(sym.Havoc) },
	} {
		t.Run(name, func(t *testing.T) {
			p := start()
			w := p.writeTo(p.alloc(p.section(0, 80)).Copy, 0, 80)
			doubt(p, &w)
			p.Wrote(w)
			expectStale(t, p.Usage(p.a).Stale)
			expectStale(t, p.entry().Stale)
		})
	}
}

func TestForgettingWhichIsNewerKeepsTheEntry(t *testing.T) {
	p := start()
	p.alloc(p.section(0, 80))
	p.kernelWrites(0, 40)
	p.ForgetWhichIsNewer(p.a)
	expectStale(t, p.Usage(p.a).Stale)
	expectStale(t, p.entry().Stale)
}

func TestTooManyRangesDropTheOldestAndLogACutoff(t *testing.T) {
	p := start()
	p.enter(p.section(0, 800))
	var newest []stale
	for i := range int64(event.MaxStaleRanges + 1) {
		if len(p.log.Cutoffs) > 0 {
			t.Fatalf("a cutoff after %d ranges", i)
		}
		p.kernelWrites(16*i, 16*i+8)
		newest = append(newest, stale{device.BehindDevice, 16 * i, 16*i + 8})
	}
	expectStale(t, p.Usage(p.a).Stale, newest[1:]...)
	if len(p.log.Cutoffs) != 1 || p.log.Cutoffs[0].Bound != event.StaleRangeBound {
		t.Errorf("logged %+v", p.log.Cutoffs)
	}
}
