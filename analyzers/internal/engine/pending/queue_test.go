package pending_test

import (
	"testing"

	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/model"
)

func TestWhichQueuesOrderTheirWork(t *testing.T) {
	p := start()
	q, other, unknown := p.queue(), p.queue(), p.unknown()
	blocking, unordered := p.NewHandle(pending.Handle{Blocking: true}), p.NewHandle(pending.Handle{OutOfOrder: true})
	for _, c := range []struct {
		rule          string
		api           pending.Queues
		first, second sym.Value
		want          bool
	}{
		{"one queue", cuda, q, q, true},
		{"two queues", cuda, q, other, false},
		{"no queue", cuda, nil, nil, false},
		{"an out-of-order queue", cuda, unordered, unordered, false},
		{"an unseen queue of an in-order API", cuda, unknown, unknown, true},
		{"an unseen queue of an out-of-order API", sycl, unknown, unknown, false},
		{"an in-order queue of an out-of-order API", sycl, q, q, true},
		{"the default queue after a blocking one", cuda, blocking, p.Zero, true},
		{"a blocking queue after the default one", cuda, p.Zero, blocking, true},
		{"a non-blocking queue after the default one", cuda, p.Zero, q, false},
		{"a default queue for each thread", pending.Queues{API: cuda.API}, p.Zero, blocking, false},
	} {
		p := p.fork()
		first := p.submit("first", c.api, c.first)
		if got := p.submit("second", c.api, c.second).Follows(first); got != c.want {
			t.Errorf("%s: ordered = %v", c.rule, got)
		}
	}
}

func TestBarrierOrdersAnOutOfOrderQueue(t *testing.T) {
	p := start()
	q := p.NewHandle(pending.Handle{OutOfOrder: true})
	before := p.submit("before", sycl, q)
	barrier := &pending.Operation{ID: p.unknown(), API: sycl.API, Queue: q, Barrier: true}
	p.Order(sycl, barrier, pending.Events{})
	p.Add(barrier)
	if !p.submit("after", sycl, q).Follows(before) {
		t.Error("the work on both sides of the barrier is not ordered")
	}
}

func TestOrderOutlastsALongChainOfEndedOperations(t *testing.T) {
	p := start()
	first, busy := p.submit("first", cuda, p.queue()), p.queue()
	previous := p.submit("step", cuda, busy)
	for range 3 * event.MaxPending {
		next := p.submit("step", cuda, busy)
		p.Wait(cuda, pending.Wait{Events: pending.Events{Listed: previous.Events}})
		previous = next
	}
	if last := p.submit("last", cuda, busy, first.Events...); !last.Follows(first) || !last.Follows(previous) {
		t.Error("an operation does not follow those that it waits for")
	}
}

func TestWaitCompletesWhatItCoversAndAllBeforeThat(t *testing.T) {
	p := start()
	producer, consumer := p.queue(), p.queue()
	p.submit("copy", cuda, producer)
	recorded := p.submit("record", cuda, producer).Events
	p.submit("later", cuda, producer)
	p.submit("kernel", cuda, consumer, recorded...)
	p.submit("foreign", sycl, producer)

	for rule, c := range map[string]struct {
		wait pending.Wait
		left string
	}{
		"a queue":                   {pending.Wait{Queue: producer}, "kernel foreign"},
		"an event":                  {pending.Wait{Events: pending.Events{Listed: recorded}}, "later kernel foreign"},
		"a queue that has an event": {pending.Wait{Queue: consumer}, "later foreign"},
		"an idle queue":             {pending.Wait{Queue: p.queue()}, "copy record later kernel foreign"},
		"an unknown event":          {pending.Wait{Events: pending.Events{Any: true}}, "foreign"},
		"all":                       {pending.Wait{All: true}, "foreign"},
	} {
		t.Run(rule, func(t *testing.T) {
			p := p.fork()
			p.Wait(cuda, c.wait)
			p.expectPending(t, c.left)
		})
	}
}

func TestOperationRemembersTheWaitOfItsAPIThatMissedIt(t *testing.T) {
	p := start()
	own, foreign := p.submit("own", cuda, p.queue()), p.submit("foreign", sycl, p.queue())
	p.Wait(cuda, pending.Wait{Span: line(9), Queue: p.queue()})
	if p.Find(own.ID).MissedBy != line(9) || p.Find(foreign.ID).MissedBy.IsValid() {
		t.Errorf("missed by %v and by %v", p.Find(own.ID).MissedBy, p.Find(foreign.ID).MissedBy)
	}
}

func TestWeakenLowersTheHazardOfOneEventsOperations(t *testing.T) {
	p := start()
	freed, kept := p.submit("freed", cuda, nil), p.submit("kept", cuda, nil)
	p.Weaken(freed.Events[0])
	if a, b := p.Find(freed.ID).Uses[0].Hazard, p.Find(kept.ID).Uses[0].Hazard; a != model.Likely || b != model.Certain {
		t.Errorf("hazards %d and %d", a, b)
	}
}

func TestCaptureHandsAQueuesWorkToAGraph(t *testing.T) {
	p := start()
	op := p.operation("captured")
	op.Queue = p.queue()
	if p.BeginCapture(op.Queue); !p.Records(op.Queue) || p.Records(p.queue()) {
		t.Error("just the captured queue should record")
	}
	p.Record(op)
	graph := p.EndCapture(op.Queue)
	p.Work.Reset(p.NewHandle(pending.Handle{Records: true}))

	p.expectPending(t, "")
	if p.Records(op.Queue) || len(p.Recorded) != 1 || p.Recorded[0].Queue != graph {
		t.Errorf("after the capture: %+v", p.Recorded)
	}
	if p.Work.Reset(graph); len(p.Recorded) > 0 {
		t.Errorf("after the reset: %+v", p.Recorded)
	}
}
