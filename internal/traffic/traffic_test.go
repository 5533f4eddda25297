package traffic_test

import (
	"math"
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/traffic"
)

var (
	here      = ir.Span{File: "a.c", Line: 3}
	checked   = coverage.Item{Span: here}
	unchecked = coverage.Item{Span: here, Cause: coverage.Cause{Loss: event.Loss{Reason: event.NoCaller}}}
)

const copies = event.Allocates | event.CopiesToDevice | event.Removes

// sent is an item of a map clause with the type "to".
func sent(name string, bytes int64, formula string, actions event.Actions) event.Effect {
	return event.Effect{Directive: here, Name: name, Actions: actions, ToDevice: event.Copying{Asked: true, Bytes: bytes, Formula: formula}}
}

func always(e event.Effect) event.Effect {
	e.ToDevice.Always = true
	return e
}

func kernel(item coverage.Item, effects ...event.Effect) traffic.Kernel {
	return traffic.Of(coverage.Items{item}, effects)[0]
}

func spelt(f traffic.Flow) string {
	var parts []string
	for _, c := range f.Copies {
		parts = append(parts, strings.TrimSpace(c.Name+" "+c.Size()+" "+c.Condition()))
	}
	return strings.Join(append(parts, f.Remark()), "|")
}

func TestWhatGoesToTheDevice(t *testing.T) {
	a, scalar := sent("a", 80000, "8 * n", copies), event.Effect{Directive: here, Name: "n", Actions: event.PassesByValue}
	elsewhere := a
	elsewhere.Directive.Line++
	for want, effects := range map[string][]event.Effect{
		"nothing":                       {elsewhere, sent("b", 8, "", event.StaysResident)},
		"nothing but scalars, by value": {sent("a", 8, "", event.OnlyCounts), scalar},
		"a 80,000 bytes|":               {a, a, scalar},
		"a 8 * n bytes|":                {a, sent("a", 8, "8 * n", copies)},
		"a size not known|":             {a, sent("a", 40000, "4 * n", copies)},
		"gaps 1,024 bytes|":             {sent("gaps", 0, "1024", copies)},
		"forced 1 byte|":                {always(sent("forced", 1, "", event.CopiesToDevice|event.OnlyCounts))},
		"forced 8 bytes|":               {always(sent("forced", 8, "", event.Undetermined))},
		"private 32 bytes|":             {always(sent("private", 32, "", event.PassesByValue))},
		"a 8 bytes on some runs only|":  {sent("a", 8, "", copies|event.FindsNothing)},

		"a 80,000 bytes|b 8 bytes|80,008 bytes in all":                                      {a, sent("b", 8, "", copies)},
		"a 80,000 bytes|b 4 * m bytes|":                                                     {a, sent("b", 0, "4 * m", copies)},
		"a 80,000 bytes|b 8 bytes unless it is present already|at most 80,008 bytes in all": {a, sent("b", 8, "", copies), sent("b", 8, "", event.OnlyCounts)},
		"a 8 bytes unknown: crosses unless the caller has it on the device|":                {sent("a", 8, "", event.Undetermined)},
		"no copy, but pages of shared memory may move":                                      {sent("a", 8, "", event.SharesMemory)},
	} {
		if got := spelt(kernel(checked, effects...).ToDevice); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestEachDirectionHasItsOwnCopies(t *testing.T) {
	result := event.Effect{Directive: here, Name: "c", Actions: event.Allocates | event.CopiesToHost, ToHost: event.Copying{Asked: true, Bytes: 64}}
	k := kernel(checked, sent("a", 8, "", copies), result)
	if to, from := spelt(k.ToDevice), spelt(k.ToHost); to != "a 8 bytes|" || from != "c 64 bytes|" {
		t.Errorf("%q goes and %q comes back", to, from)
	}
}

func TestAnUncheckedKernelHasNoTotalAndIsNeverIdle(t *testing.T) {
	k := kernel(unchecked, sent("a", 8, "", copies), sent("b", 8, "", copies))
	if got := spelt(k.ToDevice); got != "a 8 bytes|b 8 bytes|perhaps more, since the kernel was not fully checked" {
		t.Errorf("to the device: %q", got)
	}
	if got := spelt(k.ToHost); got != "unknown, since the kernel was not fully checked" {
		t.Errorf("to the host: %q", got)
	}
	if bytes, ok := k.ToDevice.Total(); ok {
		t.Errorf("the total is %d", bytes)
	}
}

func TestATotalDoesNotWrapAround(t *testing.T) {
	if bytes, ok := kernel(checked, sent("a", math.MaxInt64, "", copies), sent("b", 8, "", copies)).ToDevice.Total(); ok {
		t.Errorf("the total is %d", bytes)
	}
}

func TestHeadline(t *testing.T) {
	copying, idle := kernel(checked, sent("a", 8, "", copies)), kernel(checked)
	doubtful, shared := kernel(checked, sent("a", 8, "", copies|event.OnlyCounts)), kernel(checked, sent("a", 8, "", event.SharesMemory))
	for want, kernels := range map[string][]traffic.Kernel{
		"1 kernel copies no data":                               {idle},
		"2 kernels copy data, 1 copies no data":                 {copying, idle, copying},
		"1 kernel copies data, 3 may copy data, 2 copy no data": {copying, doubtful, shared, kernel(unchecked), idle, idle},
	} {
		if got := traffic.Headline(kernels); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestByteCount(t *testing.T) {
	for bytes, want := range map[int64]string{1: "1 byte", 999: "999 bytes", 1000: "1,000 bytes", 123456789: "123,456,789 bytes"} {
		if got := traffic.ByteCount(bytes); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
