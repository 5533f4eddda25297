package align

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"omplint/frontend/internal/cpp"
	"omplint/frontend/internal/lex"
	"omplint/frontend/internal/llvm"
	"omplint/frontend/internal/owner"
)

const definitions = `#define NONE
#define ID(x) x
#define TEXT(...) #__VA_ARGS__
#define EXPANDED(...) TEXT(__VA_ARGS__)
#define JOIN(a, b) a ## b
#define THREE(a, b, c) a ## b ## c
#define SELF (SELF + OTHER)
#define OTHER (SELF * 2)
#define CALLS ID
#define OPEN ID(
#define TWICE(x) x x
#define GNU(format, rest...) log(format, ## rest)
#define OPTIONAL(x, ...) log(x __VA_OPT__(, 1 + __VA_ARGS__))
#define NOTHING() 0
#define OMP(...) _Pragma(EXPANDED(omp __VA_ARGS__))
`

var uses = []string{
	"SELF ID(SELF) ID(ID)(1) CALLS (2) ID + CALLS",
	"OPEN 1 ) NOTHING() NOTHING ( ) ID() ID((a, b))",
	"-NONE-1 + ID(+)+ID(x)ID(y) ID(1)ID(.)ID(2) ID(/)/ a",
	"JOIN(I, D)(1) JOIN(, ) JOIN(1, e+3) THREE(, <<, =) THREE(a, , c) JOIN(NONE, NONE)",
	`TEXT( a  +b "\n" '"' ) TEXT() EXPANDED(a NONE b ID( c )ID(d) SELF) TEXT(a` + "\n/* */b)",
	"GNU(a) GNU(a, b, c) OPTIONAL(a) OPTIONAL(a, NONE) OPTIONAL(a, b)",
	"__LINE__ ID(\n__LINE__\n) TWICE(__COUNTER__) __COUNTER__ __FILE__",
	"a OMP(target map(ID(x)[0:SELF])) b ID(_Pragma(\"omp task if(f(\\\"s\\\"))\") c) _Pragma(\"GCC diagnostic push\")",
	"R\"x(\n#define NOT_ONE )\"\n)x\" 1'000 u8\"s\" L'c' a<<=b",
}

func opener(path, text string) Opener {
	return func(string) (*lex.File, error) { return lex.NewFile(path, text), nil }
}

func read(t testing.TB, path, text string) *Run {
	t.Helper()
	install, err := llvm.ThisMachine().Newest()
	if named := os.Getenv("OMPLINT_LIBCLANG"); named != "" {
		install, err = llvm.ThisMachine().Named(named)
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := cpp.Run(cpp.Job{Clang: install.Clang, File: path, Flags: []string{"-std=c++20"}, MaxOutput: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	run, err := Read(output.Text, opener(path, text), owner.NewProject("", path), nil)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// A run has an outline only if every token was predicted.
func TestExpansionAgreesWithClang(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.cpp")
	outline := read(t, path, definitions+"before").Outline
	for _, use := range uses {
		run := read(t, path, definitions+use+"\n")
		if run.Outline == nil {
			t.Errorf("%s: mispredicted", use)
			continue
		}
		outline.Counter = run.Outline.Counter
		if unit, ok := outline.Replay(opener(path, definitions+use+"\n")); !ok || !reflect.DeepEqual(unit.Pieces, run.Pieces) {
			t.Errorf("%s: the replay differs", use)
		}
	}
}

func FuzzReplay(f *testing.F) {
	path := filepath.Join(f.TempDir(), "a.cpp")
	outline := read(f, path, definitions+"before").Outline
	for _, use := range uses {
		f.Add(use)
	}
	f.Fuzz(func(t *testing.T, use string) {
		unit, ok := outline.Replay(opener(path, definitions+use))
		for i := 0; ok && i < len(unit.Pieces); i++ {
			for _, token := range unit.Pieces[i].Tokens {
				if !token.Span.IsValid() || token.Text == "" {
					t.Fatalf("got the token %+v", token)
				}
			}
		}
	})
}
