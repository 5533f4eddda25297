package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestADirectoryChangesOnlyWithWhatIsSearchedFor(t *testing.T) {
	type changes struct{ forSources, forBuilds bool }
	for name, want := range map[string]changes{
		".a.c.swp": {}, "#a.c#": {}, ".#a.c": {}, "a.c~": {}, "4913": {}, "a.o": {}, ".cache/": {}, "build.log": {},
		"b.c": {true, false}, "b.h": {true, false}, "solver/": {true, false},
		"build-gpu/": {true, true}, ".build/": {true, true},
	} {
		dir, seen := t.TempDir(), listings{}
		must(t, os.WriteFile(filepath.Join(dir, "a.c"), nil, 0o600))
		sources, builds := seen.stampOf(input{dir, true}), seen.stampOf(input{dir, false})
		if path := filepath.Join(dir, name); strings.HasSuffix(name, "/") {
			must(t, os.Mkdir(path, 0o700))
		} else {
			must(t, os.WriteFile(path, nil, 0o600))
		}
		wantEqual(t, name, changes{seen.stampOf(input{dir, true}) != sources, seen.stampOf(input{dir, false}) != builds}, want)
	}
}
