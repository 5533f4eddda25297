package generate

import (
	"slices"
	"strings"
	"testing"
)

func TestMostProgramsHaveATwin(t *testing.T) {
	const count = 100
	var all strings.Builder
	for _, language := range []Language{C, CPP} {
		twins := 0
		for number := range count {
			twin, _ := newProgram(language, 7, number).twin()
			if twin == nil {
				continue
			}
			twins++
			source := twin.Source()
			if (source.Fault != "") != (number%2 == 1) || strings.Contains(source.Text, "pragma omp") {
				t.Errorf("twin %d has the fault %q:\n%s", number, source.Fault, source.Text)
			}
			all.WriteString(source.Text)
		}
		if twins < count*9/10 {
			t.Errorf("%d of %d programs in %s have a twin", twins, count, language)
		}
	}
	for _, want := range []string{
		"acc data", "acc enter data", "acc exit data", "update self", "update device", "acc serial", "acc kernels", "acc parallel loop",
		"declare copyin", "if_present", "finalize", "copyin(data_[0:size_])", "create(p[0:n])",
	} {
		if !strings.Contains(all.String(), want) {
			t.Errorf("no twin has %q", want)
		}
	}
}

func directive(kind stmtKind, it item, body ...*stmt) *stmt {
	return &stmt{kind: kind, items: []item{it}, body: body}
}

func TestAlwaysBecomesUpdates(t *testing.T) {
	doubling := directive(kernel, item{extent: whole(), kind: tofrom, always: true})
	doubling.op, doubling.extent = accumulate, whole()
	p := &Program{arrays: []storage{heap}, main: []*stmt{
		directive(enter, item{extent: whole(), kind: alloc}),
		{op: fill, extent: whole(), salt: 3},
		doubling,
		directive(exit, item{extent: whole(), kind: remove}),
		{op: check, extent: whole(), salt: 5},
	}}
	twin, difference := p.twin()
	if twin == nil {
		t.Fatal(difference)
	}
	var got []string
	for line := range strings.Lines(twin.Source().Text) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "#pragma acc "); ok {
			got = append(got, rest)
		}
	}
	want := []string{
		"enter data create(a[0:n])", "update device(a[0:n]) if_present", "serial copy(a[0:n])", "update self(a[0:n]) if_present",
		"exit data delete(a[0:n]) finalize",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestProgramsOnWhichTheModelsDifferHaveNoTwin(t *testing.T) {
	upper := extent{half, end}
	fillUpper := &stmt{kind: kernel, op: fill, extent: upper, salt: 3}
	for want, p := range map[Difference]*Program{
		exitUnderRegion: {arrays: []storage{heap}, main: []*stmt{
			directive(region, item{extent: whole(), kind: alloc}, directive(exit, item{extent: whole(), kind: release})),
		}},
		pointerBeforeData: {arrays: []storage{heap}, main: []*stmt{directive(region, item{extent: upper, kind: from}, fillUpper)}},
		partlyPresent:     {arrays: []storage{stack}, fixedSize: true, main: []*stmt{directive(region, item{extent: upper, kind: from}, fillUpper)}},
	} {
		if twin, got := p.twin(); twin != nil || got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDisagreeingTwinsShrinkToTheCause(t *testing.T) {
	judge := Judge{Linter: warnsOf("acc update")}
	cases := make([]Case, 10)
	for i := range cases {
		cases[i] = newCase(newProgram(C, 1, 2*i), 2*i)
	}
	twins, err := judge.Twins(t.Context(), cases)
	groups := twins.Disagreements()
	if err != nil || len(groups) != 1 || groups[0][0].Kind() != "omp-silent.acc-false-alarm.wolf" {
		t.Fatalf("%v, %d groups:\n%s", err, len(groups), twins.Summary())
	}
	small, err := judge.reducePair(t.Context(), groups[0][0])
	if p := small.OpenMP.program; err != nil || small.Agrees() || len(p.places(&p.main)) > 3 {
		t.Errorf("%v, shrank only to\n%s", err, small.OpenACC.Annotated())
	}
}
