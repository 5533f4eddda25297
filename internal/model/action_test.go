package model

import (
	"reflect"
	"testing"

	"omplint/internal/ir"
)

func TestFreeIsHostOnlyWhenItSaysSo(t *testing.T) {
	p := Arg{0}
	for does, want := range map[string]Free{
		"free(p)":                   {Pointer: p},
		"free(p, host_only: true)":  {Pointer: p, HostOnly: true},
		"free(p, host_only: false)": {Pointer: p},
		"free(p, destroy: true)":    {Pointer: p, Destroy: true},
	} {
		if got := load(t, one("f(p)", does)).Lookup(ofArity("f", 1)).Effects; !reflect.DeepEqual(got, []Effect{{Action: want}}) {
			t.Errorf("%s\n got %+v\nwant %+v", does, got, want)
		}
	}
}

func TestOnlyTheHostsOwnFreeRefusesADeviceBlock(t *testing.T) {
	block := pointerTo(&ir.Type{Kind: ir.Void, Name: "void"})
	for callee, want := range map[*ir.Callee]Free{
		function("free", block):                       {Pointer: Arg{0}, HostOnly: true},
		function("operator delete[]", block):          {Pointer: Arg{0}, HostOnly: true},
		function("omp_target_free", block, integer()): {Pointer: Arg{0}, Device: Arg{1}},
	} {
		if got := Standard().Lookup(callee); got == nil || !reflect.DeepEqual(got.Effects, []Effect{{Action: want}}) {
			t.Errorf("%s\n got %+v\nwant %+v", callee.Name, got, want)
		}
	}
}
