package engine_test

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/model"
	"omplint/internal/wanttest"
)

// Each kernel and transfer of a fixture in testdata/coverage has a comment such as
//
//	// kernel: checked
//	// transfer: partly no-body at=call storage=a function=reorder
//
// with a reason from docs/coverage.md. "at" is "here", or the name that "// place: call" gives to
// another line. "storage" and "function" are compared if they are there. Findings are stated as
// package wanttest describes. The lines
//
//	// given: call-depth=2
//	// remedy: -DFIXED
//
// each hold a flag, a limit or a file of models. The fixture runs with all that is given. With any
// one remedy too, all of it must be checked and free of faults.

var (
	offloadComment = regexp.MustCompile(`// (kernel|transfer): (partly )?([a-z-]+)((?: \w+=\S+)*)`)
	placeComment   = regexp.MustCompile(`// place: (\w+)`)
	settingLine    = regexp.MustCompile(`^// (given|remedy): (\S+)$`)
)

const checked = "checked"

// verdict is what is said of one kernel or transfer.
type verdict struct {
	line, at                        int
	kind, reason, storage, function string
	partly                          bool
}

func (v verdict) String() string {
	if v.reason == checked {
		return fmt.Sprintf("line %d: %s: checked", v.line, v.kind)
	}
	return fmt.Sprintf("line %d: %s: %s at=%d storage=%s function=%s partly=%t", v.line, v.kind, v.reason, v.at, v.storage, v.function, v.partly)
}

func (v verdict) admits(got verdict) bool {
	v.storage, v.function = cmp.Or(v.storage, got.storage), cmp.Or(v.function, got.function)
	return v == got
}

func verdictOf(o event.Offload) verdict {
	v := verdict{
		line: int(o.Span.Line), kind: coverage.Of(o).Kind.String(), reason: checked, partly: o.Partly,
		at: int(o.Gap.At.Line), storage: o.Gap.Storage, function: o.Gap.Function,
	}
	if !o.Checked() {
		v.reason = nameOf(o.Gap.Reason)
	}
	return v
}

// nameOf returns a reason's name in the manual, or "" if there is no such reason.
func nameOf(reason event.LossReason) string {
	return coverage.Sections(coverage.Items{coverage.Of(event.Offload{Gap: event.Loss{Reason: reason}})})[0].Reason
}

// statedFixture is a fixture of one file, and what its comments say.
type statedFixture struct {
	path            string
	verdicts        []verdict
	given, remedies []string
}

func statedFixtures(t *testing.T) (fixtures []statedFixture) {
	t.Helper()
	paths, err := filepath.Glob(testdata + "coverage/*.c*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		fixtures = append(fixtures, readStated(t, path))
	}
	return fixtures
}

func readStated(t *testing.T, path string) statedFixture {
	t.Helper()
	f, lines := statedFixture{path: path}, strings.Split(string(readFile(t, path)), "\n")
	places := map[string]int{}
	for i, line := range lines {
		if match := placeComment.FindStringSubmatch(line); match != nil {
			places[match[1]] = i + 1
		}
		switch match := settingLine.FindStringSubmatch(line); {
		case match == nil:
		case match[1] == "given":
			f.given = append(f.given, match[2])
		default:
			f.remedies = append(f.remedies, match[2])
		}
	}
	for i, line := range lines {
		match := offloadComment.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		v := verdict{line: i + 1, kind: match[1], partly: match[2] != "", reason: match[3]}
		places["here"] = v.line
		for detail := range strings.FieldsSeq(match[4]) {
			switch key, value, _ := strings.Cut(detail, "="); key {
			case "at":
				v.at = places[value]
			case "storage":
				v.storage = value
			case "function":
				v.function = value
			default:
				t.Fatalf("%s:%d: unknown detail %q", path, v.line, key)
			}
		}
		if v.reason != checked && v.at == 0 {
			t.Fatalf("%s:%d: the reason has no place", path, v.line)
		}
		f.verdicts = append(f.verdicts, v)
	}
	return f
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// load returns the fixture with what is given and some more settings.
func (f statedFixture) load(t *testing.T, more ...string) wanttest.Fixture {
	t.Helper()
	fixture := wanttest.Load(t, f.path)
	for _, setting := range slices.Concat(f.given, more) {
		var err error
		switch key, value, _ := strings.Cut(setting, "="); {
		case key == "steps":
			fixture.Settings.MaxSteps, err = strconv.Atoi(value)
		case key == "call-depth":
			fixture.Settings.MaxDepth, err = strconv.Atoi(value)
		case filepath.Ext(setting) == ".toml":
			fixture.Settings.Models, err = model.Standard().WithFile(setting, readFile(t, filepath.Join(filepath.Dir(f.path), setting)))
		default:
			fixture.Flags = append(fixture.Flags, setting)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return fixture
}

func TestCoverage(t *testing.T) {
	for _, f := range statedFixtures(t) {
		t.Run(filepath.Base(f.path), func(t *testing.T) {
			t.Parallel()
			missing := slices.Clone(f.verdicts)
			for _, o := range wanttest.Check(t, f.load(t)).Offloads {
				got := verdictOf(o)
				if i := slices.IndexFunc(missing, func(v verdict) bool { return v.admits(got) }); i >= 0 {
					missing = slices.Delete(missing, i, i+1)
				} else {
					t.Errorf("unexpected %v", got)
				}
			}
			for _, v := range missing {
				t.Errorf("missing    %v", v)
			}
		})
	}
}

func TestRemediesGetAllChecked(t *testing.T) {
	for _, f := range statedFixtures(t) {
		for _, remedy := range f.remedies {
			t.Run(filepath.Base(f.path)+"/"+remedy, func(t *testing.T) {
				t.Parallel()
				outcome := wanttest.Run(t, f.load(t, remedy))
				if len(outcome.Offloads) < len(f.verdicts) {
					t.Errorf("only %d of %d kernels and transfers are left", len(outcome.Offloads), len(f.verdicts))
				}
				for _, o := range outcome.Offloads {
					if !o.Checked() || !o.Executed {
						t.Errorf("%v, executed=%t", verdictOf(o), o.Executed)
					}
				}
				if slices.ContainsFunc(outcome.Findings, func(f finding.Finding) bool { return f.Level > finding.Note }) {
					t.Errorf("false alarm on correct code\n\n%s", outcome.Text(t))
				}
				if len(outcome.Cutoffs) > 0 {
					t.Errorf("cut short: %v", outcome.Cutoffs)
				}
			})
		}
	}
}

func TestEveryReasonHasAFixture(t *testing.T) {
	// No known input causes an internal error, and the driver's tests make edits.
	stated := map[string]bool{nameOf(event.Abandoned): true, nameOf(event.FarFromEdit): true}
	for _, f := range statedFixtures(t) {
		for _, v := range f.verdicts {
			stated[v.reason] = true
		}
	}
	for reason := event.NoLoss + 1; reason < math.MaxUint8; reason++ {
		if name := nameOf(reason); name != "" && !stated[name] {
			t.Errorf("no fixture states %s", name)
		}
	}
}
