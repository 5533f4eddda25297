package effect_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/model"
)

var streams = pending.Queues{API: &model.API{Title: "streams"}}

func (p *program) operation(line int32, stream sym.Value) *pending.Operation {
	op := p.Work.New(p.s, "receive", enginetest.Line(line))
	op.API, op.Queue, op.Hazard, op.Pageable = streams.API, stream, model.Certain, model.Certain
	p.s.Pending().Order(streams, op, pending.Events{})
	return op
}

// receive submits an operation that writes the array, as a copy from a device does.
func (p *program) receive(line int32, stream sym.Value, blocks bool) {
	p.s = p.Work.Submit(p.s, p.operation(line, stream), blocks, func(s *machine.State) *machine.State {
		p.Data.Fill(s, machine.Buffer{Address: p.array.Address(), Size: p.Int(arraySize), Origin: enginetest.At(line)}, nil)
		return s
	})
}

func TestAnOperationHoldsItsBufferUntilItsStreamIsWaitedFor(t *testing.T) {
	free := func(p *program) { p.Storage.Free(p.s, p.array.Address(), event.Freed, enginetest.At(3)) }
	wait := func(p *program, stream sym.Value) { p.s.Pending().Wait(streams, pending.Wait{Queue: stream}) }
	for name, c := range map[string]struct {
		then func(p *program, own, other sym.Value)
		want []string
	}{
		"the host writes":           {func(p *program, _, _ sym.Value) { p.store(3, 0) }, []string{"HostConflict 3"}},
		"the host frees":            {func(p *program, _, _ sym.Value) { free(p) }, []string{"PendingDeath 3"}},
		"it waits first":            {func(p *program, own, _ sym.Value) { wait(p, own); free(p) }, nil},
		"it waits for another":      {func(p *program, _, other sym.Value) { wait(p, other); free(p) }, []string{"PendingDeath 3"}},
		"the same stream writes":    {func(p *program, own, _ sym.Value) { p.receive(2, own, false) }, nil},
		"another stream writes":     {func(p *program, _, other sym.Value) { p.receive(2, other, false) }, []string{"Race 2"}},
		"a blocking call is a wait": {func(p *program, own, _ sym.Value) { p.receive(2, own, true); free(p) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			own, other := p.s.Pending().NewHandle(pending.Handle{}), p.s.Pending().NewHandle(pending.Handle{})
			p.receive(1, own, false)
			c.then(p, own, other)
			p.wantFaults(t, c.want...)
		})
	}
}

func TestARecordedOperationDoesNothingUntilItIsReplayed(t *testing.T) {
	p := newProgram()
	p.store(1, 41)
	p.receive(2, p.s.Pending().NewHandle(pending.Handle{Records: true}), false)
	p.wantValue(t, 3, 41)
	p.Work.Replay(p.s, p.operation(4, p.Zero), p.s.Pending().Recorded[0])
	p.store(5, 0)
	p.wantFaults(t, "HostConflict 5")
}
