// Package wanttest runs omplint's pipeline on C and C++ fixtures that state their own findings.
//
// A comment such as
//
//	x[i] += 1; // want: stale-host-read error, lost-host-write
//
// expects those rules, at that level if one is given, with their primary place on its line or, for
// a directive, on any of its lines. "// want-next:" speaks of the line below. A finding that is
// missing fails the test, and so does one that is not expected. A line
//
//	// options: --toolchain gcc-14 -- -std=c++17
//
// gives the toolchain and the compiler's flags. A file about one thing, whose examples leave out what is
// beside the point, can name the rules that they break on the way:
//
//	// tolerates: device-memory-leak
//
// Few small examples copy no more than they must, so needless-transfer counts only in a fixture that names it.
package wanttest

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"omplint/frontend"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/frontendtest"
	"omplint/internal/ir"
	"omplint/internal/link"
	"omplint/internal/report"
	"omplint/internal/report/sariftest"
	"omplint/internal/source"
	"omplint/rules"
)

// Main is the whole of TestMain for a package that uses this one.
func Main(m *testing.M) { frontendtest.Main(m) }

// Clang returns the path of the compiler that goes with the frontend's libclang.
func Clang(t testing.TB) string { return frontendtest.Shared(t).Clang() }

// Fixture is the files of one run.
type Fixture struct {
	// Files holds the text of the sources and headers by their absolute paths, which need not exist.
	Files map[string][]byte
	// Flags follow those of the options line.
	Flags    []string
	Settings rules.Settings
	// WithAdvice keeps the notes of needless-transfer, whatever the text says.
	WithAdvice bool
}

// Source returns a fixture of one file.
func Source(t testing.TB, name, text string) Fixture {
	return Fixture{Files: map[string][]byte{filepath.Join(t.TempDir(), name): []byte(text)}}
}

// adviceRule is the rule whose notes are about correct code.
const adviceRule = "needless-transfer"

func (f Fixture) wantsAdvice() bool {
	return f.WithAdvice || slices.ContainsFunc(slices.Collect(maps.Values(f.Files)), func(text []byte) bool { return bytes.Contains(text, []byte(adviceRule)) })
}

// Outcome is what a fixture gave.
type Outcome struct {
	Findings []finding.Finding
	Effects  []event.Effect
	Offloads []event.Offload
	Cutoffs  []event.Cutoff
	Sources  *source.Files
	root     string
}

// Run analyses a fixture. It fails the test if a file is not analysed, the analyzer meets a defect
// of its own or the findings do not make valid SARIF.
func Run(t testing.TB, fixture Fixture) Outcome {
	t.Helper()
	units, settings := parse(t, fixture)
	outcome := Outcome{Sources: source.NewFiles(fixture.Files), root: filepath.Dir(units[0].Path)}
	settings.Sources = outcome.Sources
	for _, program := range link.Programs(units) {
		result, err := rules.Check(t.Context(), program, settings)
		if err != nil {
			t.Fatal(err)
		}
		for _, cutoff := range result.Cutoffs {
			if cutoff.Bound == event.InternalError {
				t.Errorf("%s: internal error in the analysis of %s", cutoff.Span, cutoff.Function)
			}
		}
		outcome.Findings = append(outcome.Findings, result.Findings...)
		outcome.Effects = append(outcome.Effects, result.Effects...)
		outcome.Offloads = append(outcome.Offloads, result.Offloads...)
		outcome.Cutoffs = append(outcome.Cutoffs, result.Cutoffs...)
	}
	if !fixture.wantsAdvice() {
		outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f finding.Finding) bool { return f.Rule == adviceRule })
	}
	groups := rules.Groups(rules.Merge(outcome.Findings), func(f finding.Finding) finding.Finding { return f })
	outcome.Findings = nil
	for _, group := range groups {
		outcome.Findings = append(outcome.Findings, rules.Gather(group))
	}
	sariftest.Validate(t, outcome.write(t, report.SARIF))
	return outcome
}

// Text returns the findings as a user reads them.
func (o Outcome) Text(t testing.TB) string { return string(o.write(t, report.Text)) }

func (o Outcome) write(t testing.TB, format report.Format) []byte {
	t.Helper()
	r := &report.Report{Version: "test", Root: o.root, Results: report.Identify(o.Findings, o.root, o.Sources), Sources: o.Sources}
	// Validating the pages of all rules for each fixture would take most of the time.
	for _, rule := range rules.All() {
		if slices.ContainsFunc(o.Findings, func(f finding.Finding) bool { return f.Rule == rule.ID }) {
			r.Rules = append(r.Rules, rule)
		}
	}
	var out bytes.Buffer
	if err := report.Write(format, &out, r, report.Style{}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func parse(t testing.TB, fixture Fixture) ([]*ir.Unit, rules.Settings) {
	t.Helper()
	settings := fixture.Settings
	var units []*ir.Unit
	for _, path := range slices.Sorted(maps.Keys(fixture.Files)) {
		if !isSource(path) {
			continue
		}
		toolchain, flags, err := options(fixture.Files[path])
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		settings.Toolchain = cmp.Or(settings.Toolchain, toolchain)
		command := frontend.Command{File: path, Dir: filepath.Dir(path), Args: append(flags, fixture.Flags...)}
		unit, err := frontendtest.Shared(t).Parse(t.Context(), command, unsaved(fixture.Files))
		if err != nil {
			t.Fatal(err)
		}
		units = append(units, unit)
	}
	if len(units) == 0 {
		t.Fatal("the fixture has no source file")
	}
	return units, settings
}

// unsaved returns the files that differ from what is on disk, so that the others are read as a
// user's would be.
func unsaved(files map[string][]byte) frontend.Overlay {
	overlay := frontend.Overlay{}
	for path, text := range files {
		if saved, err := os.ReadFile(path); err != nil || !bytes.Equal(saved, text) {
			overlay[path] = text
		}
	}
	return overlay
}

func isSource(path string) bool {
	return slices.Contains([]string{".c", ".cc", ".cpp", ".cxx", ".cu", ".hip"}, filepath.Ext(path))
}

var optionsLine = regexp.MustCompile(`(?m)^// options:(.*)`)

func options(text []byte) (toolchain string, flags []string, err error) {
	match := optionsLine.FindSubmatch(text)
	if match == nil {
		return "", nil, nil
	}
	words, err := shellquote.Split(strings.TrimSpace(string(match[1])))
	if err != nil {
		return "", nil, fmt.Errorf("options: %w", err)
	}
	set := pflag.NewFlagSet("options", pflag.ContinueOnError)
	set.StringVar(&toolchain, "toolchain", "", "")
	err = set.Parse(words)
	return toolchain, set.Args(), err
}
