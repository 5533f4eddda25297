package device_test

import "testing"

func TestPassRepeatsIfItLeavesCountsAndStaleRangesAlone(t *testing.T) {
	p := start()
	sec := p.section(0, 80)
	p.enter(sec)
	for _, c := range []struct {
		rule string
		pass func(path)
		want bool
	}{
		{"a balanced region", func(p path) { p.Release(p.Retain(p.entry(), sec, false), sec, false) }, true},
		{"a kernel and an update", func(p path) { p.kernelWrites(0, 80); p.Download(sec, p.entry(), false) }, true},
		{"a kept reference", func(p path) { p.Retain(p.entry(), sec, true) }, false},
		{"a kernel alone", func(p path) { p.kernelWrites(0, 80) }, false},
		{"a host write", func(p path) { p.hostWrites(0, 80) }, false},
	} {
		after := p.fork()
		if c.pass(after); after.Usage(p.a).Repeats(p.Usage(p.a), true) != c.want {
			t.Errorf("%s: repeats = %v", c.rule, !c.want)
		}
	}
}
