package clang_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/frontend/internal/clang"
	"omplint/frontend/internal/llvm"
)

func load(t *testing.T) *clang.Library {
	t.Helper()
	install, err := llvm.ThisMachine().Newest()
	if named := os.Getenv("OMPLINT_LIBCLANG"); named != "" {
		install, err = llvm.ThisMachine().Named(named)
	}
	if err != nil {
		t.Fatal(err)
	}
	lib, err := clang.Load(install.Library)
	if err != nil {
		t.Fatal(err)
	}
	return lib
}

func parse(t *testing.T, in clang.Input) *clang.Unit {
	t.Helper()
	unit, err := load(t).Parse(in)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(unit.Close)
	return unit
}

func TestLoadNamesWhatIsMissing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "libclang.so")
	if _, err := clang.Load(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error that names %s", err, path)
	}
}

func TestFirstErrorHasItsPlace(t *testing.T) {
	const text = "# 7 \"user.c\"\nint a = missing;\nint b = absent;\n"
	_, err := load(t).Parse(clang.Input{Path: "marked.c", Text: []byte(text)})
	d, ok := errors.AsType[*clang.Diagnostic](err)
	if !ok || d.Offset != strings.Index(text, "missing") || !strings.Contains(d.Message, "missing") {
		t.Errorf("got %#v", err)
	}
}

func TestTree(t *testing.T) {
	const text = "long f(int n) { return n + sizeof(short[3]); }"
	tree := parse(t, clang.Input{Path: "a.c", Text: []byte(text)}).Declarations()[0].Tree()
	sum := tree.Find(func(n *clang.Node) bool { return n.Kind() == clang.BinaryOperator })
	if start, end := sum.Extent(); text[start:end] != "n + sizeof(short[3])" {
		t.Errorf("the sum is %q", text[start:end])
	}
	if param := sum.Kids[0].Referenced(); param.Name() != "n" || param.Type().Size() != 4 || param.Key() != tree.Kids[0].Key() {
		t.Errorf("the left operand refers to %s %s", param.Type().Name(), param.Name())
	}
	if value, folded := sum.Kids[1].Evaluate(); value != 6 || folded != clang.FoldedInt {
		t.Errorf("the right operand folds to %d (%d), want 6", value, folded)
	}
}

func TestDeclarationsIncludeInstantiations(t *testing.T) {
	const text = "template <class T> struct Box { ~Box() {} void unused() {} }; void f() { Box<int> box; }"
	var names []string
	for _, decl := range parse(t, clang.Input{Path: "a.cpp", Text: []byte(text)}).Declarations() {
		names = append(names, decl.Name())
	}
	if want := []string{"Box", "f", "~Box"}; !slices.Equal(names, want) {
		t.Errorf("the declarations are %q, want %q", names, want)
	}
}
