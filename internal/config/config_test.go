package config

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"omplint/internal/files/filestest"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func ruleIDs() []string { return []string{"stale-host-read", "concurrent-map", "missing-exit-data"} }

func mustParse(t *testing.T, text string) *Config {
	t.Helper()
	c, err := parse("/p/"+FileName, []byte(text), ruleIDs())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

const complete = `version = 1
build-dir = "out"
toolchain = "gcc-14"
flags = ["-Iinclude", "-DALL"]
remove-flags = ["-DNO_MPI", "-std=*"]

[rules]
concurrent-map = "off"
missing-exit-data = "error"

[flag-sets]
gpu = ["-DGPU"]
cpu = []

[limits]
team-private-warning = 16_384
parse-seconds = 5

[[overrides]]
paths = ["tests"]
flags = ["-DTEST"]
rules = { missing-exit-data = "note", concurrent-map = "on" }

[[overrides]]
paths = ["tests/slow/*.c"]
[overrides.rules]
missing-exit-data = "off"
`

func TestSettings(t *testing.T) {
	c := mustParse(t, complete)
	if c.BuildDir != "/p/out" || c.Toolchain != "gcc-14" || c.Limits != (Limits{TeamWarningBytes: 16384, ParseTime: 5 * time.Second}) {
		t.Errorf("got %+v", c)
	}
	if len(c.FlagSets) != 2 || c.FlagSets[0].Name != "gpu" || c.FlagSets[1].Name != "cpu" {
		t.Errorf("flag sets are not as written: %+v", c.FlagSets)
	}
	got := c.Flags("/p/tests/a.c", []string{"-D", "NO_MPI", "-DNO_MPI", "-DNO_MPI_IO", "-std=c++03", "-O2"})
	if want := []string{"-DNO_MPI_IO", "-O2", "-I/p/include", "-DALL", "-DTEST"}; !slices.Equal(got, want) {
		t.Errorf("flags are %q, want %q", got, want)
	}
	for _, want := range []struct {
		rule, file string
		level      finding.Level
	}{
		{"stale-host-read", "/p/a.c", finding.Warning},
		{"concurrent-map", "/p/a.c", Off},
		{"concurrent-map", "/p/tests/a.c", finding.Warning},
		{"missing-exit-data", "/p/a.c", finding.Error},
		{"missing-exit-data", "/p/tests/a.c", finding.Note},
		{"missing-exit-data", "/p/tests/slow/a.c", Off},
	} {
		if got := c.Level(want.rule, want.file, finding.Warning); got != want.level {
			t.Errorf("%s in %s is %v, want %v", want.rule, want.file, got, want.level)
		}
	}
}

func TestExcludes(t *testing.T) {
	c := mustParse(t, `exclude = ["vendor/", "*.pb.cc", "/gen", "./old", "src/**/test_*.c", "ext/**"]`)
	for path, want := range map[string]bool{
		"/p/vendor": true, "/p/a/vendor/x/y.c": true, "/p/vendored.c": false, "/p/a/b.pb.cc": true,
		"/p/gen/a.c": true, "/p/a/gen/a.c": false, "/p/old/a.c": true, "/p/a/old/a.c": false,
		"/p/src/test_a.c": true, "/p/src/x/test_a.c": true, "/p/test_a.c": false,
		"/p/ext/a.c": true, "/p/a/ext/a.c": false, "/vendor/a.c": false,
	} {
		if got := c.Excludes(path); got != want {
			t.Errorf("Excludes(%s) = %v", path, got)
		}
	}
}

func TestFaultsNameLineAndRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"\nexlude = []":                                   `2: unknown key "exlude"; did you mean "exclude"?`,
		"# a\n\n[limit]\nsteps = 1":                       `3: unknown key "limit"; did you mean "limits"?`,
		"[limits]\n\nstep = 1":                            `3: unknown limit "step"; did you mean "steps"?`,
		"[rules]\r\n\r\nstale-host-reed = 'off'":          `3: unknown rule "stale-host-reed"; did you mean "stale-host-read"?`,
		"\nrules.concurrent-map = 'warn'":                 `2: unknown level "warn"; did you mean "warning"?`,
		"[rules]\nconcurrent-map = false":                 `2: "concurrent-map" must be "off", "on", "note", "warning" or "error"`,
		"[rules]\nflags = []":                             `2: "flags" stands under [rules]; move it above the first table`,
		"version = 2\nnew-key = 1":                        `1: this omplint reads version 1 of the configuration, not 2`,
		"\nflags = '-DA'":                                 `2: "flags" must be a list of strings`,
		"flags = [\n'-DA',\n'-Ia -Ib']":                   `3: "-Ia -Ib" holds several flags`,
		"exclude = [\n'a',\n'[']":                         `3: "[" is not a valid pattern`,
		"exclude = ['!a']":                                `1: "!a": a pattern cannot be negated`,
		"\ntoolchain = 'gnu'":                             `2: unknown toolchain "gnu"`,
		"[limits]\nsteps = -1":                            `2: "steps" must be from 1 to`,
		"[[overrides]]\npaths=['a']\n[[overrides]]":       `3: an override needs "paths"`,
		"[[overrides]]\npaths=['a']\n[[overrides]]\nx=1":  `4: unknown key "x"`,
		"[[overrides]]\npaths=['a']\nrules={\n\nx='off'}": `5: unknown rule "x"`,
		"[overrides]\npaths=['a']":                        `1: "overrides" must be a list of tables`,
		"flags = []\nflags = []":                          `2: key flags is already defined`,
		"\n\nflags = [-DA]":                               `3: `,
		"\nmodels = ['/etc/passwd']":                      `2: "/etc/passwd": a file of models must be a .toml file`,
		"\nmodels = ['gone.toml']":                        `2: cannot read "gone.toml"`,
		"[[function]]\nname = 'f'\nwiat = 1":              `3: unknown key "wiat"`,
	} {
		_, err := parse("/p/c", []byte(text), ruleIDs())
		if _, typed := errors.AsType[*Error](err); !typed || !strings.HasPrefix(err.Error(), "/p/c:"+want) {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestModelsComeFromTheFileAndFromOthers(t *testing.T) {
	root := filestest.Tree(t, map[string]string{
		FileName:     "\ufeffmodels = ['api/a.toml']\r\n[[function]]\r\nname = 'here'\r\ndoes = ''\r\n",
		"api/a.toml": "[[function]]\nname = 'there'\ndoes = ''\n",
	})
	c, err := Load(filepath.Join(root, FileName), nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"here": true, "there": true, "nowhere": false} {
		if got := c.Models.Lookup(&ir.Callee{Name: name, Result: &ir.Type{Kind: ir.Void}}) != nil; got != want {
			t.Errorf("%s is described: %v", name, got)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(complete)
	f.Add("exclude = ['a/**/{b,c}', '*.c']\noverrides = [{paths = ['x'], rules.concurrent-map = 'note'}]")
	f.Add("[[function]]\nname = 'f'\ndoes = ''\n")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parse("/p/c", []byte(text), ruleIDs())
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Line > strings.Count(text, "\n")+1 || fault.Message == "" {
				t.Errorf("the error is not placed: %#v", err)
			}
			return
		}
		if c.Excludes("/elsewhere/a.c") || c.Level("concurrent-map", "/p/a/b.c", finding.Note) > finding.Error {
			t.Errorf("%+v reaches too far", c)
		}
	})
}

func TestExamplesOfTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no example")
	}
	for _, example := range examples {
		mustParse(t, string(example[1]))
	}
}
