package frontend_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
)

// project is a small tree that random edits keep valid.
type project struct {
	t       *testing.T
	random  *rand.Rand
	dir     string
	args    []string
	lines   []string // of main's body
	unsaved frontend.Overlay
}

var statements = []string{
	"a[0] = LIMIT + %d;", "\n\n/* %d */", "note(__LINE__ + %d, __FILE__);", "note(%d, NAME(a [ 0 ]+ \"\\n\"));",
	"#pragma omp target update to(a[0:LIMIT + %d])", "OMP(target update from(a[%d:1]))", "#pragma target update to(a[%d])",
	"a[1] = abs(%d);", "note(JOIN(1, %d), EMPTY \"\");", "a[2] = -EMPTY-%d;", "#if LIMIT > %d\na[3] = 1;\n#endif", "note(%d + __COUNTER__, 0);",
	"#undef LIMIT\n#define LIMIT %d", "a[4] = vendor(%d);", "#if __has_include(\"optional.h\")\na[5] = %d;\n#endif",
}

func (p *project) put(name, text string) {
	path := filepath.Join(p.dir, name)
	if delete(p.unsaved, path); p.random.IntN(4) == 0 {
		p.unsaved[path] = []byte(text)
	} else {
		write(p.t, path, text)
	}
}

func (p *project) putMain() {
	p.put("src/main.c", "#include <stdlib.h>\n#include <vendor.h>\n#include \"limit.h\"\n#define EMPTY\n#define NAME(x) #x\n"+
		"#define JOIN(x, y) x##y\n#define OMP(x) _Pragma(NAME(omp x))\nvoid note(int, const char *);\nint main(void) { int a[9];\n"+
		strings.Join(p.lines, "\n")+"\nreturn size() + OFFSET; }\n")
}

func (p *project) putLimit(dir string) {
	n := p.random.IntN(9)
	p.put(dir+"/limit.h", fmt.Sprintf("#define LIMIT %d\nstatic int size(void) { return %d; }\n", n/3, n))
}

func (p *project) putVendor(dir string) {
	p.put(dir+"/vendor.h", fmt.Sprintf("%s vendor(int);\n", []string{"int", "long", "char"}[p.random.IntN(3)]))
}

func (p *project) remove(name string) {
	delete(p.unsaved, filepath.Join(p.dir, name))
	_ = os.Remove(filepath.Join(p.dir, name))
}

func (p *project) edit() {
	pick := func(choices ...string) string { return choices[p.random.IntN(len(choices))] }
	switch choice := p.random.IntN(14); {
	case choice < 5:
		statement := fmt.Sprintf(pick(statements...), p.random.IntN(3))
		p.lines = slices.Insert(p.lines, p.random.IntN(len(p.lines)+1), statement)
		p.putMain()
	case choice < 6 && len(p.lines) > 0:
		at := p.random.IntN(len(p.lines))
		p.lines = slices.Delete(p.lines, at, at+1)
		p.putMain()
	case choice < 9: // all but the last shadow it
		p.putLimit(pick("src", "early", "late"))
	case choice < 10:
		p.putVendor(pick("early", "system"))
	case choice < 11:
		p.put(pick("src", "late")+"/optional.h", "")
	case choice < 13:
		p.remove(pick("src/limit.h", "early/limit.h", "early/vendor.h", "src/optional.h", "late/optional.h"))
	default:
		p.args[0] = "-DOFFSET=" + pick("0", "1")
	}
}

func TestCacheNeverChangesAUnit(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			p := &project{
				t: t, random: rand.New(rand.NewPCG(seed, 0)), dir: t.TempDir(), unsaved: frontend.Overlay{},
				args: []string{"-DOFFSET=0", "-Iearly", "-Ilate", "-isystem", "system"},
			}
			p.putMain()
			p.putLimit("late")
			p.putVendor("system")
			options := frontend.Options{CacheDir: t.TempDir(), Editor: true}
			cached := open(t, options)
			for step := range 30 {
				if p.edit(); p.random.IntN(10) == 0 {
					damage(t, p.random, options.CacheDir)
					cached = open(t, options)
				}
				cmd := frontend.Command{File: "src/main.c", Dir: p.dir, Args: p.args}
				predicted := cached.Keys([]frontend.Command{cmd}, p.unsaved)[0]
				_, got, err := cached.Load(t.Context(), cmd, p.unsaved)
				if err != nil {
					t.Fatalf("step %d: %v", step, err)
				}
				// A flag that changes nothing makes this a command that the shared frontend has not seen.
				cmd.Args = append(slices.Clone(p.args), fmt.Sprint("-UNEVER_", step))
				_, want, err := sharedFrontend(t).Load(t.Context(), cmd, p.unsaved)
				if err != nil || got != want || predicted != want && predicted != (frontend.Key{}) {
					t.Fatalf("step %d: got %v after predicting %v, want %v (%v) for\n%s", step, got, predicted, want, err, strings.Join(p.lines, "\n"))
				}
			}
		})
	}
}

// damage cuts some of a cache's entries short, and flips a bit in others.
func damage(t *testing.T, random *rand.Rand, dir string) {
	t.Helper()
	entries, _ := filepath.Glob(dir + "/*")
	for _, entry := range entries {
		data, _ := os.ReadFile(entry)
		switch at := random.IntN(len(data) + 1); {
		case at == len(data):
		case at%3 == 0:
			write(t, entry, string(data[:at]))
		case at%3 == 1:
			data[at] ^= 1
			write(t, entry, string(data))
		}
	}
}

// Where no worker can start, whatever still succeeds came from the cache.
func TestUnchangedFileNeedsNoWorker(t *testing.T) {
	options := frontend.Options{CacheDir: t.TempDir()}
	cmd := frontend.Command{File: write(t, t.TempDir()+"/a.c", "#include <stddef.h>\nsize_t x;\n"), Args: []string{"-O2"}}
	_, want, err := open(t, options).Load(t.Context(), cmd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", filepath.Join(options.CacheDir, "missing"))
	write(t, cmd.File, "#include <stddef.h>\nsize_t x;\n")
	cmd.Args = []string{"-O0", "-g"}
	f := open(t, options)
	if unit, got, err := f.Load(t.Context(), cmd, nil); err != nil || got != want || len(unit.Globals) != 1 {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	if got := f.Keys([]frontend.Command{cmd}, nil)[0]; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUnchangedFileWithOwnDeclarationsNeedsNoWorker(t *testing.T) {
	options := frontend.Options{CacheDir: t.TempDir()}
	cmd := frontend.Command{File: write(t, t.TempDir()+"/a.cu", "#include <cuda_runtime.h>\n__device__ int x;\n"), Args: []string{"--cuda-path="}}
	_, want, err := open(t, options).Load(t.Context(), cmd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", filepath.Join(options.CacheDir, "missing"))
	if _, got, err := open(t, options).Load(t.Context(), cmd, nil); err != nil || got != want {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestEarlierTextNeedsNoWorker(t *testing.T) {
	const before, after = "#include <stddef.h>\nsize_t x;\n", "#include <stddef.h>\nptrdiff_t x, y;\n"
	options, cmd := frontend.Options{CacheDir: t.TempDir()}, frontend.Command{File: t.TempDir() + "/a.c"}
	load := func(saved string, unsaved frontend.Overlay) frontend.Key {
		write(t, cmd.File, saved)
		_, key, err := open(t, options).Load(t.Context(), cmd, unsaved)
		if err != nil {
			t.Fatal(err)
		}
		return key
	}
	want, edited := load(before, nil), load(after, nil)
	t.Setenv("TMPDIR", filepath.Join(options.CacheDir, "missing"))
	got := []frontend.Key{load(after, frontend.Overlay{cmd.File: []byte(before)}), load(after, nil), load(before, nil)}
	if want == edited || !slices.Equal(got, []frontend.Key{want, edited, want}) {
		t.Errorf("got %v, where the first text has %v and the second %v", got, want, edited)
	}
}
