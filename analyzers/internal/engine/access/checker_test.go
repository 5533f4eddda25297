package access_test

import (
	"testing"

	"omplint/analyzers/internal/engine/access"
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/internal/event"
	"omplint/internal/model"
)

const read, write = false, true

// program plays a program that has one array, of 100 bytes, and one device.
type program struct {
	*access.Checker
	s     *machine.State
	array *memory.Object
}

func newProgram() *program {
	m, s := enginetest.Blank()
	p := &program{access.NewChecker(m), s, m.Heap.NewObject(event.Storage{Name: "a", Class: event.Heap})}
	s.Set(p.array, &memory.Content{Size: m.Int(100)})
	return p
}

// put gives the device an entry for the bytes from lo to hi, and returns the device's copy.
func (p *program) put(lo, hi int64, withValues bool) *memory.Object {
	sec := &device.Section{
		Interval: constraint.Bytes(p.Int(lo), hi-lo), Object: p.array, Site: enginetest.Site(1, "a"), Base: p.Zero, Element: 1, To: withValues,
	}
	tables := p.s.Devices()
	m := tables.Retain(tables.Create(sec, p.Zero), sec, true)
	if withValues {
		tables.Upload(sec, m, true)
	}
	return m.Copy
}

func (p *program) touch(line int32, write bool, o *memory.Object, lo, hi int64) {
	p.Use(p.s, machine.Buffer{Address: o.Address().Plus(lo), Size: p.Int(hi - lo), Origin: enginetest.At(line)}, write)
}

func (p *program) kernel(body func()) {
	defer p.Restore(p.Scope)
	summary := &machine.Summary{Start: p.s.Branch}
	p.Kernel, p.Summary = &machine.Kernel{Directive: enginetest.Directive(2), Device: p.Zero}, summary
	body()
	p.Summary = nil
	p.Settle(p.s, summary)
}

func TestAReadIsBadOnlyWhereTheOtherCopyWasWritten(t *testing.T) {
	for name, c := range map[string]struct {
		lo, hi int64
		want   []string
	}{
		"the same bytes":   {10, 20, []string{"BadRead 4"}},
		"the last of them": {19, 30, []string{"BadRead 4"}},
		"just before":      {0, 10, nil},
		"just after":       {20, 30, nil},
		"no bytes":         {15, 15, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			onDevice := p.put(0, 100, true)
			p.kernel(func() { p.touch(3, write, onDevice, 10, 20) })
			p.touch(4, read, p.array, c.lo, c.hi)
			enginetest.WantFaults(t, p.Machine, c.want...)
		})
	}
}

func TestABadReadNamesTheCopyAndTheWriteThatItMisses(t *testing.T) {
	for name, c := range map[string]struct {
		play func(*program)
		want event.BadReadKind
	}{
		"the host misses a kernel's write": {func(p *program) {
			onDevice := p.put(0, 100, true)
			p.kernel(func() { p.touch(3, write, onDevice, 0, 8) })
			p.touch(4, read, p.array, 0, 8)
		}, event.HostStale},
		"a kernel misses the host's write": {func(p *program) {
			onDevice := p.put(0, 100, true)
			p.touch(3, write, p.array, 0, 8)
			p.kernel(func() { p.touch(4, read, onDevice, 0, 8) })
		}, event.DeviceStale},
		"nothing was ever copied": {func(p *program) {
			p.touch(3, write, p.array, 0, 8)
			onDevice := p.put(0, 100, false)
			p.kernel(func() { p.touch(4, read, onDevice, 0, 8) })
		}, event.DeviceUninitialized},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			c.play(p)
			enginetest.WantFaults(t, p.Machine, "BadRead 4")
			if got := p.Journal.Log.BadReads[0]; got.Kind != c.want || got.Write.Line != 3 || !got.Certain {
				t.Errorf("kind %v, write on line %d, certain %v; want %v, 3, true", got.Kind, got.Write.Line, got.Certain, c.want)
			}
		})
	}
}

func TestAKernelsAccessesCountInTheirOrder(t *testing.T) {
	p := newProgram()
	onDevice := p.put(0, 100, false)
	p.kernel(func() {
		p.touch(3, read, onDevice, 0, 8)
		p.touch(4, write, onDevice, 0, 8)
		p.touch(5, read, onDevice, 0, 8)
		// Nothing is settled before the kernel ends.
		enginetest.WantFaults(t, p.Machine)
	})
	enginetest.WantFaults(t, p.Machine, "BadRead 3")
}

func TestOnlyARealReadIsEvidenceAndOnlyOnce(t *testing.T) {
	p := newProgram()
	onDevice := p.put(0, 100, true)
	p.kernel(func() { p.touch(3, write, onDevice, 0, 100) })

	p.Use(p.s, machine.Buffer{Address: p.array.Address(), Size: p.One, Origin: machine.Origin{Span: enginetest.Line(4), Possible: true}}, read)
	p.Quiet = true
	p.touch(5, read, p.array, 0, 8)
	p.Quiet = false
	p.touch(6, read, p.array, 0, 8)
	p.touch(6, read, p.array, 8, 16)
	enginetest.WantFaults(t, p.Machine, "BadRead 6")
}

func TestAKernelMustStayInsideItsSection(t *testing.T) {
	for name, c := range map[string]struct {
		lo, hi int64
		want   []string
	}{
		"all of it":       {10, 20, nil},
		"one byte before": {9, 20, []string{"StrayAccess 3"}},
		"one byte after":  {10, 21, []string{"StrayAccess 3"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			onDevice := p.put(10, 20, true)
			p.kernel(func() { p.touch(3, write, onDevice, c.lo, c.hi) })
			enginetest.WantFaults(t, p.Machine, c.want...)
		})
	}
}

func TestAKernelCanFollowAHostAddressOnlyToMemoryThatItShares(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(*program)
		want    []string
	}{
		"ordinary memory": {func(*program) {}, []string{"UnmappedAccess 3"}},
		"managed memory":  {func(p *program) { p.array.Kind = memory.Managed }, nil},
		"unified memory":  {func(p *program) { p.Platform.Unified = true }, nil},
		"memory that code out of sight may have mapped": {func(p *program) { p.s.Invalidate(p.array, p.Loss(event.NoBody)) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			c.prepare(p)
			p.kernel(func() { p.touch(3, read, p.array, 0, 8) })
			enginetest.WantFaults(t, p.Machine, c.want...)
		})
	}
}

func TestAnAddressMustBelongToTheSideThatUsesIt(t *testing.T) {
	p := newProgram()
	onDevice := p.put(0, 100, true)
	p.RequireDevicePointer(p.s, onDevice.Address(), enginetest.Line(3), "a", "gemm")
	p.Use(p.s, machine.Buffer{Address: onDevice.Address(), Size: p.One, Origin: machine.Origin{Span: enginetest.Line(4), AnySpace: true}}, read)
	p.touch(5, read, onDevice, 0, 8)
	p.RequireDevicePointer(p.s, p.array.Address(), enginetest.Line(6), "a", "gemm")

	enginetest.WantFaults(t, p.Machine, "WrongSpace 5", "WrongSpace 6")
	if found := p.Journal.Log.WrongSpaces; found[0].Misuse != event.FollowedByHost || found[1].Misuse != event.GivenForDevice || found[1].Consumer != "gemm" {
		t.Errorf("got %+v, want an access by the host and then a pointer given to gemm", found)
	}
}

func TestTheHostConflictsWithPendingWorkIfEitherWritesTheSameBytes(t *testing.T) {
	conflict := []string{"HostConflict 4"}
	for name, c := range map[string]struct {
		operation, host bool
		lo              int64
		want            []string
	}{
		"both read":            {read, read, 0, nil},
		"the host writes":      {read, write, 0, conflict},
		"the operation writes": {write, read, 0, conflict},
		"other bytes":          {write, write, 50, nil},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProgram()
			op := &pending.Operation{ID: p.Unknown(nil), When: p.One, Start: p.s.Fork().Memory(), Pageable: model.Certain}
			p.Operation = op
			p.touch(3, c.operation, p.array, 0, 50)
			p.Operation = nil
			p.s.Pending().Add(op)

			p.touch(4, c.host, p.array, c.lo, c.lo+8)
			enginetest.WantFaults(t, p.Machine, c.want...)
		})
	}
}
