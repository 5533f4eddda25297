package report_test

import (
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/finding"
	"omplint/internal/report"
)

func TestAPageSaysHowLittleWasChecked(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "#pragma omp target update\n"})
	span := p.at("a.c", "#pragma")
	gpu, mpi := inactiveItem(span, "GPU"), inactiveItem(span, "MPI")
	oneFile := report.Summary{FilesAnalysed: 1}
	for name, c := range map[string]struct {
		summary           report.Summary
		coverage          coverage.Items
		notices           []report.Notice
		title, conclusion string
	}{
		"no file": {title: "nothing was checked", conclusion: "Nothing was checked: no file was analysed."},
		"one macro": {
			summary: report.Summary{FilesAnalysed: 1, DirectivesWritten: 1}, coverage: coverage.Items{gpu},
			title: "nothing was checked", conclusion: "Nothing was checked: 1 directive is inactive because GPU is not defined.",
		},
		"two macros": {
			summary: report.Summary{FilesAnalysed: 1, DirectivesWritten: 3}, coverage: coverage.Items{mpi, gpu, gpu},
			title:      "nothing was checked",
			conclusion: "Nothing was checked: 2 directives are inactive because GPU is not defined, and the coverage below accounts for the rest.",
		},
		"no directive": {
			summary: report.Summary{FilesAnalysed: 1, DirectivesWritten: 1},
			title:   "nothing was checked", conclusion: "Nothing was checked: no directive was analysed.",
		},
		"a library call beside an inactive directive": {
			summary: oneFile, coverage: coverage.Items{gpu, {Kind: coverage.Transfer, Span: span}},
			title: "no findings", conclusion: "No findings in what was checked. The rest may hold faults.",
		},
		"a file checked alone": {
			summary: oneFile, notices: []report.Notice{{Level: finding.Note, Message: "checked alone", Prominent: true}},
			title: "no findings, but not all was checked", conclusion: "No findings in what was checked. The rest may hold faults.",
		},
		"a note": {
			summary: oneFile, notices: []report.Notice{{Level: finding.Note, Message: "skipped"}},
			title: "no findings", conclusion: "No findings in what was checked. See the notices above.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := p.report()
			r.Summary, r.Coverage, r.Notices = c.summary, c.coverage, c.notices
			wantParts(t, written(t, report.HTML, r), "<title>omplint: "+c.title+"</title>", ">"+c.conclusion+"</p>")
		})
	}
}

func TestAPageWithNothingCheckedCountsTheSkippedFiles(t *testing.T) {
	r := newProject(t, nil).report()
	r.Summary = report.Summary{FilesAnalysed: 1, FilesSkipped: 2, DirectivesWritten: 1}
	page := written(t, report.HTML, r)
	wantParts(t, page, "Nothing was checked", `"caveat">2 files skipped`)
	if strings.Contains(page, "fewer than half") {
		t.Error("the page speaks of fewer than half, where it is none")
	}
}

func TestAWarningUnfoldsTheNotices(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "f(a);\n"})
	r := p.report(plainFinding(p.at("a.c", "f(a)")))
	for level, want := range map[finding.Level]string{finding.Note: `"notices">`, finding.Warning: `"notices" open>`} {
		r.Notices = []report.Notice{{Level: level, Message: "skipped"}}
		wantParts(t, written(t, report.HTML, r), want)
	}
}
