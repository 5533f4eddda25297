package report_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/report"
	"omplint/internal/report/sariftest"
	"omplint/internal/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project is a directory of sources that findings can point into.
type project struct {
	t    *testing.T
	root string
}

func newProject(t *testing.T, files map[string]string) project {
	p := project{t, t.TempDir()}
	for name, content := range files {
		path := filepath.Join(p.root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return p
}

// all finds each occurrence of text in a file.
func (p project) all(name, text string) []ir.Span {
	path := filepath.Join(p.root, name)
	content, err := os.ReadFile(path)
	must(p.t, err)
	place := func(before string) (line, col int32) {
		before = strings.TrimPrefix(before, "\ufeff")
		return int32(strings.Count(before, "\n") + 1), int32(len(before) - strings.LastIndex(before, "\n"))
	}
	var spans []ir.Span
	pieces := strings.Split(string(content), text)
	for i := 1; i < len(pieces); i++ {
		before := strings.Join(pieces[:i], text)
		span := ir.Span{File: path}
		span.Line, span.Col = place(before)
		span.EndLine, span.EndCol = place(before + text)
		spans = append(spans, span)
	}
	return spans
}

func (p project) at(name, text string) ir.Span { return p.all(name, text)[0] }

func startOf(span ir.Span) ir.Span {
	span.EndLine, span.EndCol = span.Line, span.Col
	return span
}

func endOf(span ir.Span) ir.Span {
	span.Line, span.Col = span.EndLine, span.EndCol
	return span
}

func (p project) report(findings ...finding.Finding) *report.Report {
	sources := source.NewFiles(nil)
	return &report.Report{
		Version: "1.2.3",
		Root:    p.root,
		Rules: []finding.Rule{
			{ID: "missing-exit-data", Level: finding.Warning, Summary: "A mapping is not released.", Description: "A reference is taken and not given back.", Page: "# missing-exit-data"},
			{ID: "stale-device-read", Level: finding.Error, Summary: "The device reads old data.", Description: "The host wrote after the last copy.", Page: "# stale-device-read"},
		},
		Results: report.Identify(findings, p.root, sources),
		Summary: report.Summary{FilesAnalysed: 1},
		Sources: sources,
	}
}

func plainFinding(span ir.Span) finding.Finding {
	return finding.Finding{Rule: "stale-device-read", Level: finding.Error, Span: span, Message: "stale", Function: "f", Subject: "a"}
}

// sample has one of everything that a format shows.
func sample(t *testing.T) *report.Report {
	p := newProject(t, nil)
	must(t, os.CopyFS(p.root, os.DirFS("testdata/project")))
	const c, h = "src/solver.c", "src/kernels.h"
	entered := finding.Step{Span: p.at(c, "u[0:n]"), Message: "'u[0:n]' is mapped and copied", Lane: finding.HostToDevice, Action: finding.Copy, Count: 1}
	r := p.report(
		finding.Finding{
			Rule: "missing-exit-data", Level: finding.Warning, Span: p.at(c, "return -1;"), Function: "solve", Subject: "u",
			Message: "'u[0:n]' stays mapped on this return", Help: "release it first",
			Steps: []finding.Step{entered, {Span: p.at(c, "n % 2"), Message: "the condition is true", Count: finding.NoCount}},
			Related: []finding.Related{
				{Span: entered.Span, Message: "mapped here"},
				{Span: p.at(c, "exit data \\\n    map(from: u[0:n])"), Message: "other paths release 'u[0:n]' here"},
			},
			Fixes: []finding.Fix{{Title: "release 'u[0:n]'", Safe: true, Edits: []finding.Edit{
				{Span: endOf(p.at(c, "(n % 2)")), Text: " {\n#pragma omp target exit data map(release: u[0:n])"},
				{Span: endOf(p.at(c, "return -1;")), Text: "\n  }"},
			}}},
		},
		finding.Finding{
			Rule: "stale-device-read", Level: finding.Error, Span: p.at(h, "v[0:n]"), Function: "smooth", Subject: "u",
			Message: "the kernel reads the device's old 'v[0]'", Help: "copy it with 'always'",
			Steps: []finding.Step{
				entered,
				{Span: p.at(c, "u[0] = 1.0"), Message: "the host writes 'u[0]'", Action: finding.Write, Count: finding.NoCount},
				{Span: p.at(c, "smooth(u, n)"), Message: "'smooth' is called", Count: finding.NoCount},
				{Span: p.at(h, "v[0:n]"), Message: "'v[0:n]' is present: nothing is copied", Lane: finding.Device, Action: finding.Count, Count: 2},
				{Span: p.at(h, "v[i]"), Message: "the kernel reads the old value", Lane: finding.Device, Action: finding.Read, Count: finding.NoCount, Faulty: true},
			},
			Fixes: []finding.Fix{
				{Title: "add 'always'", Edits: []finding.Edit{{Span: startOf(p.at(h, "to:")), Text: "always, "}}},
				{Title: "update the device", Edits: []finding.Edit{{Span: startOf(p.at(c, "  smooth")), Text: "#pragma omp target update to(u[0:1])\n"}}},
			},
		},
	)
	r.Notices = []report.Notice{
		{Level: finding.Note, Span: ir.Span{File: filepath.Join(p.root, h)}, Message: "1 directive is inactive"},
		{Level: finding.Error, Span: p.at(c, `"kernels.h"`), Message: "not analysed: 'mpi.h' not found", Help: "pass its directory with -I"},
	}
	r.Summary = report.Summary{FilesAnalysed: 1, FilesNotAnalysed: 1, DirectivesWritten: 4, DirectivesAnalysed: 3, Kernels: 1, KernelsKnown: 1}
	lost := event.Loss{Reason: event.NoBody, At: p.at(c, "smooth(u, n)"), Function: "f", Storage: "u"}
	r.Coverage = coverage.Items{
		inactiveItem(p.at(h, "void"), "GPU"),
		coverage.Of(event.Offload{Span: p.at(h, "#pragma"), Name: "target teams loop", Function: "smooth"}),
		coverage.Of(event.Offload{Kind: event.DataDirective, Span: entered.Span, Name: "target enter data", Function: "solve", Gap: lost, Partly: true}),
		coverage.Of(event.Offload{Kind: event.DataDirective, Span: p.at(c, "exit data"), Name: "target exit data", Function: "solve", Gap: lost}),
	}
	return r
}

func inactiveItem(span ir.Span, macro string) coverage.Item {
	cause := coverage.Cause{Omission: coverage.Inactive, Condition: ir.Condition{Undefined: macro}}
	return coverage.Item{Kind: coverage.Directive, Span: span, Name: "target update", Cause: cause}
}

// written is r in a format. Any SARIF is validated on the way.
func written(t *testing.T, format report.Format, r *report.Report) string {
	t.Helper()
	var out bytes.Buffer
	must(t, report.Write(format, &out, r, report.Style{}))
	if format == report.SARIF {
		sariftest.Validate(t, out.Bytes())
	}
	return out.String()
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("missing\n%s\nin\n%s", part, got)
		}
	}
}
