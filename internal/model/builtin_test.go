package model

import (
	"io/fs"
	"testing"
)

func TestBuiltinFilesPassTheChecksOfAUsersFile(t *testing.T) {
	paths, err := fs.Glob(builtinFiles, "data/*.toml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no built-in files: %v", err)
	}
	set := &Set{apis: map[string]*API{}}
	for _, path := range paths {
		data, err := builtinFiles.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		next, err := set.WithFile(path, data)
		if err != nil {
			t.Error(err)
			continue
		}
		set = &Set{apis: next.apis} // built-in models cannot call each other
	}
}

func BenchmarkLoadStandard(b *testing.B) {
	for b.Loop() {
		loadStandard()
	}
}
