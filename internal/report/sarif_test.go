package report_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"omplint/internal/finding"
	"omplint/internal/report"
	"omplint/internal/report/sariftest"
)

func sarifRun(t *testing.T, r *report.Report) *sarif.Run {
	t.Helper()
	log, err := sarif.FromString(written(t, report.SARIF, r))
	must(t, err)
	return log.Runs[0]
}

func bounds(region *sarif.Region) [4]int {
	return [4]int{*region.StartLine, *region.StartColumn, *region.EndLine, *region.EndColumn}
}

func TestValidationCanFail(t *testing.T) {
	log := written(t, report.SARIF, sample(t))
	for good, bad := range map[string]string{
		`"level": "error"`: `"level": "fatal"`,
		`"startLine": 2`:   `"startLine": 0`,
		`"ruleId"`:         `"ruleName"`,
		`"src/solver.c"`:   `"src/100%.c"`,
	} {
		if sariftest.Check([]byte(strings.Replace(log, good, bad, 1))) == nil {
			t.Errorf("a log with %s is valid", bad)
		}
	}
}

func TestSARIFColumnsCountUTF16(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "\ufeff/* é😀 */ größe[0]\r\n"})
	run := sarifRun(t, p.report(plainFinding(p.at("a.c", "größe"))))
	if got := bounds(run.Results[0].Locations[0].PhysicalLocation.Region); got != [4]int{1, 11, 1, 16} || *run.ColumnKind != "utf16CodeUnits" {
		t.Errorf("the region is %v in %s", got, *run.ColumnKind)
	}
}

func TestSARIFPaths(t *testing.T) {
	p := newProject(t, map[string]string{"repo/my src/é#1.c": "a", "elsewhere/b.h": "a"})
	must(t, os.Symlink("my src", filepath.Join(p.root, "repo/alias")))
	must(t, os.Symlink("../elsewhere", filepath.Join(p.root, "repo/vendor")))
	must(t, os.Symlink("repo", filepath.Join(p.root, "checkout")))
	for name, want := range map[string]string{
		"repo/my src/é#1.c":     "my%20src/%C3%A9%231.c",
		"checkout/alias/é#1.c":  "my%20src/%C3%A9%231.c",
		"checkout/vendor/b.h":   "vendor/b.h",
		"elsewhere/b.h":         "file://" + filepath.Join(p.root, "elsewhere/b.h"),
		"checkout/my src/é#1.c": "my%20src/%C3%A9%231.c",
	} {
		r := project{t, filepath.Join(p.root, "checkout")}.report(plainFinding(p.at(name, "a")))
		artifact := sarifRun(t, r).Results[0].Locations[0].PhysicalLocation.ArtifactLocation
		if *artifact.URI != want || (artifact.URIBaseID == nil) != strings.HasPrefix(want, "file:") {
			t.Errorf("%s has the URI %s (base %v), want %s", name, *artifact.URI, artifact.URIBaseID, want)
		}
		baseline, err := report.ReadBaseline(strings.NewReader(written(t, report.SARIF, r)))
		must(t, err)
		if baseline[0].Identity != r.Results[0].Identity {
			t.Errorf("%s reads back as %+v, want %+v", name, baseline[0], r.Results[0].Identity)
		}
	}
}

func TestSARIFMessagesMakeNoLinksOfCode(t *testing.T) {
	p := newProject(t, map[string]string{"a.c": "a b"})
	f := plainFinding(p.at("a.c", "a"))
	f.Message = "the device's 'calls[i](0)' and 'T{0}' in <b>*x*</b> @team ![i](https://example.com) 'a`b'"
	f.Related = []finding.Related{{Span: p.at("a.c", "b"), Message: "u[0:n]"}, {Span: p.at("a.c", "b"), Message: "u[0:n]"}}
	result := sarifRun(t, p.report(f)).Results[0]
	wantParts(t, *result.Message.Text, `'calls\[i\](0)' and 'T{{0}}'`, "\nSee: [u\\[0:n\\]](1)")
	const want = "the device's `calls[i](0)` and `T{{0}}` in \\<b\\>\\*x\\*\\</b\\> @&#8288;team !\\[i\\](https:&#8288;//example.com) `` a`b ``."
	if *result.Message.Markdown != want {
		t.Errorf("the Markdown is\n%s\nwant\n%s", *result.Message.Markdown, want)
	}
	if len(result.RelatedLocations) != 1 || result.RelatedLocations[0].ID != 1 {
		t.Fatalf("%d related locations, want one with the id 1", len(result.RelatedLocations))
	}
	wantParts(t, *result.RelatedLocations[0].Message.Markdown, `u\[0:n\]`)
}

func TestSARIFFixes(t *testing.T) {
	for name, test := range map[string]struct {
		content string
		region  [4]int
		text    string
	}{
		"whole lines":            {"x\n map(to: a)\ny\n", [4]int{2, 1, 2, 12}, " map(\nfrom: a)"},
		"the file's line ends":   {"x\r\n map(to: a)\r\ny\r\n", [4]int{2, 1, 2, 12}, " map(\r\nfrom: a)"},
		"no byte order mark":     {"\ufeffmap(to: a)", [4]int{1, 1, 1, 11}, "map(\nfrom: a)"},
		"no column after an é":   {"map(to: a) // é\ny\n", [4]int{1, 1, 2, 1}, "map(\nfrom: a) // é\n"},
		"Latin-1 is not carried": {"map(to: a) // \xe9\n", [4]int{1, 5, 1, 7}, "\nfrom"},
	} {
		p := newProject(t, map[string]string{"a.c": test.content})
		f := plainFinding(p.at("a.c", "map"))
		f.Fixes = []finding.Fix{{Title: "copy back", Edits: []finding.Edit{{Span: p.at("a.c", "to"), Text: "\nfrom"}}}}
		got := sarifRun(t, p.report(f)).Results[0].Fixes[0].ArtifactChanges[0].Replacements[0]
		if bounds(got.DeletedRegion) != test.region || *got.InsertedContent.Text != test.text {
			t.Errorf("%s: %v becomes %q", name, bounds(got.DeletedRegion), *got.InsertedContent.Text)
		}
	}
}

func TestSARIFDescriptionsFitGitHub(t *testing.T) {
	r := sample(t)
	r.Rules[0].Description = strings.Repeat("long ", 400)
	rule := sarifRun(t, r).Tool.Driver.Rules[0]
	if len(*rule.FullDescription.Text) != 1024 || *rule.Help.Text != r.Rules[0].Description {
		t.Errorf("the description has %d bytes and the help %d", len(*rule.FullDescription.Text), len(*rule.Help.Text))
	}
}
