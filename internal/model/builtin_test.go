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
	for _, path := range paths {
		data, err := builtinFiles.ReadFile(path)
		if err == nil {
			err = attempt(path, func() { checkTOML(data); readDocument(data).allow(Keys()...) })
		}
		if err != nil {
			t.Error(err)
		}
	}
	for name, overloads := range Standard().entries {
		for _, e := range overloads {
			if name != e.names[0] {
				continue
			}
			err := attempt("the model of "+name, func() {
				for _, d := range e.definitions {
					d.body()
				}
				new(compiler).compile(Standard(), e)
			})
			if err != nil {
				t.Error(err)
			}
		}
	}
}

func BenchmarkLoadStandard(b *testing.B) {
	for b.Loop() {
		loadStandard()
	}
}
