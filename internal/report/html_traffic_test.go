package report_test

import (
	"slices"
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/report"
	"omplint/internal/traffic"
)

// withTraffic has one kernel that copies and one that was not checked, each n times.
func withTraffic(t *testing.T, n int) *report.Report {
	p := newProject(t, map[string]string{"a.c": "f(a);\ng(a);\n"})
	r := p.report(plainFinding(p.at("a.c", "f(a)")))
	r.Traffic = slices.Repeat([]traffic.Kernel{{
		Item: coverage.Item{Span: p.at("a.c", "f(a)"), Name: "target teams", Function: "run<b>"},
		ToDevice: traffic.Flow{Copies: []traffic.Copy{
			{Name: "a[0:n]", Bytes: 80000}, {Name: "b<i>\u202e", Bytes: 8, When: traffic.UnlessPresent},
		}},
		ToHost: traffic.Flow{Copies: []traffic.Copy{{Name: "c[0:m<n]", Formula: "8 * (m<n)"}}},
	}, {
		Item:     coverage.Item{Span: p.at("a.c", "g(a)"), Name: "target", Cause: coverage.Cause{Omission: coverage.Unused}},
		ToDevice: traffic.Flow{Incomplete: true}, ToHost: traffic.Flow{Incomplete: true},
	}}, n)
	return r
}

func TestAPageListsEachKernelsTraffic(t *testing.T) {
	wantParts(t, written(t, report.HTML, withTraffic(t, 1)),
		"<summary>What crosses the bus: 1 kernel copies data, 1 may copy data</summary>",
		`<span class="place">a.c:1</span> target teams in <code>run&lt;b&gt;</code>`,
		`<code>a[0:n]</code> <span class="size">80,000 bytes</span></li>`,
		`<code>b&lt;i&gt;&lt;U&#43;202E&gt;</code> <span class="size">8 bytes</span> <span class="condition">unless it is present already</span>`,
		">at most 80,008 bytes in all<",
		`<code>c[0:m&lt;n]</code> <span class="size">8 * (m&lt;n) bytes</span>`,
		`<p class="remark doubtful">unknown, since the kernel was not fully checked</p>`)
}

func TestOnlyAShortTableOnAPageWithNoFindingsStartsUnfolded(t *testing.T) {
	short, long := withTraffic(t, 10), withTraffic(t, 11)
	wantParts(t, written(t, report.HTML, short), `<details class="traffic">`)
	short.Results, long.Results = nil, nil
	wantParts(t, written(t, report.HTML, short), `<details class="panel traffic" open>`)
	wantParts(t, written(t, report.HTML, long), `<details class="panel traffic">`)
}

func TestTrafficIsOnlyOnThePage(t *testing.T) {
	with := withTraffic(t, 1)
	without := *with
	without.Traffic = nil
	for _, format := range []report.Format{report.Text, report.SARIF, report.GitHub, report.GitLab} {
		if written(t, format, with) != written(t, format, &without) {
			t.Errorf("the traffic changes the format %s", format)
		}
	}
	if strings.Contains(written(t, report.HTML, &without), "<summary>What crosses") {
		t.Error("a page with no kernels has the table")
	}
}
