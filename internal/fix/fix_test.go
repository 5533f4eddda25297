package fix_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("%s holds %q, want %q", filepath.Base(path), got, want)
	}
}

func replace(path string, line, col, endCol int32, text string) finding.Edit {
	return finding.Edit{Span: ir.Span{File: path, Line: line, Col: col, EndLine: line, EndCol: endCol}, Text: text}
}

func insert(path string, line, col int32, text string) finding.Edit {
	return replace(path, line, col, col, text)
}

func safe(edits ...finding.Edit) finding.Finding {
	return finding.Finding{Fixes: []finding.Fix{{Safe: true, Edits: edits}}}
}

func analysis(dir string) fix.Analysis {
	return fix.Analysis{Sources: source.NewFiles(nil), Started: time.Now(), Within: []string{dir}}
}

func TestOnlyTheEditedBytesChange(t *testing.T) {
	for name, test := range map[string]struct{ before, after string }{
		"LF":              {"to(a);\nreturn;\n", "from(a);\nwait;\nreturn;\n"},
		"CRLF":            {"to(a);\r\nreturn;\r\n", "from(a);\r\nwait;\r\nreturn;\r\n"},
		"mixed line ends": {"to(a);\nreturn;\r\n}\n", "from(a);\nwait;\r\nreturn;\r\n}\n"},
		"no last end":     {"to(a);\r\nreturn;", "from(a);\r\nwait;\r\nreturn;"},
		"byte order mark": {"\xef\xbb\xbfto(a);\nreturn;\n", "\xef\xbb\xbffrom(a);\nwait;\nreturn;\n"},
		"Latin-1":         {"to(a); // d\xe9j\xe0\nreturn;\n", "from(a); // d\xe9j\xe0\nwait;\nreturn;\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := write(t, dir, "é b.c", test.before)
			outcome := fix.Apply([]finding.Finding{safe(insert(path, 2, 1, "wait;\n")), safe(replace(path, 1, 1, 3, "from"))}, analysis(dir))
			if len(outcome.Written) != 1 || len(outcome.Refused) != 0 {
				t.Errorf("outcome %+v", outcome)
			}
			wantContent(t, path, test.after)
		})
	}
}

func TestAFileIsReplacedWholeAndKeepsItsModeAndLinks(t *testing.T) {
	dir := t.TempDir()
	header, link := write(t, dir, "real.h", "return;\n"), filepath.Join(dir, "link.h")
	must(t, os.Chmod(header, 0o750))
	must(t, os.Symlink("real.h", link))
	reader, err := os.Open(header)
	must(t, err)
	defer func() { must(t, reader.Close()) }()

	// Two files include the header by one name and a third by the other.
	findings := []finding.Finding{safe(insert(link, 1, 1, "wait;\n")), safe(insert(link, 1, 1, "wait;\n")), safe(insert(header, 1, 1, "wait;\n"))}
	if outcome := fix.Apply(findings, analysis(dir)); len(outcome.Written) != 1 {
		t.Errorf("outcome %+v", outcome)
	}
	wantContent(t, header, "wait;\nreturn;\n")
	if target, err := os.Readlink(link); err != nil || target != "real.h" {
		t.Errorf("the link leads to %q: %v", target, err)
	}
	if info, err := os.Stat(header); err != nil || info.Mode() != 0o750 {
		t.Errorf("the header is %v: %v", info, err)
	}
	if info, err := reader.Stat(); err != nil || info.Size() != int64(len("return;\n")) {
		t.Errorf("the file changed under a reader that had it open: %v, %v", info, err)
	}
	wantEntries(t, dir, 2)
}

func wantEntries(t *testing.T, dir string, want int) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != want {
		t.Errorf("the directory holds %v, want %d entries: %v", entries, want, err)
	}
}

func TestOnlySafeFixesAreMade(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "a.c", "one\ntwo\n")
	risky := finding.Fix{Edits: []finding.Edit{replace(path, 1, 1, 4, "risky")}}
	several := safe(replace(path, 2, 1, 4, "first"))
	several.Fixes = slices.Concat([]finding.Fix{risky}, several.Fixes, safe(insert(path, 3, 1, "second")).Fixes)
	fix.Apply([]finding.Finding{{Fixes: []finding.Fix{risky}}, several}, analysis(dir))
	wantContent(t, path, "one\nfirst\n")
}

func TestAFixThatCollidesWaitsWhole(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "a.c", "if (bad) return;\nmap(a[1:n])\n")
	braced := func(statement string) finding.Finding {
		return safe(insert(path, 1, 10, "{ "+statement+" "), insert(path, 1, 17, " }"))
	}
	findings := []finding.Finding{
		braced("release(a);"), braced("release(b);"),
		safe(replace(path, 2, 7, 10, "0:n")), safe(insert(path, 3, 1, "half\n"), replace(path, 2, 9, 10, "m")),
	}
	if plan := fix.Choose(findings, source.NewFiles(nil)); len(plan.Edits) != 3 {
		t.Errorf("plan %+v", plan)
	}
	fix.Apply(findings, analysis(dir))
	wantContent(t, path, "if (bad) { release(a); return; }\nmap(a[0:n])\n")
}

func TestEditable(t *testing.T) {
	const path = "/a.c"
	sources := source.NewFiles(map[string][]byte{path: []byte("int a;\n  # define CHECK(x) \\ \r\n  if (x) \\\n    return\nCHECK(a);\n")})
	expanded := replace(path, 5, 1, 9, "")
	expanded.Span.Expanded = true
	for name, test := range map[string]struct {
		edits []finding.Edit
		want  bool
	}{
		"plain code":                  {[]finding.Edit{replace(path, 1, 5, 6, "b")}, true},
		"a line above a definition":   {[]finding.Edit{insert(path, 2, 1, "wait;\n")}, true},
		"a line below a definition":   {[]finding.Edit{insert(path, 5, 1, "wait;\n")}, true},
		"text in front of #define":    {[]finding.Edit{insert(path, 2, 1, "wait;")}, false},
		"in a definition":             {[]finding.Edit{replace(path, 2, 18, 19, "y")}, false},
		"in a definition's last line": {[]finding.Edit{insert(path, 4, 1, "wait;\n")}, false},
		"a macro's expansion":         {[]finding.Edit{expanded}, false},
		"past the end of a line":      {[]finding.Edit{insert(path, 1, 40, ";")}, false},
		"past the end of the file":    {[]finding.Edit{insert(path, 9, 1, ";")}, false},
		"backwards":                   {[]finding.Edit{replace(path, 1, 5, 2, "")}, false},
		"overlapping itself":          {[]finding.Edit{replace(path, 1, 1, 4, ""), replace(path, 1, 3, 6, "")}, false},
		"no edits":                    {nil, false},
	} {
		if got := fix.Editable(finding.Fix{Edits: test.edits}, sources); got != test.want {
			t.Errorf("%s: editable is %v", name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for name, test := range map[string]struct {
		meddle func(t *testing.T, path string, a fix.Analysis)
		want   error
	}{
		"saved while the analysis ran": {func(t *testing.T, path string, a fix.Analysis) {
			must(t, os.Chtimes(path, time.Time{}, a.Started.Add(time.Second)))
		}, fix.ErrChanged},
		"swapped for an older file": {func(t *testing.T, path string, a fix.Analysis) {
			a.Sources.File(path)
			must(t, os.WriteFile(path, []byte("other\n"), 0o644))
			must(t, os.Chtimes(path, time.Time{}, a.Started.Add(-time.Hour)))
		}, fix.ErrChanged},
		"read-only": {func(t *testing.T, path string, _ fix.Analysis) { must(t, os.Chmod(path, 0o444)) }, fix.ErrReadOnly},
		"a link out of the project": {func(t *testing.T, path string, _ fix.Analysis) {
			outside := filepath.Join(t.TempDir(), "b.h")
			must(t, os.Rename(path, outside))
			must(t, os.Symlink(outside, path))
		}, fix.ErrOutside},
		"deleted": {func(t *testing.T, path string, a fix.Analysis) {
			a.Sources.File(path)
			must(t, os.Remove(path))
		}, os.ErrNotExist},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			other, refused := write(t, dir, "a.c", "one\ntwo\n"), write(t, dir, "b.h", "three\n")
			a := analysis(dir)
			test.meddle(t, refused, a)
			before, _ := os.ReadFile(refused)
			entries, _ := os.ReadDir(dir)

			both := safe(replace(other, 1, 1, 4, "1"), replace(refused, 1, 1, 6, "3"))
			outcome := fix.Apply([]finding.Finding{both, safe(replace(other, 2, 1, 4, "2"))}, a)
			if len(outcome.Written) != 1 || len(outcome.Refused) != 1 || !errors.Is(outcome.Refused[0].Err, test.want) {
				t.Errorf("outcome %+v, want one refusal: %v", outcome, test.want)
			}
			if after, _ := os.ReadFile(refused); string(after) != string(before) {
				t.Errorf("the refused file became %q", after)
			}
			wantContent(t, other, "one\n2\n")
			wantEntries(t, dir, len(entries))
		})
	}
}
