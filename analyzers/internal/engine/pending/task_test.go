package pending_test

import (
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
)

func (p path) task(name string, m pending.Membership, depend ...pending.Dependence) *pending.Operation {
	op := p.operation(name)
	m.Dependences = depend
	p.MakeTask(op, m, p.mem)
	p.Add(op)
	return op
}

func (p path) on(kind pending.DependenceKind, o *memory.Object, offset int64) pending.Dependence {
	return pending.Dependence{Object: o, Interval: p.write(o, offset, offset+8).Interval, Kind: kind}
}

func TestWhichDependencesOrderSiblings(t *testing.T) {
	p := start()
	in, out, inoutset := p.on(pending.Reading, p.x, 0), p.on(pending.Exclusive, p.x, 0), p.on(pending.Concurrent, p.x, 0)
	for _, c := range []struct {
		rule          string
		first, second pending.Dependence
		want          bool
	}{
		{"out, in", out, in, true},
		{"in, out", in, out, true},
		{"out, out", out, out, true},
		{"in, in", in, in, false},
		{"inoutset, inoutset", inoutset, inoutset, false},
		{"inoutset, in", inoutset, in, true},
		{"another element", out, p.on(pending.Exclusive, p.x, 8), false},
		{"another object", out, p.on(pending.Exclusive, p.y, 0), false},
		{"omp_all_memory", in, pending.Dependence{OnAll: true}, true},
		{"a depend object", p.DependObject(p.NewDependObject(in)), in, false},
		{"an unknown depend object", p.DependObject(p.unknown()), in, true},
	} {
		p := p.fork()
		first := p.task("first", pending.Membership{}, c.first)
		if got := p.task("second", pending.Membership{}, c.second).Follows(first); got != c.want {
			t.Errorf("%s: ordered = %v", c.rule, got)
		}
	}
}

func TestDependencesReachOutOfATaskOnlyIfItIsTransparent(t *testing.T) {
	for _, transparent := range []bool{false, true} {
		p := start()
		out := p.on(pending.Exclusive, p.x, 0)
		outer := p.task("outer", pending.Membership{}, out)
		if got := p.task("child", pending.Membership{Parent: &pending.Task{Transparent: transparent}}, out).Follows(outer); got != transparent {
			t.Errorf("transparent = %v: ordered = %v", transparent, got)
		}
	}
}

func TestOrderThroughAnUnknownPointerIsMerelyPossible(t *testing.T) {
	p := start()
	first := p.task("first", pending.Membership{}, p.on(pending.Exclusive, p.x, 0))
	second := p.task("second", pending.Membership{}, p.on(pending.Reading, p.x, 0), p.on(pending.Exclusive, p.y, 0))
	chained := p.task("chained", pending.Membership{}, p.on(pending.Reading, p.y, 0))
	vague := p.task("vague", pending.Membership{}, pending.Dependence{})

	if !chained.Follows(first) || second.MerelyMayFollow(first) || chained.MerelyMayFollow(first) {
		t.Error("a chain of dependences on known storage surely orders its ends")
	}
	if !vague.Follows(first) || !vague.MerelyMayFollow(first) {
		t.Error("a dependence on unknown storage may order, and need not")
	}
}

func TestWhatEachWaitForTasksCovers(t *testing.T) {
	p := start()
	team, group := &pending.Group{}, &pending.Group{}
	p.task("child", pending.Membership{})
	p.task("grouped", pending.Membership{Team: team, Group: group})
	p.task("grandchild", pending.Membership{Parent: &pending.Task{}, Team: team, Group: &pending.Group{Outer: group}})
	p.task("ungrouped", pending.Membership{Parent: &pending.Task{}, Team: team})
	p.submit("copy", cuda, p.Zero)

	for rule, c := range map[string]struct {
		wait func(path)
		left string
	}{
		"taskwait":  {func(p path) { p.CompleteChildren(nil) }, "grandchild ungrouped copy"},
		"taskgroup": {func(p path) { p.CompleteGroup(group) }, "child ungrouped copy"},
		"barrier":   {func(p path) { p.CompleteTeam(team) }, "child copy"},
		"no team":   {func(p path) { p.CompleteTeam(nil) }, "copy"},
	} {
		t.Run(rule, func(t *testing.T) {
			p := p.fork()
			c.wait(p)
			p.expectPending(t, c.left)
		})
	}
}
