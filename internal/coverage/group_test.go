package coverage_test

import (
	"fmt"
	"slices"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func at(line int32) ir.Span { return ir.Span{File: "a.c", Line: line, Col: 1} }

func place(span ir.Span) string { return fmt.Sprintf("%s:%d", span.File, span.Line) }

func lost(kind coverage.Kind, reason event.LossReason, line int32, function, storage string) coverage.Item {
	return coverage.Item{Kind: kind, Cause: coverage.Cause{Loss: event.Loss{Reason: reason, At: at(line), Function: function, Storage: storage}}}
}

func inactive(line, undefined string) coverage.Item {
	cause := coverage.Cause{Omission: coverage.Inactive, Condition: ir.Condition{Line: line, Undefined: undefined}}
	return coverage.Item{Kind: coverage.Directive, Cause: cause}
}

func TestSections(t *testing.T) {
	items := coverage.Items{
		{Kind: coverage.Kernel},
		inactive("#if 0", ""),
		lost(coverage.Kernel, event.NoBody, 5, "g", "u"),
		inactive("#ifdef GPU", "GPU"),
		inactive("#if defined GPU", "GPU"),
		lost(coverage.Kernel, event.NoBody, 6, "f", "u"),
		lost(coverage.Transfer, event.NoBody, 5, "f", ""),
	}
	for _, storage := range []string{"a", "b", "a", "c", "d", "e"} {
		items = append(items, lost(coverage.Kernel, event.NoBody, 5, "f", storage))
	}
	var got []string
	for _, section := range coverage.Sections(items) {
		got = append(got, section.Reason+" ("+section.Tally()+"): "+section.Remedy)
		for _, group := range section.Groups {
			got = append(got, group.Message(place))
		}
	}
	want := []string{
		"no-body (8 kernels and 1 transfer): add the function's file, or describe it in .omplint.toml",
		"6 kernels and 1 transfer: 'a', 'b', 'c' and 2 more became unknown at a.c:5, in the call of 'f', which has no body",
		"1 kernel: 'u' became unknown at a.c:5, in the call of 'g', which has no body",
		"1 kernel: 'u' became unknown at a.c:6, in the call of 'f', which has no body",
		`inactive (2 directives): give -DGPU after "--", or in [flag-sets] in .omplint.toml`,
		"2 directives: inactive because GPU is not defined",
		`inactive (1 directive): give the flags that switch the code on after "--", or in [flag-sets] in .omplint.toml`,
		"1 directive: inactive because of '#if 0'",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if got := items.Headline(); got != "1 of 9 kernels and 0 of 1 transfer checked, 3 directives left out" {
		t.Errorf("the headline is %q", got)
	}
}
