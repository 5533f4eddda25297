package device_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// ifElse runs the arms of a test at line 4 and joins them.
func (p path) ifElse(cond sym.Value, then, otherwise func(path)) path {
	a, b := p.fork(), p.fork()
	a.mem.Branch, b.mem.Branch = p.mem.Branch.Then(cond, line(4), true), p.mem.Branch.Then(sym.Not(cond), line(4), false)
	then(a)
	otherwise(b)
	joined := a.fork()
	j := memory.StartJoin(joined.mem, a.mem, b.mem, constraint.FindFork(p.Space, &a.mem.Path, &b.mem.Path, 0))
	j.Finish()
	return joined
}

func TestRangeIsStaleUnderTheConditionOfItsPath(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	cond := p.NewBool(0)
	joined := p.ifElse(cond,
		func(p path) { p.kernelWrites(0, 8); p.kernelWrites(16, 24) },
		func(p path) { p.kernelWrites(0, 8); p.hostWrites(32, 40) })

	onHost, onDevice := joined.Usage(p.a).Stale, joined.entry().Stale
	expectStale(t, onHost, stale{device.BehindDevice, 0, 8}, stale{device.BehindDevice, 16, 24})
	expectStale(t, onDevice, stale{device.BehindHost, 32, 40})
	if onHost[0].When != p.One || onHost[1].When != cond || onDevice[0].When != sym.Not(cond) {
		t.Errorf("after if (%v): stale when %v, %v and %v", cond, onHost[0].When, onHost[1].When, onDevice[0].When)
	}
}

func TestPathsThatMapDifferentlyLoseTheObjectAtTheirFork(t *testing.T) {
	for name, change := range map[string]func(path){
		"one more reference": func(p path) { p.Retain(p.entry(), p.section(0, 80), true) },
		"one more entry":     func(p path) { p.enter(p.section(80, 160)) },
		"no entry":           func(p path) { p.Remove(p.entry()) },
	} {
		p := start()
		p.enter(p.section(0, 80))
		joined := p.ifElse(p.NewBool(0), change, func(path) {})
		if why := joined.mem.WhyUnknown(p.a); joined.Usage(p.a).IsTracked() || why.Reason != event.PathsDisagree || why.At != line(4) {
			t.Errorf("%s: %+v, with %+v", name, joined.Usage(p.a), why)
		}
	}
}

func TestPathsThatMapAlikeKeepTheEntry(t *testing.T) {
	p := start()
	enter := func(p path) { p.enter(p.section(0, 80)) }
	if joined := p.ifElse(p.NewBool(0), enter, enter); !joined.mem.IsKnown(p.a) || joined.entry().Count() != 1 {
		t.Errorf("got %+v", joined.Usage(p.a))
	}
}
