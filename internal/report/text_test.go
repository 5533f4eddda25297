package report_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/report"
)

func TestTheCaretStandsUnderTheSpan(t *testing.T) {
	long := strings.Repeat("é", 5000)
	for name, test := range map[string]struct{ content, line, caret string }{
		"tabs":            {"\tf(\ta[1]);", "        f(      a[1]);", "                ^~~~"},
		"accents":         {"/* é e\u0301 */ a[1]", "/* é e\u0301 */ a[1]", "          ^~~~"},
		"wide characters": {"/* 行列 */ a[1]", "/* 行列 */ a[1]", "           ^~~~"},
		"Latin-1":         {"/* \xe9\xe8 */ a[1]", "/* \ufffd\ufffd */ a[1]", "         ^~~~"},
		"BOM and CRLF":    {"\ufeffx = a[1];\r\n", "x = a[1];", "    ^~~~"},
		"an override":     {"/*\u202e*/ a[1]", "/*<U+202E>*/ a[1]", "             ^~~~"},
		"a very long line": {
			long + " a[1] " + long,
			"..." + long[:118] + " a[1] " + long[:118] + "...",
			strings.Repeat(" ", 63) + "^~~~",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, map[string]string{"a.c": test.content})
			wantParts(t, written(t, report.Text, p.report(plainFinding(p.at("a.c", "a[1]")))),
				"\n      1 | "+test.line+"\n        | "+test.caret+"\n")
		})
	}
}

func TestTheLinesOfAFixAreNumberedAsTheyWillBe(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "one\ntwo\nthree\nfour\n"})
	f := plainFinding(p.at("a.c", "one"))
	f.Fixes = []finding.Fix{{Title: "mend", Edits: []finding.Edit{
		{Span: p.at("a.c", "four"), Text: "4"},
		{Span: startOf(f.Span), Text: "zero\n"},
	}}}
	wantParts(t, written(t, report.Text, p.report(f)), "mend\n      1 + zero\n      4 - four\n      5 + 4\n\n")
}

func TestColourAddsNothingButColour(t *testing.T) {
	r := sample(t)
	var coloured strings.Builder
	must(t, report.Write(report.Text, &coloured, r, report.Style{Color: true}))
	wantParts(t, coloured.String(), "\x1b[1;31merror:\x1b[0m", "\x1b[1;35mwarning:\x1b[0m")
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured.String(), ""); stripped != written(t, report.Text, r) {
		t.Errorf("without its colours the text is\n%s", stripped)
	}
}

func TestColourIsForTerminalsOnly(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	file, err := os.Create(filepath.Join(t.TempDir(), "out"))
	must(t, err)
	defer func() { must(t, file.Close()) }()
	if report.WantsColor(file) || report.WantsColor(&strings.Builder{}) {
		t.Error("a file or a buffer wants colour")
	}

	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer func() { must(t, terminal.Close()) }()
	if !report.WantsColor(terminal) {
		t.Error("a terminal wants no colour")
	}
	t.Setenv("NO_COLOR", "1")
	if report.WantsColor(terminal) {
		t.Error("NO_COLOR is ignored")
	}
}

func TestPathsStartAtTheWorkingDirectory(t *testing.T) {
	p := newProject(t, map[string]string{"src/a.c": "a\n"})
	r := p.report(plainFinding(p.at("src/a.c", "a")))
	for dir, want := range map[string]string{
		filepath.Join(p.root, "src"):   "a.c",
		filepath.Join(p.root, "build"): "../src/a.c",
		t.TempDir():                    filepath.Join(p.root, "src/a.c"),
	} {
		var out strings.Builder
		must(t, report.Write(report.Text, &out, r, report.Style{Dir: dir}))
		if !strings.HasPrefix(out.String(), want+":1:1: error: ") {
			t.Errorf("from %s the text is\n%s", dir, &out)
		}
	}
}

func TestNotices(t *testing.T) {
	r := sample(t)
	r.Notices = append(r.Notices, report.Notice{Level: finding.Error, Message: "no libclang", Help: "install it:\napt install clang"})
	var out strings.Builder
	must(t, report.WriteNotices(&out, r, report.Style{}))
	const want = `src/kernels.h: note: 1 directive is inactive
src/solver.c:1:10: error: not analysed: 'mpi.h' not found
      1 | #include "kernels.h"
        |          ^~~~~~~~~~~
  help: pass its directory with -I
omplint: error: no libclang
  help: install it:
      | apt install clang
`
	if out.String() != want {
		t.Errorf("the notices are\n%s", &out)
	}
}

func TestSummary(t *testing.T) {
	for want, r := range map[string]*report.Report{
		"1 error, 1 warning, analysis incomplete; 1 file analysed, 1 not analysed, 3 of 4 directives analysed, mappings known for 1 of 1 kernel": sample(t),

		"no findings; 2 files analysed":                              {Summary: report.Summary{FilesAnalysed: 2}},
		"analysis incomplete; 0 files analysed, 1 not analysed":      {Summary: report.Summary{FilesNotAnalysed: 1}},
		"no new findings (3 not new, 2 suppressed); 1 file analysed": {Summary: report.Summary{FilesAnalysed: 1, Old: 3, Suppressed: 2}},
	} {
		var out strings.Builder
		must(t, report.WriteSummary(&out, r, report.Style{}))
		if out.String() != "omplint: "+want+"\n" {
			t.Errorf("got  %swant omplint: %s", &out, want)
		}
	}
}
