package pending_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
)

func (p path) ifElse(cond sym.Value, then, otherwise func(path)) path {
	a, b := p.fork(), p.fork()
	a.mem.Branch, b.mem.Branch = p.mem.Branch.Then(cond, line(4), true), p.mem.Branch.Then(sym.Not(cond), line(4), false)
	then(a)
	otherwise(b)
	joined := a.fork()
	joined.Join(constraint.FindFork(p.Space, &a.mem.Path, &b.mem.Path, 0), a.State, b.State)
	return joined
}

func TestOperationIsPendingUnderTheConditionOfItsPath(t *testing.T) {
	p := start()
	cond, q := p.NewBool(0), p.queue()
	p.submit("both", cuda, p.queue())
	p.submit("unwaited", cuda, q)
	joined := p.ifElse(cond, func(path) {}, func(p path) {
		p.Wait(cuda, pending.Wait{Queue: q})
		p.submit("started", cuda, q)
	})

	joined.expectPending(t, "both unwaited started")
	for i, want := range []sym.Value{p.One, cond, sym.Not(cond)} {
		if op := joined.Operations[i]; op.When != want || !op.Touches(p.x) {
			t.Errorf("%s is pending when %v, want %v", op.Name, op.When, want)
		}
	}
}

func TestOperationBehindALostTestOrdersOthersAndUsesNothing(t *testing.T) {
	p := start()
	q := p.queue()
	first := p.submit("first", cuda, p.queue())
	joined := p.ifElse(p.NewBool(sym.Havoc), func(p path) { p.submit("link", cuda, q, first.Events...) }, func(path) {})

	joined.expectPending(t, "first link")
	if uses := joined.Operations[1].Uses; len(uses) > 0 {
		t.Errorf("it still uses %+v", uses)
	}
	joined.Wait(cuda, pending.Wait{Queue: q})
	joined.expectPending(t, "")
}

func TestJoinKeepsTheHandlesAndEscapesOfEitherPath(t *testing.T) {
	p := start()
	a, b := p.submit("a", cuda, p.queue()), p.submit("b", cuda, p.queue())
	var made sym.Value
	joined := p.ifElse(p.NewBool(0), func(path) {}, func(p path) {
		made = p.NewHandle(pending.Handle{Synchronous: true})
		p.Escape(b.Queue)
	})
	if !joined.IsSynchronous(made) || joined.MayRace(a, b) {
		t.Errorf("the new handle is %+v; may race = %v", joined.Handle(made), joined.MayRace(a, b))
	}
}
