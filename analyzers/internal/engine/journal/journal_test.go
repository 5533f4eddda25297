package journal_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/journal"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

func TestEachKeyIsNewJustOnce(t *testing.T) {
	j := journal.New()
	for _, key := range []journal.Key{
		{Kind: journal.Race, At: line(1)},
		{Kind: journal.BadRead, At: line(1)},
		{Kind: journal.Race, At: line(2)},
		{Kind: journal.Race, At: line(1), Other: line(2)},
		{Kind: journal.Race, At: line(1), Name: "a"},
		{Kind: journal.Race, At: line(1), Variant: 1},
	} {
		if first, second := j.IsNew(key), j.IsNew(key); !first || second {
			t.Errorf("%+v: new = %v and then %v", key, first, second)
		}
	}
}

func TestCutoffIsLoggedOncePerFunctionAndBound(t *testing.T) {
	f := &ir.Function{Callee: &ir.Callee{Name: "f"}, Span: line(1)}
	g := &ir.Function{Callee: &ir.Callee{Name: "g"}, Span: line(9)}
	j := journal.New()
	j.Cutoff(f, event.StepBound)
	j.Cutoff(g, event.StepBound)
	j.Cutoff(f, event.StepBound)
	j.Cutoff(f, event.DepthBound)

	want := []event.Cutoff{
		{Function: "f", Span: line(1), Bound: event.StepBound},
		{Function: "g", Span: line(9), Bound: event.StepBound},
		{Function: "f", Span: line(1), Bound: event.DepthBound},
	}
	if !slices.Equal(j.Log.Cutoffs, want) {
		t.Errorf("got %+v\nwant %+v", j.Log.Cutoffs, want)
	}
	if !j.HasCutoff(f, event.DepthBound) || j.HasCutoff(g, event.DepthBound) {
		t.Error("only f met the bound on depth")
	}
}

func TestEffectsAddUpPerDirectiveAndName(t *testing.T) {
	first, second := &ir.Directive{Span: line(1)}, &ir.Directive{Span: line(2)}
	named := event.Site{Directive: first, Item: &ir.Item{}, Name: "a[0:n]"}
	j := journal.New()
	j.Effect(named, event.Allocates)
	j.Effect(event.Site{Directive: first, Name: "n"}, event.PassesByValue)
	j.Effect(event.Site{Directive: second, Name: "n"}, event.OnlyCounts)
	j.Effect(event.Site{Directive: first}, event.Removes) // has no name to be shown by
	j.Effect(named, event.CopiesToDevice)

	want := []event.Effect{
		{Directive: line(1), Name: "a[0:n]", Actions: event.Allocates | event.CopiesToDevice},
		{Directive: line(1), Name: "n", Implicit: true, Actions: event.PassesByValue},
		{Directive: line(2), Name: "n", Implicit: true, Actions: event.OnlyCounts},
	}
	if !slices.Equal(j.Log.Effects, want) {
		t.Errorf("got %+v\nwant %+v", j.Log.Effects, want)
	}
}

func TestASizeStaysAConstantWhileAllRequestsAgree(t *testing.T) {
	item := &ir.Item{Dims: []ir.Dim{{Step: &ir.Const{Value: 8}, LengthText: "n"}}}
	site := event.Site{Directive: &ir.Directive{Span: line(1)}, Item: item, Name: "a[0:n]"}
	j := journal.New()
	j.Request(site, journal.Request{To: true, From: true, Bytes: 80})
	j.Request(site, journal.Request{To: true, Bytes: 160})
	toDevice, toHost := event.Copying{Asked: true, Formula: "8 * n"}, event.Copying{Asked: true, Bytes: 80, Formula: "8 * n"}
	if got := j.Log.Effects[0]; got.ToDevice != toDevice || got.ToHost != toHost {
		t.Errorf("got %+v, want %+v to the device and %+v to the host", got, toDevice, toHost)
	}
}
