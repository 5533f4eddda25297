package device_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// path is a path with a block a of 800 bytes. Its helpers work on device 0.
type path struct {
	device.Tables
	*point.Clock
	mem *memory.State
	log *event.Log
	a   *memory.Object
}

var unseenCall = &event.Loss{Reason: event.NoBody, At: line(3)}

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

func start() path {
	at, j := &point.Point{}, journal.New()
	at.Enter(&ir.Function{Callee: &ir.Callee{Name: "f"}}, ir.Span{}, 0)
	clock := point.NewClock(sym.NewSpace(), at, j)
	platform := device.NewPlatform(clock, nil, false)
	mem := new(platform.Heap.Start(nil))
	p := path{Tables: platform.On(mem), Clock: clock, mem: mem, log: &j.Log}
	p.a = p.malloc()
	return p
}

func (p path) fork() path {
	p.mem = new(*p.mem)
	p.Tables = p.On(p.mem)
	return p
}

func (p path) malloc() *memory.Object {
	o := p.Heap.NewObject(event.Storage{Class: event.Heap})
	p.mem.Set(o, &memory.Content{Size: p.Int(800)})
	return o
}

func (p path) bytes(lo, hi int64) constraint.Interval { return constraint.Bytes(p.Int(lo), hi-lo) }

// section returns some bytes of a, with a site of their own.
func (p path) section(lo, hi int64) *device.Section {
	return &device.Section{Object: p.a, Interval: p.bytes(lo, hi), Base: p.Zero, Site: event.Site{Item: &ir.Item{Span: line(2)}}}
}

// alloc is "target enter data map(alloc: ...)" of a section that is absent, and enter the same with "to".
func (p path) alloc(sec *device.Section) *device.Mapping {
	return p.Retain(p.Create(sec, p.Zero), sec, true)
}

func (p path) enter(sec *device.Section) *device.Mapping {
	sec.To = true
	p.Upload(sec, p.alloc(sec), true)
	return p.Usage(sec.Object).Mappings[len(p.Usage(sec.Object).Mappings)-1]
}

// entry returns the present version of a's first entry, which each change replaces.
func (p path) entry() *device.Mapping { return p.Usage(p.a).Mappings[0] }

func (p path) writeTo(o *memory.Object, lo, hi int64) device.Write {
	at := p.bytes(lo, hi)
	return device.Write{Object: o, Span: line(7), Footprint: &constraint.Footprint{Sets: []constraint.ByteSet{constraint.Dense(at)}, Reach: at, When: p.One}}
}

func (p path) hostWrites(lo, hi int64) { p.Wrote(p.writeTo(p.a, lo, hi)) }

func (p path) kernelWrites(lo, hi int64) { p.Wrote(p.writeTo(p.entry().Copy, lo, hi)) }

func (p path) store(o *memory.Object, offset int64, v sym.Value) {
	p.mem.Write(o, memory.ScalarCell(p.Int(offset), 8, v, false))
}

func (p path) load(o *memory.Object, offset int64) sym.Value {
	return p.mem.Read(o, p.Int(offset), 8, false)
}

type stale struct {
	defect device.Defect
	lo, hi int64
}

func expectStale(t *testing.T, ranges []device.StaleRange, want ...stale) {
	t.Helper()
	var got []stale
	for _, r := range ranges {
		got = append(got, stale{r.Defect, r.Lo.Const, r.Hi.Const})
	}
	if !slices.Equal(got, want) {
		t.Fatalf("stale {defect lo hi}: got %v, want %v", got, want)
	}
}

func TestHostIsTheDeviceCountOrANegativeNumber(t *testing.T) {
	p := start()
	for number, want := range map[sym.Value]bool{p.Count: true, p.Int(-1): true, p.Zero: false, p.NewAtom(sym.Symbol, 0).Value: false} {
		if got := p.IsHost(number); got != want {
			t.Errorf("device %v: host = %v", number, got)
		}
	}
}

func TestDeclareTargetGlobalIsOnEveryDeviceForGood(t *testing.T) {
	p := start()
	p.a = p.Heap.Global(&ir.Global{ID: "g", Type: &ir.Type{Kind: ir.Int, Size: 8}, Defined: true, Linkage: ir.DeclareTarget})
	p.store(p.a, 0, p.Int(7))
	p.LoadImage(p.a)
	if got := p.load(p.entry().Copy, 0); got != p.Int(7) {
		t.Errorf("its initial value on the device is %v", got)
	}
	if m := p.Retain(p.entry(), p.section(0, 8), true); !m.Permanent || m.Count() != 0 {
		t.Errorf("its references are counted: %+v", m)
	}
	p.mem.Invalidate(p.a, unseenCall)
	if p.IsPresent(p.a.Address(), p.Zero) != sym.Yes || p.IsPresent(p.a.Address(), p.Int(3)) != sym.Yes {
		t.Error("not even unseen code can unmap it")
	}
}
