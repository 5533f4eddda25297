package pending_test

import (
	"testing"

	"omplint/analyzers/internal/engine/pending"
	"omplint/internal/event"
	"omplint/internal/model"
)

func TestConflictNeedsAWriteToTheSameBytesOfOneCopy(t *testing.T) {
	p := start()
	for _, c := range []struct {
		rule   string
		change func(a, b *pending.Use)
		want   bool
	}{
		{"two writes", func(_, _ *pending.Use) {}, true},
		{"a read and a write", func(a, _ *pending.Use) { a.Write = false }, true},
		{"two reads", func(a, b *pending.Use) { a.Write, b.Write = false, false }, false},
		{"other bytes", func(a, _ *pending.Use) { *a = p.write(p.x, 16, 24) }, false},
		{"another object", func(a, _ *pending.Use) { a.Object = p.y }, false},
		{"one device", func(a, b *pending.Use) { a.Device, b.Device = p.One, p.One }, true},
		{"two devices", func(a, b *pending.Use) { a.Device, b.Device = p.Zero, p.One }, false},
		{"an unknown device", func(a, b *pending.Use) { a.Device, b.Device = p.Zero, p.unknown() }, false},
		{"the host and a device", func(a, _ *pending.Use) { a.Device = p.Zero }, false},
		{"one atomic", func(a, _ *pending.Use) { a.Exclusive = true }, true},
		{"both atomic", func(a, b *pending.Use) { a.Exclusive, b.Exclusive = true, true }, false},
		{"both decided by a count", func(a, b *pending.Use) { a.Counted, b.Counted = true, true }, false},
		{"one only needs it to live", func(a, _ *pending.Use) { a.LifetimeOnly = true }, false},
	} {
		a, b := p.write(p.x, 0, 8), p.write(p.x, 4, 16)
		if c.change(&a, &b); p.Conflict(a, b) != c.want || p.Conflict(b, a) != c.want {
			t.Errorf("%s: conflict = %v, and the other way round %v", c.rule, p.Conflict(a, b), p.Conflict(b, a))
		}
	}
}

func TestAddUseSkipsWhatIsKnownOrHarmless(t *testing.T) {
	p, op := start(), &pending.Operation{}
	write, read, harmless := p.write(p.x, 0, 8), p.write(p.x, 0, 8), p.write(p.y, 0, 8)
	read.Write, harmless.Hazard = false, model.Harmless
	for _, u := range []pending.Use{write, write, harmless, read} {
		p.AddUse(op, u)
	}
	if len(op.Uses) != 2 || op.Uses[0] != write || op.Uses[1] != read {
		t.Errorf("got %+v", op.Uses)
	}
}

func TestTooManyBuffersLogACutoff(t *testing.T) {
	p, op := start(), &pending.Operation{}
	for i := range int64(event.MaxBuffers + 1) {
		p.AddUse(op, p.write(p.x, i, i+1))
	}
	if len(op.Uses) != event.MaxBuffers {
		t.Errorf("kept %d buffers", len(op.Uses))
	}
	p.expectCutoff(t, event.BufferBound)
}

func TestWhatFollowsADetachedTaskMayFollowAnything(t *testing.T) {
	p := start()
	unrelated, detached, second, third := p.operation(""), p.operation(""), p.operation(""), p.operation("")
	detached.Detached = true
	second.Follow(detached)
	third.Follow(second)
	if !third.Follows(unrelated) || detached.Follows(unrelated) {
		t.Error("a detached task starts at once, and may end after any other")
	}
}
