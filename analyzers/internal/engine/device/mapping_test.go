package device_test

import (
	"testing"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
)

func TestReleaseGivesBackOneReferenceOrAll(t *testing.T) {
	type count struct{ structured, dynamic int }
	for _, c := range []struct {
		rule         string
		before       count
		dynamic, all bool
		after        count
	}{
		{"end of a region", count{2, 2}, false, false, count{1, 2}},
		{"exit data", count{2, 2}, true, false, count{2, 1}},
		{"exit data takes a region's reference", count{2, 0}, true, false, count{1, 0}},
		{"a region takes a dynamic reference", count{0, 2}, false, false, count{0, 1}},
		{"delete", count{2, 2}, true, true, count{}},
		{"never below zero", count{}, true, false, count{}},
	} {
		p := start()
		sec := p.section(0, 80)
		m := p.Create(sec, p.Zero)
		for i := range c.before.structured + c.before.dynamic {
			m = p.Retain(m, sec, i < c.before.dynamic)
		}
		p.Release(m, &device.Section{Delete: c.all}, c.dynamic)
		got := count{p.entry().Structured, len(p.Usage(p.a).References())}
		if got != c.after || p.entry().Count() != got.structured+got.dynamic {
			t.Errorf("%s: got %+v with count %d, want %+v", c.rule, got, p.entry().Count(), c.after)
		}
	}
}

func TestForkHasItsOwnTable(t *testing.T) {
	p := start()
	first, second, third := p.section(0, 80), p.section(0, 80), p.section(0, 80)
	p.Retain(p.enter(first), second, true)

	sibling := p.fork()
	sibling.Retain(sibling.Release(sibling.entry(), third, true), third, true)
	sibling.kernelWrites(0, 8)
	sibling.Remove(sibling.entry())

	if held := p.Usage(p.a).References(); len(held) != 2 || held[0].Site != first.Site || held[1].Site != second.Site {
		t.Errorf("the path's references became %+v", held)
	}
	expectStale(t, p.Usage(p.a).Stale)
	if sibling.IsPresent(p.a.Address(), p.Zero) != sym.No {
		t.Error("the sibling still has the entry")
	}
}

func TestNewEntryIsUnwrittenUnlessItMayHaveBeenThere(t *testing.T) {
	p := start()
	m := p.alloc(p.section(0, 80))
	expectStale(t, m.Stale, stale{device.Unwritten, 0, 80})

	p.a = p.malloc()
	p.mem.Invalidate(p.a, unseenCall)
	unknown := p.alloc(p.section(0, 80))
	expectStale(t, unknown.Stale)
	if m.ShownCount() != 1 || unknown.ShownCount() != trace.NoCount {
		t.Errorf("a trace would show the counts %d and %d", m.ShownCount(), unknown.ShownCount())
	}
}

func TestMembersOfAStructShareOneCopyAndSectionsDoNot(t *testing.T) {
	for _, member := range []bool{true, false} {
		p := start()
		x, y := p.section(0, 8), p.section(16, 24)
		x.Member, y.Member = member, member
		if shared := p.alloc(x).Copy == p.alloc(y).Copy; shared != member {
			t.Errorf("member = %v: shared = %v", member, shared)
		}
	}
}

func TestEscapeForgetsEntriesAndStaleRanges(t *testing.T) {
	p := start()
	p.enter(p.section(0, 80))
	p.kernelWrites(0, 80)
	p.mem.Invalidate(p.a, unseenCall)
	if p.Usage(p.a).IsTracked() || p.IsPresent(p.a.Address(), p.Zero) != sym.Unknown {
		t.Errorf("unseen code may have unmapped or updated it, yet %+v is known", p.Usage(p.a))
	}
}
