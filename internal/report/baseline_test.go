package report_test

import (
	"slices"
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/report"
)

// run reports a finding for each word of code that ends in "!". Its first letter is the subject.
func run(t *testing.T, name, function, code string) *report.Report {
	p := newProject(t, map[string]string{name: code})
	var findings []finding.Finding
	for _, word := range slices.Compact(slices.Sorted(strings.FieldsSeq(code))) {
		for _, span := range p.all(name, word) {
			if strings.HasSuffix(word, "!") {
				f := plainFinding(span)
				f.Function, f.Subject = function, word[:1]
				findings = append(findings, f)
			}
		}
	}
	return p.report(findings...)
}

func fingerprints(r *report.Report) []string {
	var prints []string
	for _, result := range r.Results {
		prints = append(prints, result.Fingerprint)
	}
	return prints
}

func TestFingerprintsAreUniqueAndSurviveMovedLines(t *testing.T) {
	before := fingerprints(run(t, "a.c", "f", "a1!\na1!\nb1!\n"))
	after := fingerprints(run(t, "a.c", "f", "\ufeff// new\r\n\r\n    a1!\r\nmore\r\n\ta1!\r\nb1!\r\n"))
	if !slices.Equal(before, after) || len(slices.Compact(slices.Sorted(slices.Values(before)))) != 3 {
		t.Errorf("the fingerprints %v became %v", before, after)
	}
}

func TestFingerprintsSurviveAFormatter(t *testing.T) {
	var prints []string
	for _, clause := range []string{"map(to:a[0:n])", "map(to \\\n    : a[0 : n])"} {
		p := newProject(t, map[string]string{"a.c": clause})
		prints = append(prints, fingerprints(p.report(plainFinding(p.at("a.c", clause))))...)
	}
	if prints[0] != prints[1] {
		t.Errorf("the fingerprints differ: %v", prints)
	}
}

func TestBaseline(t *testing.T) {
	const code = "a1!\na2!\nb1!\n"
	earlier := run(t, "a.c", "f", code)
	read, err := report.ReadBaseline(strings.NewReader(written(t, report.SARIF, earlier)))
	must(t, err)
	for name, test := range map[string]struct {
		file, function, code string
		freshLines           []int32
	}{
		"moved lines":                {"a.c", "f", "\n\nb1!\n\na2!\na1!\n", nil},
		"an edited line":             {"a.c", "f", "a1!\na3!\nb1!\n", nil},
		"a renamed function":         {"a.c", "g", code, nil},
		"a moved file":               {"lib/b.c", "f", code, nil},
		"another variable":           {"a.c", "f", "a1!\na2!\nc1!\n", []int32{3}},
		"a new one above the old":    {"a.c", "f", "a0!\n" + code, []int32{1}},
		"a second one of the same":   {"a.c", "f", code + "b1!\n", []int32{4}},
		"the same in a new function": {"b.c", "g", "a1!\n", []int32{1}},
	} {
		for _, baseline := range []report.Baseline{read, report.NewBaseline(earlier.Results)} {
			var lines []int32
			later := run(t, test.file, test.function, test.code)
			for _, result := range baseline.Fresh(later.Results, later.Root) {
				lines = append(lines, result.Span.Line)
			}
			if !slices.Equal(lines, test.freshLines) {
				t.Errorf("%s: the new findings are on lines %v, want %v", name, lines, test.freshLines)
			}
		}
	}
}

func TestACopiedFileBringsNewFindings(t *testing.T) {
	original, duplicate := run(t, "a.c", "main", "a1!\n"), run(t, "b.c", "main", "a1!\n")
	if fresh := report.NewBaseline(original.Results).Fresh(duplicate.Results, original.Root); len(fresh) != 1 {
		t.Errorf("%d new findings in a run on the copy alone, want 1", len(fresh))
	}
}

func TestASuppressedFindingExcusesNothing(t *testing.T) {
	earlier := run(t, "a.c", "f", "a1!\n")
	earlier.Results[0].Suppression = &report.Suppression{}
	read, err := report.ReadBaseline(strings.NewReader(written(t, report.SARIF, earlier)))
	must(t, err)
	if len(read) != 0 || len(report.NewBaseline(earlier.Results)) != 0 {
		t.Error("the baseline holds a suppressed finding")
	}
}

func TestABadBaselineIsRefused(t *testing.T) {
	const ours = `{"runs": [{"tool": {"driver": {"name": "omplint"}}, "results": [`
	for log, want := range map[string]string{
		"":                      "not a SARIF log",
		"a.c:1:1: error: stale": "not a SARIF log",
		`[{"check_name": "x"}]`: "not a SARIF log",
		`{"runs": [null, {}]}`:  "from omplint",
		ours:                    "not a SARIF log",
		ours + `null]}]}`:       "result 1",
		ours + `{"ruleId": "x", "properties": {}, "locations": [null]}]}]}`: "result 1",
	} {
		if _, err := report.ReadBaseline(strings.NewReader(log)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", log, err, want)
		}
	}
}
