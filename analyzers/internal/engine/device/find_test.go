package device_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

func TestFindComparesBytesAndDevices(t *testing.T) {
	p := start()
	entry, n := p.alloc(p.section(80, 160)), p.NewAtom(sym.Symbol, 0).Value
	for _, c := range []struct {
		rule   string
		device sym.Value
		at     constraint.Interval
		want   device.Presence
	}{
		{"the same section", p.Zero, p.bytes(80, 160), device.Present},
		{"a part", p.Zero, p.bytes(88, 96), device.Present},
		{"the next section", p.Zero, p.bytes(160, 240), device.Absent},
		{"past its end", p.Zero, p.bytes(80, 168), device.Extending},
		{"before its start", p.Zero, p.bytes(72, 160), device.Extending},
		{"at an unknown offset", p.Zero, constraint.Bytes(n, 8), device.Unclear},
		{"another device", p.One, p.bytes(80, 160), device.Absent},
		{"an unknown device", n, p.bytes(80, 160), device.Unclear},
		{"a pointer into it", p.Zero, p.bytes(100, 100), device.Present},
		{"the pointer that it is a section of", p.Zero, p.bytes(0, 0), device.Present},
		{"a pointer to its end", p.Zero, p.bytes(160, 160), device.Present},
		{"a pointer further on", p.Zero, p.bytes(168, 168), device.Absent},
	} {
		m, got := p.Find(p.a, c.device, c.at)
		if found := c.want == device.Present || c.want == device.Extending; got != c.want || found && m != entry {
			t.Errorf("%s: presence %d, want %d; entry found = %v", c.rule, got, c.want, m == entry)
		}
	}
}

func TestTranslateKeepsTheOffsetAndLeavesWhatIsAbsent(t *testing.T) {
	p := start()
	onDevice, absent, cond := p.alloc(p.section(0, 80)).Copy.Address(), p.malloc().Address(), p.NewBool(0)
	for pointer, want := range map[sym.Value]sym.Value{
		p.a.Address().Plus(16):                  onDevice.Plus(16),
		absent:                                  absent,
		onDevice:                                onDevice,
		p.Zero:                                  p.Zero,
		sym.Choose(cond, p.a.Address(), p.Zero): sym.Choose(cond, onDevice, p.Zero),
	} {
		if got := p.Translate(pointer, p.Zero); got != want {
			t.Errorf("%v becomes %v, want %v", pointer, got, want)
		}
	}
}

func TestPointerThatMayOrMayNotBeMappedLosesItsObject(t *testing.T) {
	p := start()
	p.alloc(p.section(80, 160))
	p.Translate(p.a.Address().Add(p.NewAtom(sym.Symbol, 0).Value), p.Zero)
	if why := p.mem.WhyUnknown(p.a); p.mem.IsKnown(p.a) || why.Reason != event.UnknownOverlap {
		t.Errorf("known = %v, with %+v", p.mem.IsKnown(p.a), why)
	}
}

func TestAllIsPresentOnTheHost(t *testing.T) {
	p := start()
	if p.IsPresent(p.a.Address(), p.Count) != sym.Yes || p.IsPresent(p.a.Address(), p.Zero) != sym.No {
		t.Error("an unmapped block is on the host, and only there")
	}
}
