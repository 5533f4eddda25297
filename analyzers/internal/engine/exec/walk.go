package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// edge is a path on its way to a block, or out of the graph if that is nil.
type edge struct {
	to    *ir.Block
	state *machine.State
}

// headerMode says what becomes of a loop's test where the path does not decide it.
type headerMode uint8

const (
	eitherWay headerMode = iota
	preferInside
	// preferOutside drops a path that must stay inside.
	preferOutside
	// The last two hold whatever the test says.
	forceInside
	forceOutside
)

// walk executes the blocks of a graph, or of one pass of a loop.
type walk struct {
	*Interpreter
	graph *flow.Graph
	loop  *flow.Loop
	mode  headerMode
	queue []edge
	// latches holds the paths that go round the loop again, and exits those that leave.
	latches []*machine.State
	exits   []edge
}

func (w *walk) run() {
	for len(w.queue) > 0 && !w.budget.Cancelled() {
		b := w.queue[0].to
		var arrived []*machine.State
		for len(w.queue) > 0 && w.queue[0].to == b {
			arrived, w.queue = append(arrived, w.queue[0].state), w.queue[1:]
		}
		for _, s := range w.Paths.JoinAll(arrived) {
			inner := w.graph.Blocks[b.Index].Loop
			if inner == w.loop {
				w.runBlock(b, s)
			} else if inner.Header == b {
				for _, exit := range w.loops.run(w.graph, inner, s) {
					w.send(b, exit.to, exit.state)
				}
			}
		}
	}
}

func (w *walk) send(from, to *ir.Block, s *machine.State) {
	order := func(b *ir.Block) int { return w.graph.Blocks[b.Index].Order }
	switch {
	case s == nil:
	case to == nil || w.loop != nil && !w.loop.Holds(w.graph.Blocks[to.Index].Loop):
		w.exits = append(w.exits, edge{to, s})
	case w.loop != nil && to == w.loop.Header:
		w.latches = append(w.latches, s)
	case order(to) > order(from):
		i, _ := slices.BinarySearchFunc(w.queue, order(to)+1, func(e edge, n int) int { return order(e.to) - n })
		w.queue = slices.Insert(w.queue, i, edge{to, s})
	}
}

func (w *walk) runBlock(b *ir.Block, s *machine.State) {
	w.budget.noteBlock(w.graph, b)
	if w.graph.Blocks[b.Index].Resumes && len(b.Instrs) > 0 {
		// The last instruction is the call that would end the path.
		b = &ir.Block{Index: b.Index, Instrs: b.Instrs[:len(b.Instrs)-1], Exit: b.Exit}
	}
	for _, s := range w.runInstrs(b, s, func(call *ir.Call, s *machine.State) {
		s.Thrown = call.Unwind == nil
		w.send(b, call.Unwind, s)
	}) {
		w.AtExit(b)
		w.leave(b, s)
	}
}

func (w *walk) leave(b *ir.Block, s *machine.State) {
	switch exit := b.Exit.(type) {
	case *ir.Jump:
		w.endRegisters(b, s)
		w.send(b, exit.To, s)
	case *ir.Branch:
		cond := sym.Truth(w.Eval(s, exit.Cond))
		w.endRegisters(b, s)
		then, otherwise := w.branch(b, exit, s, cond)
		w.send(b, exit.Then, then)
		w.send(b, exit.Else, otherwise)
	case *ir.Return:
		s.Result = nil
		if exit.Value != nil {
			s.Result = w.NameFloat(w.Eval(s, exit.Value))
		}
		w.endRegisters(b, s)
		if w.graph != w.Flow.Graph(w.Frame.Function.Body) || w.leaveFunction(s, exit) {
			w.send(b, nil, s)
		}
	case *ir.Throw:
		s.Thrown = true
		w.send(b, nil, s)
	case *ir.Halt:
		if w.graph.Blocks[b.Index].Resumes {
			s.PastHalt = true
			w.send(b, exit.Resume, s)
		}
	}
}

func (w *walk) endRegisters(b *ir.Block, s *machine.State) {
	for _, register := range w.graph.Blocks[b.Index].Spent {
		if o := w.Variables.Objects()[register.Index]; o != nil {
			w.Storage.Discard(s, o)
		}
	}
}

func (w *walk) branch(b *ir.Block, exit *ir.Branch, s *machine.State, cond sym.Value) (then, otherwise *machine.State) {
	w.RelyOnTest(cond)
	only := func(taken bool) (then, otherwise *machine.State) {
		if taken {
			return s, nil
		}
		return nil, s
	}
	prefer := func(taken bool) (then, otherwise *machine.State) {
		answer := s.Facts.Decide(cond)
		if answer != sym.Unknown {
			return only(answer == sym.Yes)
		}
		s.Assume(sym.Choose(w.Bool(taken), cond, sym.Not(cond)))
		return only(taken)
	}
	if inside, tests := loopTest(w.graph, w.loop); tests && b == w.loop.Header {
		switch w.mode {
		case preferInside:
			return prefer(inside)
		case preferOutside:
			if then, otherwise = prefer(!inside); inside {
				return nil, otherwise
			}
			return then, nil
		case forceInside:
			return only(inside)
		case forceOutside:
			return only(!inside)
		case eitherWay:
		}
	}
	if doomed := w.graph.Blocks[exit.Else.Index].Doomed; doomed != w.graph.Blocks[exit.Then.Index].Doomed {
		if w.Summary == nil && continuesTest(s, cond) {
			// Which of its parts let the path pass must outlast their join.
			s.Take(sym.Choose(w.Bool(doomed), cond, sym.Not(cond)), exit.Span, doomed)
		}
		if doomed {
			w.noteReadsBeforeHalt(s, exit.Else)
		} else {
			w.noteReadsBeforeHalt(s, exit.Then)
		}
		return prefer(doomed)
	}
	switch then, otherwise = s.Split(w.NoteTest(s, cond), exit.Span); {
	case then == nil:
		w.noteUnreachedCode(otherwise, w.graph, exit.Then)
	case otherwise == nil:
		w.noteUnreachedCode(then, w.graph, exit.Else)
	}
	return then, otherwise
}

// continuesTest reports whether a condition is open, and tests a number that the path's last branch did,
// as the second part of "mode != 1 && mode != 2" does.
func continuesTest(s *machine.State, cond sym.Value) bool {
	return s.Branch != nil && s.Branch.Span.IsValid() && cond.Flags == 0 && s.Facts.Decide(cond) == sym.Unknown && cond.Mentions(func(a *sym.Atom) bool {
		return a.Kind == sym.Symbol && s.Branch.Cond.Has(a)
	})
}

// loopTest reports whether a loop's header ends in its test, and which outcome stays inside.
func loopTest(g *flow.Graph, l *flow.Loop) (inside, tests bool) {
	if l == nil {
		return false, false
	}
	exit, ok := l.Header.Exit.(*ir.Branch)
	if !ok {
		return false, false
	}
	inside = l.Holds(g.Blocks[exit.Then.Index].Loop)
	isLatch := exit.Then == l.Header || exit.Else == l.Header
	return inside, inside != l.Holds(g.Blocks[exit.Else.Index].Loop) && !isLatch
}
