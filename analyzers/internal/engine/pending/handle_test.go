package pending_test

import (
	"testing"

	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
)

func TestWhichHandlesMayBeTheSame(t *testing.T) {
	p := start()
	parameter := p.unknown()
	q, other := p.queue(), p.queue()
	for _, c := range []struct {
		rule string
		a, b sym.Value
		want bool
	}{
		{"two that were made in sight", q, other, false},
		{"a new one and the default", q, p.Zero, false},
		{"a parameter and the default", parameter, p.Zero, true},
		{"a parameter and one made afterwards", parameter, q, false},
		{"a later unknown and one made before", p.unknown(), q, true},
		{"a choice and one of its arms", sym.Choose(p.NewBool(0), q, other), other, true},
		{"a choice and a third", sym.Choose(p.NewBool(0), q, other), p.queue(), false},
	} {
		if ab, ba := p.MayBeSame(c.a, c.b), p.MayBeSame(c.b, c.a); ab != c.want || ba != c.want {
			t.Errorf("%s: may be the same = %v, and the other way round %v", c.rule, ab, ba)
		}
	}
}

func TestRaceNeedsBothQueuesInSight(t *testing.T) {
	p := start()
	a, b := p.submit("a", cuda, p.queue()), p.submit("b", cuda, p.queue())
	if !p.MayRace(a, b) || p.MayRace(a, p.submit("unseen", cuda, p.unknown())) || p.MayRace(a, p.submit("foreign", sycl, p.queue())) {
		t.Error("only known queues of one API can be shown to race")
	}
	if p.Escape(b.Queue); p.MayRace(a, b) {
		t.Error("unseen code may have made the queue wait")
	}
}

func TestEventThatIsNotInSightMayBeAny(t *testing.T) {
	p := start()
	known, escaped := p.NewHandle(pending.Handle{}), p.NewHandle(pending.Handle{})
	p.Escape(escaped)
	for name, c := range map[string]struct {
		event  sym.Value
		listed int
		isAny  bool
	}{"known": {known, 1, false}, "null": {p.Zero, 0, false}, "escaped": {escaped, 0, true}, "unknown": {p.unknown(), 0, true}} {
		var set pending.Events
		if p.AddEvent(&set, c.event); len(set.Listed) != c.listed || set.Any != c.isAny {
			t.Errorf("%s: got %+v", name, set)
		}
	}
}
