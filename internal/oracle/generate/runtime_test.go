//go:build e2e

package generate

import (
	"testing"

	"omplint/internal/oracle/device"
	"omplint/internal/oracle/lint"
)

func TestOmplintAgreesWithTheRuntime(t *testing.T) {
	dev, err := device.Open(t.Context(), "clang-22", "")
	if err != nil {
		t.Fatal(err)
	}
	judge := Judge{Device: dev, Linter: lint.Command(lint.Build(t))}
	cases, err := judge.Series(t.Context(), 1, 200)
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range Disagreements(cases) {
		if group[0].Outcome() == OnlyNoted {
			continue // by design: a host that reads what the device used as scratch space may want its old copy
		}
		small, err := judge.Shrink(t.Context(), group[0])
		if err != nil {
			t.Fatal(err)
		}
		t.Errorf("%d times %s, such as program %d:\n%s", len(group), small.Kind(), small.Number, small.Annotated())
	}
}
