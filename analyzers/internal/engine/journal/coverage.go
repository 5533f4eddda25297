package journal

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// Coverage gathers, for each kernel and transfer, whether it was checked.
type Coverage struct {
	records map[ir.Span]*record
	order   []*record
}

// record keeps apart the visits on paths that the program is known to take from those of a function
// that was run on speculation, since nothing was seen to call it.
type record struct {
	called, speculative event.Offload
	// open says that a function which main calls has also been run for unknown callers.
	open bool
	// general sums up the visits in which its own function was the entry.
	general event.Offload
}

func newCoverage() Coverage { return Coverage{records: map[ir.Span]*record{}} }

func (c *Coverage) recordOf(o event.Offload) *record {
	r := c.records[o.Span]
	if r == nil {
		blank := event.Offload{Kind: o.Kind, Span: o.Span, Name: o.Name, Function: o.Function}
		r = &record{called: blank, speculative: blank, general: blank}
		c.records[o.Span], c.order = r, append(c.order, r)
	}
	return r
}

// Visit notes one execution of an offload, with its gap if it had one.
// open is why the callers of its entry were not executed, or nil.
func (c *Coverage) Visit(visit event.Offload, open *event.Loss) {
	r := c.recordOf(visit)
	sum := &r.called
	if open != nil && open.Reason == event.NoCaller {
		sum = &r.speculative
	} else if open != nil {
		r.open = true
	}
	add(sum, visit)
}

// VisitForAnyCaller notes an execution in an entry's own body. If all of those were checked, the offload
// counts as checked even where one caller's state left a gap.
func (c *Coverage) VisitForAnyCaller(visit event.Offload) {
	r := c.recordOf(visit)
	r.open = true
	add(&r.general, visit)
	r.general.ForAnyCaller = r.general.Checked()
}

func add(sum *event.Offload, visit event.Offload) {
	switch {
	case visit.Gap.Reason == event.RunsOnlyOnHost:
		// A run on the host neither adds to nor takes from the runs on a device.
		if !sum.Executed {
			sum.Gap = visit.Gap
		}
	case !sum.Executed || sum.Gap.Reason == event.RunsOnlyOnHost:
		sum.Gap = visit.Gap
	case sum.Checked() != visit.Checked():
		sum.Partly, sum.Gap = true, cmp.Or(sum.Gap, visit.Gap)
	}
	sum.Executed = true
}

// Miss notes that a call which may lead to an offload was not followed.
func (c *Coverage) Miss(o event.Offload) {
	r := c.recordOf(o)
	if sum := r.summary(); sum != &r.general && (sum.Checked() || sum.Gap.Reason == event.RunsOnlyOnHost) {
		sum.Partly, sum.Gap = sum.Executed && sum.Checked(), o.Gap
	}
}

// IsListed reports whether the offload at a span has been visited or missed.
func (c *Coverage) IsListed(span ir.Span) bool { return c.records[span] != nil }

// HasGap reports whether the offload at a span has been visited, and not always checked.
func (c *Coverage) HasGap(span ir.Span) bool {
	r := c.records[span]
	return r != nil && r.summary().Executed && !r.summary().Checked() && r.summary().Gap.Reason != event.RunsOnlyOnHost
}

func (r *record) summary() *event.Offload {
	if r.general.ForAnyCaller {
		return &r.general
	}
	if !r.called.Executed && r.speculative.Executed {
		return &r.speculative
	}
	return &r.called
}

// Offloads lists all that were visited or missed, by position.
func (c *Coverage) Offloads() []event.Offload {
	var list []event.Offload
	for _, r := range c.order {
		list = append(list, *r.summary())
	}
	slices.SortStableFunc(list, func(a, b event.Offload) int { return a.Span.Compare(b.Span) })
	return list
}

// CheckedFromMain lists those whose storage was known on each of main's visits.
func (c *Coverage) CheckedFromMain() (spans []ir.Span) {
	for _, r := range c.order {
		if r.called.Executed && !r.open && slices.Contains([]event.LossReason{event.NoLoss, event.RunsOnlyOnHost, event.UnknownCondition}, r.called.Gap.Reason) {
			spans = append(spans, r.called.Span)
		}
	}
	return spans
}
