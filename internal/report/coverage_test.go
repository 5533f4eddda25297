package report_test

import (
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/report"
)

func listing(t *testing.T, r *report.Report) string {
	var out strings.Builder
	must(t, report.WriteCoverage(&out, r, report.Style{}))
	return out.String()
}

func TestCoverageListing(t *testing.T) {
	const want = `coverage: 1 of 1 kernel and 0 of 2 transfers checked (and 1 transfer on some paths only), 1 directive left out, apart from 1 file that could not be analysed

not checked: a function has no body (2 transfers)
  help: add the function's file, or describe it in .omplint.toml
  2 transfers: 'u' became unknown at src/solver.c:8, in the call of 'f', which has no body
    src/solver.c:4: target enter data in 'solve' (checked on some paths)
    src/solver.c:9: target exit data in 'solve'

not checked: the preprocessor leaves the code out (1 directive)
  help: give -DGPU after "--", or in [flag-sets] in .omplint.toml
  1 directive: inactive because GPU is not defined
    src/kernels.h:1: target update

checked: 1 kernel
  src/kernels.h:2: target teams loop in 'smooth'

`
	if got := listing(t, sample(t)); got != want {
		t.Errorf("the listing is\n%s", got)
	}
	if got := listing(t, newProject(t, nil).report()); got != "coverage: no kernel or transfer was found\n\n" {
		t.Errorf("with nothing to list it is %q", got)
	}
}

func TestTheLastLineOwnsUpToWhatWasMissed(t *testing.T) {
	const kernels = "; fewer than half of the kernels were checked, so faults may have been missed"
	for _, c := range []struct {
		summary report.Summary
		listed  bool
		ending  string
		silent  bool // under -q
	}{
		{summary: report.Summary{Kernels: 4, KernelsKnown: 2}, ending: "2 of 4 kernels", silent: true},
		{summary: report.Summary{Kernels: 5, KernelsKnown: 2}, ending: "2 of 5 kernels" + kernels + " (--coverage says why)"},
		{summary: report.Summary{Kernels: 5, KernelsKnown: 2}, listed: true, ending: kernels},
		{summary: report.Summary{DirectivesWritten: 4, DirectivesAnalysed: 2}, ending: "2 of 4 directives analysed", silent: true},
		{
			summary: report.Summary{DirectivesWritten: 3, DirectivesAnalysed: 1},
			ending:  "; fewer than half of the directives were analysed, so faults may have been missed (--coverage says why)",
		},
		{summary: report.Summary{DirectivesWritten: 3, FilesNotAnalysed: 1}, ending: "0 of 3 directives analysed"},
		{summary: report.Summary{Bounds: []event.Bound{event.StepBound}}, ending: "files analysed; cut short at the limit on steps"},
		{
			summary: report.Summary{Bounds: []event.Bound{event.DepthBound, event.PendingBound}, Kernels: 1}, listed: true,
			ending: "; cut short at the limits on call-depth and pending operations" + kernels,
		},
	} {
		var out strings.Builder
		r := &report.Report{Summary: c.summary}
		must(t, report.WriteSummary(&out, r, report.Style{CoverageListed: c.listed}))
		if !strings.HasSuffix(out.String(), c.ending+"\n") || strings.Count(out.String(), "\n") != 1 || r.Incomplete() == c.silent {
			t.Errorf("%+v gives %q, and Incomplete is %v", c, &out, r.Incomplete())
		}
	}
}

func TestAPageWithGapsDoesNotLookClean(t *testing.T) {
	r := sample(t)
	wantParts(t, written(t, report.HTML, r), "<summary>Coverage: 1 of 1 kernel", "<code>u</code> became unknown at src/solver.c:8")

	r.Results, r.Notices, r.Summary = nil, nil, report.Summary{Kernels: 1, KernelsKnown: 1}
	wantParts(t, written(t, report.HTML, r), "<title>omplint: no findings</title>", "The rest may hold faults.", "<h2>Coverage: 1 of 1 kernel")

	r.Summary.Kernels = 3
	wantParts(t, written(t, report.HTML, r), "no findings, but not all was checked</title>", `"caveat">fewer than half of the kernels were checked`)

	r.Summary.Kernels, r.Coverage = 1, r.Coverage.Checked()
	wantParts(t, written(t, report.HTML, r), "Nothing to report.", "target teams loop in <code>smooth</code>")
}

func TestNamesInTheCoverageStayText(t *testing.T) {
	const tricky = "\x1b[2J\u202e\n::error::forged ##[error]<img src=x>"
	name := "::a" + tricky + ".c"
	p := newProject(t, map[string]string{name: "f(a);\n"})
	span, r := p.at(name, "f(a)"), p.report()
	r.Coverage = coverage.Items{
		coverage.Of(event.Offload{Span: span, Name: tricky, Function: tricky}),
		coverage.Of(event.Offload{Span: span, Gap: event.Loss{Reason: event.NoBody, At: span, Function: tricky, Storage: tricky}}),
		inactiveItem(span, tricky),
	}
	text, page := listing(t, r), written(t, report.HTML, r)
	for _, shown := range []string{text, page, written(t, report.SARIF, r)} {
		if strings.ContainsAny(shown, "\x1b\u202e") || strings.Contains(shown, `\u001b`) || !strings.Contains(shown, "202E") {
			t.Errorf("a control character is not spelt out in\n%s", shown)
		}
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
			t.Errorf("a CI runner would obey %q", line)
		}
	}
	if strings.Contains(page, "<img") {
		t.Errorf("the page took markup from a name:\n%s", page)
	}
}
