package wanttest

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/internal/finding"
)

// Dir calls Check, in parallel subtests, on each source file under dir. A directory whose name ends
// in ".prog" is one fixture. The flags follow each one's own.
func Dir(t *testing.T, dir string, flags ...string) {
	t.Helper()
	forEachFixture(t, dir, func(t *testing.T, fixture Fixture) {
		fixture.Flags = flags
		Check(t, fixture)
	})
}

// Cases runs the files under dir that are labelled as a whole. The first line is "// want: RULE",
// with "|" between rules that are equally right, or "// want: none". A faulty file must get its rule
// as a warning or an error, or needless-transfer as a note. With -DFIXED it must get neither its rule nor any warning or error, and
// a correct file none of those two.
func Cases(t *testing.T, dir string) {
	t.Helper()
	forEachFixture(t, dir, func(t *testing.T, fixture Fixture) {
		wanted := wantedRules(t, fixture)
		if len(wanted) > 0 {
			outcome := Run(t, fixture)
			if !slices.ContainsFunc(outcome.Findings, func(f finding.Finding) bool {
				return (f.Level > finding.Note || f.Rule == adviceRule) && slices.Contains(wanted, f.Rule)
			}) {
				t.Errorf("missed %s\n\n%s", strings.Join(wanted, " or "), outcome.Text(t))
			}
			fixture.Flags = []string{"-DFIXED"}
		}
		outcome := Run(t, fixture)
		if slices.ContainsFunc(outcome.Findings, func(f finding.Finding) bool {
			return f.Level > finding.Note || f.Rule == adviceRule || slices.Contains(wanted, f.Rule)
		}) {
			t.Errorf("false alarm on correct code\n\n%s", outcome.Text(t))
		}
	})
}

func wantedRules(t *testing.T, fixture Fixture) []string {
	t.Helper()
	var wanted []string
	for path, text := range fixture.Files {
		first, _, _ := strings.Cut(string(text), "\n")
		if names, ok := strings.CutPrefix(first, "// want:"); ok {
			wanted = append(wanted, strings.Split(strings.TrimSpace(names), "|")...)
		} else if len(fixture.Files) == 1 {
			t.Fatalf("%s does not start with // want:", path)
		}
	}
	slices.Sort(wanted)
	return slices.DeleteFunc(wanted, func(rule string) bool { return rule == "none" })
}

func forEachFixture(t *testing.T, dir string, test func(*testing.T, Fixture)) {
	t.Helper()
	root, err := filepath.Abs(dir)
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	err = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		isProgram := filepath.Ext(path) == ".prog"
		if err != nil || !isProgram && !isSource(path) {
			return err
		}
		count++
		t.Run(strings.TrimPrefix(path, root+string(filepath.Separator)), func(t *testing.T) {
			t.Parallel()
			test(t, Load(t, path))
		})
		if isProgram {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil || count == 0 {
		t.Fatalf("no fixtures in %s: %v", dir, err)
	}
}

// Load reads a file, or all files under a directory, as one fixture.
func Load(t testing.TB, path string) Fixture {
	t.Helper()
	fixture := Fixture{Files: map[string][]byte{}}
	root, err := filepath.Abs(path)
	if err == nil {
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				fixture.Files[path], err = os.ReadFile(path)
			}
			return err
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}
