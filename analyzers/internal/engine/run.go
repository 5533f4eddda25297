package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// edge is a path on its way to a block, or out of the graph if that is nil.
type edge struct {
	to    *ir.Block
	state *state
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

// walk executes the blocks of a graph or of one pass of a loop, in order, so that all paths to a
// block have arrived and can be joined before it runs.
type walk struct {
	*machine
	graph *flow.Graph
	loop  *flow.Loop
	mode  headerMode
	queue []edge
	// latches holds the paths that go round the loop again, and exits those that leave.
	latches []*state
	exits   []edge
}

// runGraph executes a function's or a directive's body.
func (x *machine) runGraph(g *ir.Graph, s *state) []*state {
	w := walk{machine: x, graph: x.flow.Graph(g), queue: []edge{{g.Blocks[0], s}}}
	w.run()
	ends := make([]*state, len(w.exits))
	for i, exit := range w.exits {
		ends[i] = exit.state
	}
	return x.joinAll(ends)
}

func (w *walk) run() {
	for len(w.queue) > 0 && w.ctx.Err() == nil {
		b := w.queue[0].to
		var arrived []*state
		for len(w.queue) > 0 && w.queue[0].to == b {
			arrived, w.queue = append(arrived, w.queue[0].state), w.queue[1:]
		}
		for _, s := range w.joinAll(arrived) {
			inner := w.graph.Blocks[b.Index].Loop
			if inner == w.loop {
				w.runBlock(b, s)
			} else if inner.Header == b {
				for _, exit := range w.runLoop(w.graph, inner, s) {
					w.send(b, exit.to, exit.state)
				}
			}
		}
	}
}

func (w *walk) send(from, to *ir.Block, s *state) {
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

func (w *walk) runBlock(b *ir.Block, s *state) {
	if w.graph.Blocks[b.Index].Resumes && len(b.Instrs) > 0 {
		// The last instruction is the call that would end the path.
		b = &ir.Block{Index: b.Index, Instrs: b.Instrs[:len(b.Instrs)-1], Exit: b.Exit}
	}
	for _, s := range w.runInstrs(b, s, func(call *ir.Call, s *state) {
		s.thrown = call.Unwind == nil
		w.send(b, call.Unwind, s)
	}) {
		w.instr, w.block, w.serial = nil, b, 0
		w.leave(b, s)
	}
}

// runInstrs executes a block up to its exit, and hands the paths that throw to unwind.
func (x *machine) runInstrs(b *ir.Block, s *state, unwind func(*ir.Call, *state)) []*state {
	states := []*state{s}
	x.entry.steps += len(b.Instrs) + 1
	returns, _ := b.Exit.(*ir.Return)
	tail := len(b.Instrs)
	for returns != nil && tail > 0 && endsVariable(b.Instrs[tail-1]) {
		tail--
	}
	defer func(f *frame) { f.ending = nil }(x.frame)
	x.frame.running = b
	for i, instr := range b.Instrs {
		if i == tail {
			x.frame.ending = returns
		}
		var next []*state
		for j, s := range states {
			x.instr, x.block, x.serial = instr, nil, 0
			switch instr := instr.(type) {
			case *ir.Call:
				x.frame.calling = instr
				for _, after := range x.call(s, instr) {
					if after.thrown {
						unwind(instr, after)
					} else {
						next = append(next, after)
					}
				}
			case *ir.Directive:
				next = append(next, x.directive(s, instr)...)
			default:
				x.simple(s, instr)
				next = states[:j+1]
			}
		}
		if len(next) > len(states) {
			next = x.joinAll(next)
		}
		states = next
	}
	return states
}

func endsVariable(instr ir.Instr) bool {
	switch instr := instr.(type) {
	case *ir.End:
		return true
	case *ir.Call:
		return instr.Callee != nil && instr.Callee.IsDestructor()
	case *ir.Store:
		addr, ok := instr.Addr.(*ir.LocalAddr)
		return ok && addr.Local.Register
	}
	return false
}

func (w *walk) leave(b *ir.Block, s *state) {
	switch exit := b.Exit.(type) {
	case *ir.Jump:
		w.spend(b, s)
		w.send(b, exit.To, s)
	case *ir.Branch:
		cond := sym.Truth(w.eval(s, exit.Cond))
		w.spend(b, s)
		then, otherwise := w.branch(b, exit, s, cond)
		w.send(b, exit.Then, then)
		w.send(b, exit.Else, otherwise)
	case *ir.Return:
		s.result = nil
		if exit.Value != nil {
			s.result = w.nameFloat(w.eval(s, exit.Value))
		}
		w.spend(b, s)
		if w.graph != w.flow.Graph(w.frame.function.Body) || w.leaveFunction(s, exit) {
			w.send(b, nil, s)
		}
	case *ir.Throw:
		s.thrown = true
		w.send(b, nil, s)
	case *ir.Halt:
		if w.graph.Blocks[b.Index].Resumes {
			s.ghost = true
			w.send(b, exit.Resume, s)
		}
	}
}

func (w *walk) spend(b *ir.Block, s *state) {
	for _, register := range w.graph.Blocks[b.Index].Spent {
		if o := w.frame.locals[register.Index]; o != nil {
			w.discard(s, o)
		}
	}
}

func (w *walk) branch(b *ir.Block, exit *ir.Branch, s *state, cond value) (then, otherwise *state) {
	only := func(taken bool) (then, otherwise *state) {
		if taken {
			return s, nil
		}
		return nil, s
	}
	prefer := func(taken bool) (then, otherwise *state) {
		answer := s.facts.Decide(cond)
		if answer != sym.Unknown {
			return only(answer == sym.Yes)
		}
		s.assume(sym.Choose(w.boolean(taken), cond, sym.Not(cond)))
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
	cond = w.noteTest(s, cond)
	if doomed := w.graph.Blocks[exit.Else.Index].Doomed; doomed != w.graph.Blocks[exit.Then.Index].Doomed {
		return prefer(doomed)
	}
	return s.split(cond, exit.Span)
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

// simple executes an instruction that does not fork.
func (x *machine) simple(s *state, instr ir.Instr) {
	switch instr := instr.(type) {
	case *ir.Begin:
		size := x.sizeOf(instr.Local.Type)
		if instr.Size != nil {
			size = x.eval(s, instr.Size)
		}
		x.begin(s, x.localObject(instr.Local), size)
	case *ir.End:
		x.end(s, x.localObject(instr.Local), death{how: event.ScopeEnd, at: instr.Span, automatic: true})
	case *ir.Store:
		v := x.eval(s, instr.Value)
		x.store(s, x.eval(s, instr.Addr), v, instr.Type, origin{span: instr.Span, addr: instr.Addr})
	case *ir.Copy:
		x.copy(s,
			buffer{x.eval(s, instr.Dst), x.sizeOf(instr.Type), origin{span: instr.Span, addr: instr.Dst}},
			buffer{x.eval(s, instr.Src), x.sizeOf(instr.Type), origin{span: instr.Span, addr: instr.Src, padded: true}})
	case *ir.Fill:
		x.fill(s, buffer{x.eval(s, instr.Dst), x.eval(s, instr.Size), origin{span: instr.Span, addr: instr.Dst}}, instr.Zero, true)
	case *ir.New:
		o := x.allocate(s, event.Storage{Class: event.Heap, Born: instr.Span}, x.eval(s, instr.Size))
		o.memory = model.HeapMemory
		x.store(s, x.eval(s, instr.Dest), o.address(), nil, origin{span: instr.Span, addr: instr.Dest})
	case *ir.Delete:
		x.free(s, x.eval(s, instr.Pointer), event.Freed, origin{span: instr.Span, addr: instr.Pointer})
	}
}
