package journal_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/journal"
	"omplint/internal/event"
)

func kernel(at int32, gap event.LossReason) event.Offload {
	o := event.Offload{Kind: event.KernelLaunch, Span: line(at), Name: "target", Function: "f"}
	if gap != event.NoLoss {
		o.Gap = event.Loss{Reason: gap, At: line(100 + int32(gap))}
	}
	return o
}

func TestCoverageSumsUpTheVisitsOfAnOffload(t *testing.T) {
	type step func(*journal.Coverage)
	visit := func(gap event.LossReason) step { return func(c *journal.Coverage) { c.Visit(kernel(1, gap), nil) } }
	guess := func(gap event.LossReason) step {
		return func(c *journal.Coverage) { c.Visit(kernel(1, gap), &event.Loss{Reason: event.NoCaller}) }
	}
	miss := func(gap event.LossReason) step { return func(c *journal.Coverage) { c.Miss(kernel(1, gap)) } }
	checked, onHost := visit(event.NoLoss), visit(event.RunsOnlyOnHost)

	for _, c := range []struct {
		rule             string
		steps            []step
		gap              event.LossReason
		executed, partly bool
	}{
		{"checked each time", []step{checked, checked}, event.NoLoss, true, false},
		{"the first gap stands", []step{visit(event.NoBody), visit(event.NoModel)}, event.NoBody, true, false},
		{"a gap after a check", []step{checked, visit(event.NoBody)}, event.NoBody, true, true},
		{"a check after a gap", []step{visit(event.NoBody), checked}, event.NoBody, true, true},
		{"only ever on the host", []step{onHost, onHost}, event.RunsOnlyOnHost, true, false},
		{"a host run takes nothing away", []step{onHost, checked, onHost}, event.NoLoss, true, false},
		{"a host run adds nothing", []step{onHost, visit(event.NoBody), onHost}, event.NoBody, true, false},
		{"speculation counts if nothing calls", []step{guess(event.NoCaller)}, event.NoCaller, true, false},
		{"speculation does not spoil a call", []step{guess(event.NoCaller), checked}, event.NoLoss, true, false},
		{"speculation does not mend a call", []step{visit(event.NoBody), guess(event.NoLoss)}, event.NoBody, true, false},
		{"only missed", []step{miss(event.DepthLimit), miss(event.SteppedOver)}, event.DepthLimit, false, false},
		{"missed by one caller", []step{checked, miss(event.DepthLimit)}, event.DepthLimit, true, true},
		{"a miss keeps an earlier gap", []step{visit(event.NoBody), miss(event.DepthLimit)}, event.NoBody, true, false},
		{"a missed call may use a device", []step{onHost, miss(event.DepthLimit)}, event.DepthLimit, true, false},
	} {
		coverage := &journal.New().Coverage
		for _, apply := range c.steps {
			apply(coverage)
		}
		want := kernel(1, c.gap)
		want.Executed, want.Partly = c.executed, c.partly
		if got := coverage.Offloads(); !slices.Equal(got, []event.Offload{want}) {
			t.Errorf("%s:\n got %+v\nwant %+v", c.rule, got, want)
		}
	}
}

func TestOffloadsAreListedByPosition(t *testing.T) {
	coverage := &journal.New().Coverage
	coverage.Visit(kernel(30, event.NoLoss), nil)
	coverage.Miss(kernel(10, event.NotReached))
	coverage.Visit(kernel(20, event.NoLoss), &event.Loss{Reason: event.NoCaller})

	var lines []int32
	for _, o := range coverage.Offloads() {
		lines = append(lines, o.Span.Line)
	}
	if !slices.Equal(lines, []int32{10, 20, 30}) {
		t.Errorf("listed lines %v", lines)
	}
	if !coverage.IsListed(line(10)) || !coverage.IsListed(line(20)) || coverage.IsListed(line(15)) {
		t.Error("IsListed disagrees with the list")
	}
}

func TestACheckForAnyCallerStandsForTheVisitsWithGaps(t *testing.T) {
	for gap, want := range map[event.LossReason]event.LossReason{event.NoLoss: event.NoLoss, event.NoCaller: event.NoBody} {
		coverage := &journal.New().Coverage
		coverage.Visit(kernel(1, event.NoBody), nil)
		coverage.VisitForAnyCaller(kernel(1, gap))
		coverage.Miss(kernel(1, event.DepthLimit))
		got := coverage.Offloads()[0]
		if merged := kernel(1, event.NoModel).Merge(got); got.Gap.Reason != want || merged.Checked() != (want == event.NoLoss) {
			t.Errorf("after a run with the gap %v: got %+v, merged %+v", gap, got, merged)
		}
	}
}
