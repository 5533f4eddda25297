package driver

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"omplint/frontend"
	"omplint/internal/files/filestest"
	"omplint/internal/report"
	"omplint/internal/report/sariftest"
)

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	os.Exit(m.Run())
}

func open(t *testing.T, options Options) *Session {
	t.Helper()
	options.Version = "0"
	s, err := Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func check(t *testing.T, s *Session, request Request) *Result {
	t.Helper()
	result, err := s.Check(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func sarif(t *testing.T, result *Result) string {
	t.Helper()
	var log bytes.Buffer
	if err := report.Write(report.SARIF, &log, result.Report, report.Style{}); err != nil {
		t.Fatal(err)
	}
	sariftest.Validate(t, log.Bytes())
	return log.String()
}

const absent = "absent"

// versions lists the texts that each file of a project takes on. The versions of a file are mostly
// of one length and are written within moments, so that neither size nor time gives an edit away.
func versions() map[string][]string {
	kernel := func(mapType, comment string) string {
		return fmt.Sprintf(`#include <size.h>
void fill(double *a) {
#pragma omp target teams map(%s: a[0:8])
  {
    double tile[TILE];
#pragma omp parallel
    tile[0] = 1;
    a[0] = tile[0];
  }
#ifdef TYPO
#pragma target update to(a[0]) // %s
#endif
}
`, mapType, comment)
	}
	database := func(define string) string {
		return fmt.Sprintf(`[{"directory": ".", "file": "main.c", "command": "cc main.c"},
			{"directory": ".", "file": "fill.c", "command": "cc -Ifirst -Isecond @flags.rsp -D%s fill.c"}]`, define)
	}
	return map[string][]string{
		"main.c": {
			"void fill(double *);\nint main(void) { double a[8] = {0}; fill(a); return a[0]; }\n",
			"void fill(double *);\nint main(void) { double a[4] = {0}; fill(a); return a[0]; }\n",
		},
		"fill.c":                {kernel("from", "a"), kernel("to  ", "b"), kernel("from", "omplint: ignore ignored-directive -- c")},
		"first/size.h":          {absent, "#define TILE 2048\n"},
		"second/size.h":         {"#define TILE oops\n", "#define TILE 512\n", "#define TILE 9000\n"},
		"flags.rsp":             {"-DNONE", "-DTYPO"},
		"compile_commands.json": {database("NONE"), database("TYPO")},
		".omplint.toml": {
			absent, "limits.team-private-warning = 1024", "flags = ['-DTYPO']", "rules.team-private-size = 'note'",
			"[[function]]\nname = 'fill'\ndoes = ''",
		},
	}
}

func TestCachesNeverChangeTheAnswer(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir, texts := filestest.Tree(t, nil), versions()
	write := func(name, text string) {
		filestest.Write(t, dir, map[string]string{name: text})
		if text == absent {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	names := slices.Sorted(maps.Keys(texts))
	for _, name := range names {
		write(name, texts[name][1])
	}

	request := Request{Paths: []string{"."}}
	editor := open(t, Options{Dir: dir, KeepUnits: true, NoCache: true})
	once := func(options Options) string {
		s := open(t, options)
		defer s.Close()
		return sarif(t, check(t, s, request))
	}
	random, answers := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for step := range 2 * len(names) {
		name := names[step%len(names)]
		text := texts[name][random.IntN(len(texts[name]))]
		write(name, text)

		want := once(Options{Dir: dir, NoCache: true, Jobs: 1})
		answers[want] = true
		for way, got := range map[string]string{
			"the cache":            once(Options{Dir: dir, Jobs: 3}),
			"the cache again":      once(Options{Dir: dir}),
			"a long-lived session": sarif(t, check(t, editor, request)),
		} {
			if got != want {
				t.Fatalf("after step %d wrote %q to %s, %s gives another answer", step, text, name, way)
			}
		}
	}
	if len(answers) < 6 {
		t.Errorf("the edits led to only %d different answers", len(answers))
	}
}
