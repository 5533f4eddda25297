package compat

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "write go-names.txt for a release that has none")

func TestGoNames(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		today, path := listNames(t), filepath.Join(dir, "go-names.txt")
		if _, err := os.Stat(path); *record && errors.Is(err, fs.ErrNotExist) {
			must(t, os.WriteFile(path, []byte(today), 0o666))
		}
		for _, problem := range breaks(read(t, path), today) {
			t.Error(problem)
		}
	})
}

// typeName matches the name of one of omplint's types in a list.
var typeName = regexp.MustCompile(`<[^<> ]+>`)

// breaks returns what of the old list does not hold in today's. A program reaches a type only by
// an exported name, a field or a signature, so the type's own name and package may change. Its
// first mention tells what it is called today.
func breaks(old, today string) (problems []string) {
	current := map[string]string{}
	for line := range strings.Lines(today) {
		name, description, _ := strings.Cut(strings.TrimSpace(line), ": ")
		current[name] = description
	}
	renamed := map[string]string{}
	translate := func(text string) string {
		return typeName.ReplaceAllStringFunc(text, func(name string) string { return renamed[name] })
	}
	for line := range strings.Lines(old) {
		name, description, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if owner := typeName.FindString(name); owner != "" && renamed[owner] == "" {
			continue // what led to it was reported
		}
		now, exists := current[translate(name)]
		if !exists {
			problems = append(problems, name+" is gone")
			continue
		}
		before, after := typeName.FindAllString(description, -1), typeName.FindAllString(now, -1)
		for i := range min(len(before), len(after)) {
			if renamed[before[i]] == "" {
				renamed[before[i]] = after[i]
			}
		}
		if translate(description) != now {
			problems = append(problems, name+" was "+description+", and is "+now)
		}
	}
	return problems
}

func TestBreaks(t *testing.T) {
	const old = "p.F: func (<a.T>) <a.T>\n<a.T>: struct\n<a.T>.X: field int\n"
	for _, c := range []struct{ change, to, want string }{
		{"<a.T>: struct\n", "<a.T>: struct\n<a.T>.Added: field int\np.Added: var int\n", ""},
		{"a.T", "b.Moved", ""},
		{"p.F", "p.G", "p.F is gone"},
		{".X", ".Y", "<a.T>.X is gone"},
		{"field int", "field bool", "<a.T>.X was field int, and is field bool"},
		{") <a.T>", ") <a.U>", "p.F was func (<a.T>) <a.T>, and is func (<a.T>) <a.U>"},
	} {
		if got := strings.Join(breaks(old, strings.ReplaceAll(old, c.change, c.to)), "; "); got != c.want {
			t.Errorf("with %q for %q: got %q, want %q", c.to, c.change, got, c.want)
		}
	}
}
