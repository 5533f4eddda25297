package effect_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

// program plays a program with an array of four ints on the heap. Each step takes its line.
type program struct {
	*effect.Set
	s     *machine.State
	array *memory.Object
}

const arraySize = 16

// The ways to transfer a section.
var (
	neither = device.Section{}
	to      = device.Section{To: true}
	from    = device.Section{From: true}
)

func newProgram() *program {
	m, s := enginetest.Blank()
	p := &program{Set: effect.NewSet(m), s: s}
	p.array = p.allocate(event.Heap, arraySize)
	return p
}

func (p *program) allocate(class event.StorageClass, size int64) *memory.Object {
	return p.Storage.Allocate(p.s, event.Storage{Class: class}, p.Int(size))
}

// transfer returns a transfer of the array, or of the interval that sec has, to or from device 0.
func (p *program) transfer(line int32, sec device.Section) *effect.Transfer {
	if sec.Lo == nil {
		sec.Interval = constraint.Bytes(p.Zero, arraySize)
	}
	sec.Object, sec.Site, sec.Start, sec.Base, sec.Element = p.array, enginetest.Site(line, "a"), p.Zero, p.Zero, 4
	return &effect.Transfer{Set: p.Set, Device: p.Zero, Sections: []device.Section{sec}}
}

// firstElementBack copies a[0] to the host. The values in a longer section would become unknown.
func (p *program) firstElementBack() device.Section {
	return device.Section{Interval: constraint.Bytes(p.Zero, 4), From: true}
}

// launch runs a kernel that is given the device's address of the array.
func (p *program) launch(line int32, body func(s *machine.State, array *memory.Object)) {
	p.s = p.Launch(p.s, effect.Launch{
		Directive: enginetest.Directive(line), Device: p.Zero,
		Bind: func(*machine.State) []*memory.Object { return nil },
		Body: func(s *machine.State) *machine.State {
			array, _ := s.Resolve(s.Devices().Translate(p.array.Address(), p.Zero))
			body(s, array)
			return s
		},
	})
}

// increment launches a[0] += 1.
func (p *program) increment(line int32) {
	p.launch(line, func(s *machine.State, array *memory.Object) {
		v := p.Data.Load(s, array.Address(), enginetest.Int, enginetest.At(line))
		p.Data.Store(s, array.Address(), v.Plus(1), enginetest.Int, enginetest.At(line))
	})
}

func (p *program) store(line int32, n int64) {
	p.Data.Store(p.s, p.array.Address(), p.Int(n), enginetest.Int, enginetest.At(line))
}

func (p *program) wantValue(t *testing.T, line int32, want int64) {
	t.Helper()
	if got := p.Data.Load(p.s, p.array.Address(), enginetest.Int, enginetest.At(line)); got != p.Int(want) {
		t.Errorf("line %d reads %v, want %d", line, got, want)
	}
}

func (p *program) wantFaults(t *testing.T, want ...string) {
	t.Helper()
	p.Close()
	enginetest.WantFaults(t, p.Machine, want...)
}

func TestAScalarGoesToTheDeviceAndComesBack(t *testing.T) {
	p := newProgram()
	p.store(1, 41)
	p.transfer(2, to).Map(p.s)
	p.increment(3)
	p.transfer(4, p.firstElementBack()).Unmap(p.s)
	p.wantValue(t, 5, 42)
	p.Storage.Free(p.s, p.array.Address(), event.Freed, enginetest.At(6))
	p.wantFaults(t)
}

func TestWithoutACopyBackTheHostReadsItsOldValue(t *testing.T) {
	p := newProgram()
	p.store(1, 41)
	p.transfer(2, to).Map(p.s)
	p.increment(3)
	p.transfer(4, neither).Unmap(p.s)
	p.wantValue(t, 5, 41)
	p.wantFaults(t, "BadRead 5")
	if got := p.Journal.Log.BadReads[0]; got.Kind != event.HostStale || got.Cause != event.WrongMapType || got.Site.Span().Line != 4 {
		t.Errorf("got %+v, want the unmap on line 4 to be blamed for a stale host", got)
	}
}

func TestACopyBackUndoesTheHostsNewerWrite(t *testing.T) {
	p := newProgram()
	p.store(1, 41)
	p.transfer(2, to).Map(p.s)
	p.store(3, 7)
	p.transfer(4, p.firstElementBack()).Unmap(p.s)
	p.wantValue(t, 5, 41)
	p.wantFaults(t, "LostWrite 5")
}

func TestAForkedPathIsNotChangedByTheOthersEffects(t *testing.T) {
	p := newProgram()
	p.store(1, 41)
	p.transfer(2, to).Map(p.s)
	other := p.s.Fork()
	p.increment(3)
	p.transfer(4, from).Unmap(p.s)

	p.s = other
	p.wantValue(t, 5, 41)
	if got := p.count(); got != 1 {
		t.Errorf("the count is %d, want 1", got)
	}
	p.wantFaults(t)
}

// count returns the array's references on all devices.
func (p *program) count() (n int) {
	for _, m := range p.s.Devices().Usage(p.array).Mappings {
		n += m.Count()
	}
	return n
}
