package report_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

var formats = []report.Format{report.Text, report.SARIF, report.GitHub, report.GitLab, report.HTML}

// The sample lies in a new directory each time, so this also shows that no format depends on that.
func TestSample(t *testing.T) {
	for _, format := range []report.Format{report.Text, report.SARIF, report.GitHub, report.GitLab} {
		got, path := written(t, format, sample(t)), filepath.Join("testdata", "sample."+format.String())
		if *update {
			must(t, os.WriteFile(path, []byte(got), 0o644))
		}
		want, err := os.ReadFile(path)
		must(t, err)
		if got != string(want) {
			t.Errorf("the output differs from %s:\n%s", path, got)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const tricky = "\x1b[2J\a\u009b\u202e\u2066\u2028\n::error::forged\r<img src=x>"
	name := "::a" + tricky + ".c"
	p := newProject(t, map[string]string{name: "f(a); // ##[error] \x1b]0;title\a \u202e </td><script>alert(1)</script>\n"})
	span := p.at(name, "f(a)")
	r := p.report(finding.Finding{
		Rule: "stale-device-read", Level: finding.Warning, Span: span, Message: tricky, Help: tricky, Function: tricky,
		Steps:   []finding.Step{{Span: span, Message: tricky}},
		Related: []finding.Related{{Span: endOf(span), Message: tricky}},
		Fixes:   []finding.Fix{{Title: tricky, Edits: []finding.Edit{{Span: span, Text: "g(a)"}}}},
	})
	r.Notices = []report.Notice{{Level: finding.Warning, Span: span, Message: tricky, Help: tricky}}
	var notices strings.Builder
	must(t, report.WriteNotices(&notices, r, report.Style{}))

	text := written(t, report.Text, r) + notices.String()
	wantParts(t, text, "<U+001B>[2J<U+0007><U+009B><U+202E>", "##<U+005B>error]")
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
			t.Errorf("a CI runner would obey %q", line)
		}
	}
	annotations, page := written(t, report.GitHub, r), written(t, report.HTML, r)
	if strings.Count(annotations, "\n") != 2 || strings.Count("\n"+annotations, "\n::warning file=") != 2 {
		t.Errorf("want two annotations, got\n%s", annotations)
	}
	if strings.Contains(page, "<img") || strings.Count(page, "<script") != 1 {
		t.Errorf("the page took markup from the source:\n%s", page)
	}
	for _, shown := range []string{text, annotations, page} {
		if i := strings.IndexAny(shown, "\x1b\a\r\u009b\u202e\u2066\u2028"); i >= 0 {
			t.Errorf("a control character is left after %q", shown[max(0, i-60):i])
		}
	}
	wantParts(t, written(t, report.SARIF, r), `"uri": "%3A%3Aa%1B%5B2J`)
}

func TestAFailedRunNeverLooksClean(t *testing.T) {
	r := newProject(t, nil).report()
	r.Notices = []report.Notice{{Level: finding.Error, Message: "no libclang", Help: "install it"}}
	wantParts(t, written(t, report.SARIF, r), `"executionSuccessful": false`, "no libclang. Help: install it.")
	wantParts(t, written(t, report.GitHub, r), "::error title=omplint::no libclang%0Ainstall it\n")
	wantParts(t, written(t, report.GitLab, r), `"check_name": "not-analysed"`, `"severity": "blocker"`)
	wantParts(t, written(t, report.HTML, r), "<title>omplint: analysis incomplete</title>", "no libclang", "may hold faults")
}

func TestACleanRun(t *testing.T) {
	r := newProject(t, nil).report()
	for format, want := range map[report.Format]string{report.Text: "", report.GitHub: "", report.GitLab: "[]\n"} {
		if got := written(t, format, r); got != want {
			t.Errorf("%s is %q, want %q", format, got, want)
		}
	}
	wantParts(t, written(t, report.SARIF, r), `"results": []`, `"executionSuccessful": true`)
	wantParts(t, written(t, report.HTML, r), "Nothing to report: no kernel or transfer was found.")
}

func TestSuppressedResults(t *testing.T) {
	r := sample(t)
	r.Notices = nil
	r.Results[0].Suppression = &report.Suppression{Reason: "the old value is wanted"}
	for _, format := range []report.Format{report.Text, report.SARIF, report.HTML} {
		wantParts(t, written(t, format, r), "the old value is wanted")
	}
	wantParts(t, written(t, report.SARIF, r), `"kind": "inSource"`, `"suppressions": []`)
	for _, format := range []report.Format{report.GitHub, report.GitLab} {
		if got := written(t, format, r); strings.Contains(got, "stale-device-read") || !strings.Contains(got, "missing-exit-data") {
			t.Errorf("%s, which cannot mark a result as suppressed, is\n%s", format, got)
		}
	}
}

func TestAFindingIsShownWithoutItsSource(t *testing.T) {
	p := newProject(t, map[string]string{"short.c": "x\n"})
	for _, name := range []string{"gone.c", "short.c"} {
		for _, span := range []ir.Span{{Line: 1, Col: 30, EndLine: 1, EndCol: 40}, {Line: 70, Col: 3, EndLine: 90, EndCol: 1}, {Line: 1}} {
			span.File = filepath.Join(p.root, name)
			f := plainFinding(span)
			f.Steps = []finding.Step{{Span: span, Action: finding.Read}, {Message: "nowhere"}}
			for _, format := range formats {
				wantParts(t, written(t, format, p.report(f)), name, "stale")
			}
		}
	}
}

func TestAFixInAMacroIsNotOffered(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "#define MAP to\nMAP\n"})
	f := plainFinding(p.at("a.c", "MAP"))
	f.Fixes = []finding.Fix{{Title: "rewrite the macro", Edits: []finding.Edit{{Span: p.at("a.c", "to"), Text: "from"}}}}
	for _, format := range formats {
		if got := written(t, format, p.report(f)); strings.Contains(got, "rewrite the macro") {
			t.Errorf("%s offers it:\n%s", format, got)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrorsComeBack(t *testing.T) {
	for _, format := range formats {
		if err := report.Write(format, fullDisk{}, sample(t), report.Style{}); !errors.Is(err, errFull) {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestFormatAsAFlag(t *testing.T) {
	var format report.Format
	if err := format.Set("gitlab"); err != nil || format != report.GitLab {
		t.Errorf("gitlab gives %q, %v", format, err)
	}
	if err := format.Set("json"); err == nil || !strings.Contains(err.Error(), "sarif") {
		t.Errorf("json gives %v, want the list of formats", err)
	}
}

func TestGitHubEscapesAndColumns(t *testing.T) {
	const name = "50%, a:b.c"
	p := newProject(t, map[string]string{name: "/* é */ f(a,\n  b);\n"})
	f := plainFinding(p.at(name, "f(a"))
	f.Message = "n %0A m"
	wantParts(t, written(t, report.GitHub, p.report(f, plainFinding(p.at(name, "a,\n  b")))),
		"::error file=50%25%2C a%3Ab.c,line=1,endLine=1,col=9,endColumn=12,title=omplint%3A stale-device-read::50%25, a:b.c:1: n %250A m\n",
		",line=1,endLine=2,title=")
}
