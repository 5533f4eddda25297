package generate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// guarded fills an array on the device, fetches it under one test and checks it under another.
func guarded(r relation, fetch, read flag) *Program {
	body := []*stmt{
		{kind: kernel, op: fill, extent: whole(), salt: 3},
		{kind: update, when: fetch, items: []item{{extent: whole(), kind: from}}},
		{kind: branch, when: read, spelling: 1, body: []*stmt{{op: check, extent: whole(), salt: 5}}},
	}
	if r.countsSteps() {
		body = []*stmt{{kind: timeLoop, body: body}}
	}
	return &Program{relation: r, arrays: []storage{heap}, main: []*stmt{
		{op: fill, extent: whole(), salt: 7},
		{kind: region, items: []item{{extent: whole(), kind: to}}, body: body},
	}}
}

func TestModelOfRelatedTests(t *testing.T) {
	for _, test := range []struct {
		relation    relation
		fetch, read flag
		want        Fault
		text        string
	}{
		{bitMask, broad, narrow, "", "if ((mask & PRINT) != 0) {"},
		{bitMask, narrow, broad, staleHostRead, "if(mask & PRINT)"},
		{defaultMode, broad, narrow, "", "if(output != QUIET)"},
		{defaultMode, narrow, broad, staleHostRead, "output = SUMMARY;"},
		{constantRemainder, broad, narrow, "", "step % (5 * 2) == 0"},
		{variableRemainder, narrow, broad, staleHostRead, "step % (5 * interval) == 0"},
		{positive, narrow, broad, "", "if (level >= 1) {"},
		{positive, contrary, broad, staleHostRead, "if(!(level > 0))"},
		{repeatedGetenv, broad, narrow, "", " DUMP_FIELDS=1\n"},
		{repeatedStrcmp, fast, narrow, staleHostRead, "output = argv[4];"},
		{earlyExit, broad, always, "", "if (dry_run) exit(1);"},
		{atomicFlag, always, claimed, "", "atomic_exchange(&pending, 0)"},
	} {
		p := guarded(test.relation, test.fetch, test.read)
		if source := p.Source(); !p.forecast().fit || source.Fault != test.want || !strings.Contains(source.Text, test.text) {
			t.Errorf("%s: want %q and the fault %q, got %q in\n%s", test.relation.feature(), test.text, test.want, source.Fault, source.Text)
		}
	}
}

func TestExchangeLowersTheFlag(t *testing.T) {
	if !guarded(atomicFlag, claimed, narrow).isCorrect() {
		t.Error("a load after the exchange holds")
	}
	p := guarded(atomicFlag, claimed, narrow)
	p.main[1].body = slices.Insert(p.main[1].body, 2, &stmt{kind: raise})
	if got := p.forecast().fault; got != staleHostRead {
		t.Errorf("with a store after the exchange, the fault is %q", got)
	}
}

func TestClampedFetchServesOnlyAClampedRead(t *testing.T) {
	for clamped, want := range map[bool]Fault{true: "", false: staleHostRead} {
		p := guarded(clampedBounds, always, always)
		body := p.main[1].body
		body[1].clamped, body[2] = true, body[2].body[0]
		body[2].clamped = clamped
		if source := p.Source(); source.Fault != want || !strings.Contains(source.Text, "from(a[lo:hi - lo])") {
			t.Errorf("the fault is %q in\n%s", source.Fault, source.Text)
		}
	}
}

func TestStepIsTestedOnlyInsideItsLoop(t *testing.T) {
	p := guarded(constantRemainder, broad, narrow)
	if p.main[1].body = p.main[1].body[0].body; p.forecast().fit {
		t.Error("the program is fit")
	}
}

func TestEpisodeGoesWrongWithAnUnrelatedTest(t *testing.T) {
	for r := repeatedStrcmp; r <= C.lastRelation(); r++ {
		random := rand.New(rand.NewPCG(1, uint64(r)))
		p, added := guarded(unrelated, always, fast), false
		for !added {
			p, added = attempt(p, random, func(e *editor) { e.addEpisode(r) }, (*Program).isCorrect)
		}
		places := p.places(&p.main)
		s := places[slices.IndexFunc(places, func(at place) bool { return at.stmt().isRelated() && movesData(at.stmt()) })].stmt()
		if s.when, s.clamped = verbose, false; p.isCorrect() {
			t.Errorf("%s: still correct:\n%s", r.feature(), p.Source().Text)
		}
	}
}

// movesData holds for an update or an enter data, and for a branch around one.
func movesData(s *stmt) bool {
	return s.kind == update || s.kind == enter || s.kind == branch && movesData(s.body[0])
}
