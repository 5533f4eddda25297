package clang_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"omplint/frontend/internal/clang"
)

// describe lists what a parse gave, and closes its unit.
func describe(unit *clang.Unit, err error) string {
	if d, ok := errors.AsType[*clang.Diagnostic](err); ok {
		return fmt.Sprint(d.Message, d.Offset, d.Begin, d.End)
	} else if err != nil {
		return err.Error()
	}
	defer unit.Close()
	var text strings.Builder
	for _, c := range unit.Declarations() {
		c.Tree().Find(func(n *clang.Node) bool {
			start, end := n.Extent()
			fmt.Fprintln(&text, n.Kind(), n.USR(), n.Name(), n.Offset(), start, end)
			return false
		})
	}
	return text.String()
}

func input(text string) clang.Input {
	return clang.Input{Path: "/src/a b.i", Text: []byte(text), Args: []string{"-x", "c++", "-std=c++17"}}
}

func begin(t *testing.T, lib *clang.Library, start string) *clang.Ahead {
	t.Helper()
	ahead, err := lib.ParseAhead(input(start), bytes.Repeat([]byte{' '}, len(start)), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return ahead
}

func TestParsingAheadGivesTheSameTreeOrError(t *testing.T) {
	const header = "template <class F> int call(F f) { return f(); } namespace n { static int k; "
	lib := load(t)
	for _, c := range []struct{ start, rest, mentions string }{
		{header, "int g() { int local = k; struct S {} s; return call([] { return 1; }) + local; } }\n", "a b.i@"},
		{header, "int g() { return missing; } }\n", "missing"},
		{header, "int g() {\n", "expected '}'"},
		{"int a = 1 ", "int b;\n", "expected ';'"},
		{"int a = absent; ", "int b;\n", "absent"},
		{"#include \"absent.h\"\n", strings.Repeat(" ", 1<<20) + "\n", "not found"}, // the pipe is never read
	} {
		in, ahead := input(c.start+c.rest), begin(t, lib, c.start)
		if !ahead.Suits(in) {
			t.Fatalf("%q does not suit its own start", in.Text)
		}
		if got, want := describe(ahead.Finish(in)), describe(lib.Parse(in)); got != want || !strings.Contains(got, c.mentions) {
			t.Errorf("got\n%s\nwant %q in\n%s", got, c.mentions, want)
		}
	}
}

func TestFinishDoesNotParseTheStartAgain(t *testing.T) {
	got := describe(begin(t, load(t), "int early; ").Finish(input("int other; int late;\n")))
	if !strings.Contains(got, "early") || strings.Contains(got, "other") || !strings.Contains(got, "late") {
		t.Errorf("got\n%s", got)
	}
}

func TestAheadSuitsOnlyItsOwnStart(t *testing.T) {
	ahead := begin(t, load(t), "int a; ")
	defer ahead.Abandon()
	otherPath, otherFlags := input("int a; int b;\n"), input("int a; int b;\n")
	otherPath.Path, otherFlags.Args = "/src/c.i", nil
	for _, in := range []clang.Input{input("int c; int b;\n"), otherPath, otherFlags} {
		if ahead.Suits(in) {
			t.Errorf("%s with %v and %q suits", in.Path, in.Args, in.Text)
		}
	}
}
