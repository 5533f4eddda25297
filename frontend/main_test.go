package frontend_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

// The tests use the libclang that $OMPLINT_LIBCLANG names, or else the newest.
var shared = sync.OnceValues(func() (*frontend.Frontend, error) { return frontend.Open(frontend.Options{NoToolkit: true}) })

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	status := m.Run()
	if f, err := shared(); err == nil {
		f.Close()
	}
	os.Exit(status)
}

func sharedFrontend(t testing.TB) *frontend.Frontend {
	t.Helper()
	f, err := shared()
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func open(t testing.TB, options frontend.Options) *frontend.Frontend {
	t.Helper()
	f, err := frontend.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// parse returns the checked unit of a text that is saved under a name in a new directory.
func parse(t *testing.T, name, text string, args ...string) *ir.Unit {
	t.Helper()
	path := write(t, filepath.Join(t.TempDir(), name), text)
	unit, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path, Args: args}, nil)
	if err == nil {
		err = ir.Check(unit)
	}
	if err != nil {
		t.Fatal(err)
	}
	return unit
}

func failureOf(t *testing.T, err error) *frontend.Error {
	t.Helper()
	failure, ok := errors.AsType[*frontend.Error](err)
	if !ok {
		t.Fatalf("got the error %v, want a *frontend.Error", err)
	}
	return failure
}

func directivesOf(unit *ir.Unit) []*ir.Directive {
	var directives []*ir.Directive
	for _, f := range unit.Functions {
		f.Body.Instrs(func(instr ir.Instr) {
			if d, ok := instr.(*ir.Directive); ok {
				directives = append(directives, d)
			}
		})
	}
	return directives
}

func functionsOf(unit *ir.Unit) []string {
	var names []string
	for _, f := range unit.Functions {
		names = append(names, f.Callee.Name)
	}
	return names
}

// cut returns the text at a span, with LF for each line end.
func cut(text string, span ir.Span) string {
	text = strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)
	offset := func(line, col int32) int {
		return len(strings.Join(strings.SplitAfter(text, "\n")[:line-1], "")) + int(col) - 1
	}
	return text[offset(span.Line, span.Col):offset(span.EndLine, span.EndCol)]
}
