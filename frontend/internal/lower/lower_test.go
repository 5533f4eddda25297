package lower_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/frontend/internal/llvm"
	"omplint/internal/ir"
)

var update = flag.Bool("update", false, "rewrite the golden files with what the newest libclang gives")

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	os.Exit(m.Run())
}

// eachClang runs test with every installed version, the newest first, since they differ in what they show.
func eachClang(t *testing.T, test func(t *testing.T, f *frontend.Frontend)) {
	t.Helper()
	machine := llvm.ThisMachine()
	newest, err := machine.Newest()
	if err != nil {
		t.Fatal(err)
	}
	for major := newest.Major; major >= llvm.Oldest; major-- {
		install := newest
		if major < newest.Major {
			if install, err = machine.Named(fmt.Sprint("/usr/lib/llvm-", major)); err != nil || install.Major != major || *update {
				continue
			}
		}
		t.Run(fmt.Sprint("clang", major), func(t *testing.T) {
			f, err := frontend.Open(frontend.Options{LibClang: install.Library, Jobs: 1, NoToolkit: true})
			if err != nil {
				t.Fatal(err)
			}
			defer f.Close()
			test(t, f)
		})
	}
}

// parse lowers a file of testdata, or the text that is given for it, and checks the IR's invariants.
func parse(t *testing.T, f *frontend.Frontend, name, text string, args ...string) *ir.Unit {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var unsaved frontend.Overlay
	if text != "" {
		unsaved = frontend.Overlay{path: []byte(text)}
	}
	unit, err := f.Parse(t.Context(), frontend.Command{File: path, Args: args}, unsaved)
	if err != nil {
		t.Fatal(err)
	}
	if err := ir.Check(unit); err != nil {
		t.Error(err)
	}
	return unit
}

// TestGolden compares the IR of each file with the dump beside it. A first line that starts with
// "// flags:" gives the file's compiler flags.
func TestGolden(t *testing.T) {
	goldens, err := filepath.Glob("testdata/*.ir")
	if err != nil || len(goldens) == 0 {
		t.Fatal("no golden files", err)
	}
	eachClang(t, func(t *testing.T, f *frontend.Frontend) {
		for _, golden := range goldens {
			name := filepath.Base(strings.TrimSuffix(golden, ".ir"))
			t.Run(name, func(t *testing.T) {
				if name == "library.cpp" && runtime.GOOS != "linux" {
					t.Skip("the dump has the names and sizes of libstdc++")
				}
				var args []string
				first, _, _ := strings.Cut(read(t, filepath.Join("testdata", name)), "\n")
				if flags, ok := strings.CutPrefix(first, "// flags:"); ok {
					args = strings.Fields(flags)
				}
				var dump strings.Builder
				if err := ir.Print(&dump, parse(t, f, name, "", args...)); err != nil {
					t.Fatal(err)
				}
				if *update {
					if err := os.WriteFile(golden, []byte(dump.String()), 0o644); err != nil {
						t.Fatal(err)
					}
				}
				compareLines(t, dump.String(), read(t, golden))
			})
		}
	})
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// compareLines shows the first line that differs, after those that lead up to it.
func compareLines(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got+"(end)", "\n"), strings.Split(want+"(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("after\n%s\n got %s\nwant %s", strings.Join(gotLines[max(0, i-6):i], "\n"), gotLines[i], wantLines[i])
		}
	}
}
