package generate

import (
	"slices"
	"strings"
	"testing"
)

func TestCPPSeriesIsSeededAndHasEveryFeature(t *testing.T) {
	correct, faulty := map[Feature]bool{}, map[Feature]bool{}
	for number := range 300 {
		source := newProgram(CPP, 7, number).Source()
		if (source.Fault != "") != (number%2 == 1) {
			t.Errorf("program %d has the fault %q", number, source.Fault)
		}
		if number < 20 && source.Text != newProgram(CPP, 7, number).Source().Text {
			t.Errorf("program %d does not follow from its seed", number)
		}
		for _, feature := range source.Features {
			[]map[Feature]bool{correct, faulty}[number%2][feature] = true
		}
	}
	want := []Feature{directivesInMethods, longStartUp, forEachPass}
	for _, h := range holders() {
		want = append(want, h.feature())
	}
	for c := range deque + 1 {
		want = append(want, c.feature())
	}
	for style := range byForEach + 1 {
		want = append(want, style.feature())
	}
	for c := range joinedThread + 1 {
		want = append(want, c.feature())
	}
	for _, count := range []int{0, 2, 7} {
		want = append(want, design{container: list, count: count}.countFeature())
	}
	for _, feature := range want {
		if !correct[feature] || !faulty[feature] {
			t.Errorf("%q: in a correct program %t, in a faulty one %t", feature, correct[feature], faulty[feature])
		}
	}
}

// resident fills an array of each of three mapping owners on the device, fetches it and checks it.
func resident() (p *Program, fetch *stmt) {
	each := func(s *stmt) *stmt { return &stmt{kind: visit, body: []*stmt{s}} }
	fetch = each(&stmt{kind: update, items: []item{{extent: whole(), kind: from}}})
	return &Program{
		language: CPP, arrays: []storage{heap},
		design: design{holder: mappingClass, lifetime: lifetime{enters: true, exit: remove}, container: emplacedVector, count: 3},
		main: []*stmt{
			each(&stmt{kind: kernel, op: fill, extent: whole(), salt: 3}), fetch, each(&stmt{op: check, extent: whole(), salt: 5}),
		},
	}, fetch
}

func TestModelOfOwnersAndCallbacks(t *testing.T) {
	through := func(c caller) func(*Program, *stmt) {
		return func(_ *Program, fetch *stmt) { fetch.body = []*stmt{{kind: callback, caller: c, body: fetch.body}} }
	}
	for _, test := range []struct {
		name   string
		change func(p *Program, fetch *stmt)
		want   Fault
		line   string
	}{
		{"in a thread", through(joinedThread), "", "return sum"},
		{"only once", through(callOnce), staleHostRead, "sum += density[i]"},
		{"an element left out", func(_ *Program, fetch *stmt) { fetch.span = allButLast }, staleHostRead, "sum += density[i]"},
		{"no exit data", func(p *Program, _ *stmt) { p.design.lifetime.exit = "" }, missingExitData, "return sum"},
		{"no enter data", func(p *Program, _ *stmt) { p.design.lifetime.enters = false }, unmappedPointer, "#pragma omp target"},
	} {
		p, fetch := resident()
		test.change(p, fetch)
		source := p.Source()
		line := strings.Split(source.Text, "\n")[source.FaultLine-1]
		if !p.forecast().fit || source.Fault != test.want || !strings.Contains(line, test.line) {
			t.Errorf("%s: fault %q at %q", test.name, source.Fault, line)
		}
	}
}

func TestArraysAreNamedInExactlyOneVisit(t *testing.T) {
	for name, change := range map[string]func(p *Program, fetch *stmt){
		"in none": func(p *Program, fetch *stmt) { p.main[1] = fetch.body[0] },
		"in two":  func(p *Program, fetch *stmt) { p.main[1] = &stmt{kind: visit, body: []*stmt{fetch}} },
	} {
		p, fetch := resident()
		if change(p, fetch); p.forecast().fit {
			t.Errorf("%s: the program is fit", name)
		}
	}
}

func TestNoDataRegionStandsInALambda(t *testing.T) {
	for caller, want := range map[caller]bool{timingWrapper: false, functionTable: true} {
		p, fetch := resident()
		around := &stmt{kind: region, items: []item{{extent: whole(), kind: to}}, body: fetch.body}
		fetch.body, fetch.style = []*stmt{{kind: callback, caller: caller, body: []*stmt{around}}}, byForEach
		if p.isCorrect() != want || strings.Contains(p.Source().Text, "std::for_each") {
			t.Errorf("%s: correct is %t in\n%s", caller.feature(), p.isCorrect(), p.Source().Text)
		}
	}
}

func TestProgramIncludesOnlyWhatItNeeds(t *testing.T) {
	p, _ := resident()
	want := []string{"#include <cstddef>", "#include <cstdlib>", "#include <utility>", "#include <vector>"}
	if got := p.Source().includes; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestShrinkTakesAwayIdleFeatures(t *testing.T) {
	judge := Judge{Linter: warnsOf("std::thread")}
	cases := make([]Case, 30)
	for i := range cases {
		cases[i] = newCase(newProgram(CPP, 1, 2*i), 2*i)
	}
	if err := judge.lint(t.Context(), cases); err != nil {
		t.Fatal(err)
	}
	groups := Disagreements(cases)
	if len(groups) != 1 {
		t.Fatalf("%d groups:\n%s", len(groups), Summary(cases))
	}
	for _, c := range groups[0] {
		small, err := judge.reduce(t.Context(), c, c.recursIn)
		if err != nil {
			t.Fatal(err)
		}
		idle := func(f Feature) bool {
			return f != joinedThread.feature() && f != noContainer.feature() && !strings.HasPrefix(string(f), "owner")
		}
		if small.Outcome() != FalseAlarm || slices.ContainsFunc(small.Features, idle) {
			t.Errorf("program %d shrank only to\n%s", c.Number, small.Annotated())
		}
	}
}

func TestSummaryHasARowForEachFeature(t *testing.T) {
	missed := Case{Source: Source{Fault: staleHostRead, Features: []Feature{longStartUp, forEachPass}}, Wrong: true}
	silent := Case{Source: Source{Features: []Feature{longStartUp}}}
	table := strings.Join(strings.Fields(Summary([]Case{missed, missed, silent})), " ")
	for _, row := range []string{"long start-up 1 0 0 0 2 0", "callback: std::for_each 0 0 0 0 2 0"} {
		if !strings.Contains(table, row) {
			t.Errorf("no row %q in %s", row, table)
		}
	}
}
