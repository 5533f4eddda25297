package openacc

import (
	"strconv"

	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
	"omplint/internal/model"
)

func (c construct) queues() pending.Queues { return pending.Queues{API: model.OpenACC()} }

// queueNumber evaluates the queue that a clause names.
func (c construct) queueNumber(s *machine.State, clause *ir.Clause) sym.Value {
	if clause.Value == nil {
		return s.DefaultQueue
	}
	return s.QueueNumber(c.Eval(s, clause.Value))
}

// awaited returns the queues that the wait clauses name. A nil one stands for all.
func (c construct) awaited(s *machine.State) (queues []sym.Value) {
	for _, clause := range c.Directive.Clauses {
		if clause.Kind == ir.Wait && clause.Value == nil {
			return []sym.Value{nil}
		} else if clause.Kind == ir.Wait {
			queues = append(queues, pending.NumberedQueue(c.queueNumber(s, clause)))
		}
	}
	if queues == nil && c.Directive.Has(ir.WaitForQueues) {
		return []sym.Value{nil}
	}
	return queues
}

func (c construct) waitForClauses(s *machine.State) {
	for _, queue := range c.awaited(s) {
		wait := pending.Wait{Span: c.Directive.NameSpan, All: queue == nil, Queue: queue}
		if l := c.Loop; l != nil && l.StandsForMany() && queue != nil && queue.Is(sym.Passing) {
			wait.Loop = l.Loop
		}
		c.NoteWait(true)
		s.Pending().Wait(c.queues(), wait)
	}
}

// inQueue runs a body in the queue of the async clause or else at once, after the queues of the wait clauses.
func (c construct) inQueue(s *machine.State, body effect.Body) []*machine.State {
	return c.schedule(s, true, body)
}

// atEndOfRegion is inQueue for what a data construct does at its end, which waits for nothing.
func (c construct) atEndOfRegion(s *machine.State, body effect.Body) []*machine.State {
	return c.schedule(s, false, body)
}

func (c construct) schedule(s *machine.State, waits bool, body effect.Body) (ends []*machine.State) {
	number := c.Int(ir.AsyncSync)
	if clause := c.Directive.Clause(ir.Async); clause != nil {
		number = c.queueNumber(s, clause)
	}
	var place func(*machine.State, sym.Value)
	place = func(s *machine.State, number sym.Value) {
		switch a := number.Atom(); {
		case s == nil:
		case a != nil && a.Kind == sym.Choice && (a.X == c.Int(ir.AsyncSync) || a.Y == c.Int(ir.AsyncSync)):
			then, otherwise := s.Split(a.If, ir.Span{})
			place(then, a.X)
			place(otherwise, a.Y)
		case number == c.Int(ir.AsyncSync):
			ends = append(ends, c.atOnce(s, waits, body))
		default:
			ends = append(ends, c.submit(s, number, waits, body))
		}
	}
	place(s, number)
	return ends
}

func (c construct) newOperation(s *machine.State, number sym.Value) *pending.Operation {
	d := c.Directive
	op := c.Work.New(s, d.Name, d.NameSpan)
	op.Directive, op.API, op.Queue, op.Hazard, op.Pageable = d, model.OpenACC(), pending.NumberedQueue(number), model.Certain, model.Certain
	return op
}

// atOnce runs a synchronous directive, which waits for no queue that it does not name.
func (c construct) atOnce(s *machine.State, waits bool, body effect.Body) *machine.State {
	if waits {
		c.waitForClauses(s)
	}
	if len(s.Pending().Operations) == 0 && c.Operation == nil {
		return body(s)
	}
	op := c.newOperation(s, c.Int(ir.AsyncSync))
	s.Pending().Order(c.queues(), op, pending.Events{})
	s.Pending().Complete(op.Follows)
	return c.Work.Perform(s, op, false, body)
}

func (c construct) submit(s *machine.State, number sym.Value, waits bool, body effect.Body) *machine.State {
	op := c.newOperation(s, number)
	op.Wait, op.LoopsRun = c.waitHint(number), c.LoopsRun(s)
	if !number.Is(sym.Passing|sym.Havoc) && !number.IsConst() && s.Facts.Decide(sym.Compare(ir.Ge, number, c.Zero)) == sym.Unknown {
		// Programs pass a negative number for "no queue", and test for it before they wait.
		op.When = sym.Compare(ir.Ge, number, c.Zero)
	}
	s.Pending().Order(c.queues(), op, pending.Events{})
	if waits {
		for _, queue := range c.awaited(s) {
			s.Pending().OrderAfter(c.queues(), op, pending.Wait{All: queue == nil, Queue: queue})
		}
	}
	return c.Work.Perform(s, op, true, body)
}

// waitHint returns the directive that waits for a queue, by a name that is in scope.
func (c construct) waitHint(number sym.Value) string {
	const wait = "#pragma acc wait"
	if load, ok := c.Directive.Clause(ir.Async).Value.(*ir.Load); ok && ir.PointerOf(load.Addr) == nil && ir.Spell(load.Addr) != "" {
		if _, isElement := load.Addr.(*ir.Index); !isElement {
			return wait + "(" + ir.Spell(load.Addr) + ")"
		}
	}
	if written, ok := c.Directive.Clause(ir.Async).Value.(*ir.Const); ok && number.IsConst() && written.Value >= 0 {
		return wait + "(" + strconv.FormatInt(written.Value, 10) + ")"
	}
	return wait
}
