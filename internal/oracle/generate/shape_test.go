package generate

import (
	"strings"
	"testing"
)

// meshed maps a mesh around a helper whose kernel fills a member, and then checks that member.
func meshed(language Language, s shape) *Program {
	p := &Program{language: language, shape: s, arrays: []storage{member, member}}
	p.helpers = [][]*stmt{{{kind: kernel, op: fill, extent: whole(), salt: 3, items: p.withMesh([]item{{extent: whole(), kind: from}})}}}
	p.main = []*stmt{
		{kind: region, items: p.withMesh([]item{{extent: whole(), kind: from}, {variable: 1, extent: whole(), kind: alloc}}), body: []*stmt{{kind: call}}},
		{op: check, extent: whole(), salt: 5},
	}
	return p
}

func TestShapesArePrinted(t *testing.T) {
	for _, test := range []struct {
		language Language
		shape    shape
		want     []string
	}{
		{C, shape{pointersFirst, byAddress, wholeToFrom}, []string{"{ unsigned *a; unsigned *b; int id;", "data map(tofrom: m) ", "map(tofrom: m[0:1])", "phase1(&m, n)"}},
		{C, shape{pointersBetween, byPointer, pointerMembers}, []string{"*a; short ranks[2]; unsigned *b;", "map(to: m->a, m->b)", "phase1(m, n)"}},
		{C, shape{nestedStruct, byValue, pointerMembers}, []string{"phase1(struct mesh m,", "map(to: m.grid) map(from: m.grid.a[0:n])"}},
		{C, shape{pointersLast, byPointer, memberSections}, []string{"unsigned *a = m->a;", "target map(from: a[0:n])"}},
		{CPP, shape{pointersLast, byReference, memberSections}, []string{"phase1(struct mesh &m,", "m.a = density.data();", "target map(from: m.a[0:n])"}},
	} {
		p := meshed(test.language, test.shape)
		for _, want := range test.want {
			if text := p.Source().Text; !p.isCorrect() || !strings.Contains(text, want) {
				t.Errorf("correct is %t; want %q in\n%s", p.isCorrect(), want, text)
			}
		}
	}
}

func TestCopyOfTheMeshIsMappedApart(t *testing.T) {
	for access, want := range map[access]bool{byAddress: true, byValue: false} {
		p := meshed(C, shape{access: access, mapping: wholeTo})
		if p.helpers[0][0].items = nil; p.isCorrect() != want {
			t.Errorf("%s: a kernel without maps is correct: %t", access.feature(), !want)
		}
	}
}

func TestShapesAndRelationsAreCommon(t *testing.T) {
	const count = 400
	for _, language := range []Language{C, CPP} {
		correct, faulty := map[Feature]bool{}, map[Feature]bool{}
		shares := map[string]int{}
		for number := range count {
			for _, feature := range newProgram(language, 3, number).Source().Features {
				[]map[Feature]bool{correct, faulty}[number%2][feature] = true
				group, _, _ := strings.Cut(string(feature), ":")
				shares[group]++
			}
		}
		for _, group := range []string{"related", "struct map"} {
			if shares[group] < count/4 || shares[group] > count/2 {
				t.Errorf("%s: %d programs have a %q feature", language, shares[group], group)
			}
		}
		for _, feature := range shapesAndRelations(language) {
			if !correct[feature] || !faulty[feature] {
				t.Errorf("%s: %q: in a correct program %t, in a faulty one %t", language, feature, correct[feature], faulty[feature])
			}
		}
	}
}

func shapesAndRelations(language Language) []Feature {
	all := []Feature{severalPointers, stagedSwitch, byAddress.feature(), byPointer.feature(), byValue.feature()}
	if language == CPP {
		all = append(all, byReference.feature())
	}
	for l := range nestedStruct + 1 {
		all = append(all, l.feature())
	}
	for m := range wholeToFrom + 1 {
		all = append(all, m.feature())
	}
	for r := repeatedStrcmp; r <= language.lastRelation(); r++ {
		all = append(all, r.feature())
	}
	return all
}
