package frontend_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"omplint/frontend"
)

func TestEachFaultHasItsKindPlaceAndRemedy(t *testing.T) {
	f := open(t, frontend.Options{MaxFileSize: 1000})
	for name, c := range map[string]struct {
		text  string
		args  []string
		kind  frontend.ErrorKind
		at    string
		cause string
	}{
		"header.c":    {"\n#include \"gone.h\"\n", nil, frontend.MissingHeader, "header.c:2:10", "'gone.h' was not found"},
		"syntax.c":    {"#define ONE 1\nint x =  ONE +  ;\n", nil, frontend.Syntax, "syntax.c:2:17", "expected expression"},
		"error.c":     {"#error no device\n", nil, frontend.Syntax, "error.c:1:2", "no device"},
		"name.c":      {"void f(void) {\n#pragma omp target \\\n map(to:  nobody)\n;}\n", nil, frontend.Syntax, "name.c:3:11", "'nobody'"},
		"clause.c":    {"void f(int x) {\n#pragma omp target map(too: x)\n;}\n", nil, frontend.Syntax, "clause.c:2:24", "'too' is neither"},
		"library.cpp": {"#include <cstdio>\nint x = std::puts(1);\n", nil, frontend.Syntax, "library.cpp:2:19", "'const char *'"},
		"flag.c":      {"", []string{"-std=c42"}, frontend.BadFlags, "flag.c: ", "c42"},
		"kernel.f90":  {"", nil, frontend.Unsupported, "kernel.f90: ", "Fortran"},
		"wide.c":      {"\xff\xfei\x00n\x00t\x00", nil, frontend.Unsupported, "wide.c", "UTF-16"},
		"large.c":     {strings.Repeat("\n", 1001), nil, frontend.TooLarge, "large.c: ", "1000 bytes"},
		"deep.c":      {"int x = " + strings.Repeat("(", 300), nil, frontend.TooLarge, "deep.c:1:265", "limit of 256"},
		"crash.c":     {"#pragma clang __debug crash\n", nil, frontend.Crash, "crash.c: ", "Clang crashed"},
	} {
		t.Run(name, func(t *testing.T) {
			path := write(t, filepath.Join(t.TempDir(), name), c.text)
			_, err := f.Parse(t.Context(), frontend.Command{File: path, Args: c.args}, nil)
			failure := failureOf(t, err)
			if message := failure.Error(); failure.Kind != c.kind || failure.Remedy == "" || strings.Contains(message, "\n") ||
				!strings.HasPrefix(message, filepath.Dir(path)+"/"+c.at) || !strings.Contains(failure.Cause, c.cause) {
				t.Errorf("got kind %d and %q", failure.Kind, message)
			}
		})
	}
}

func TestPreprocessorsFaultCoversAWholeCharacter(t *testing.T) {
	const text = "#\u201cdefine\n"
	_, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: write(t, t.TempDir()+"/a.c", text)}, nil)
	if got := cut(text, failureOf(t, err).Span); got != "\u201c" {
		t.Errorf("got %q", got)
	}
}

func TestTooManyTokensAreRefused(t *testing.T) {
	path := write(t, t.TempDir()+"/table.c", "int table[] = {"+strings.Repeat("1,", 2_000_000)+"};\n")
	if _, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path}, nil); failureOf(t, err).Kind != frontend.TooLarge {
		t.Errorf("got %v", err)
	}
}

func TestMissingFileAndMissingClang(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir + "/gone.c", dir} {
		if _, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path}, nil); failureOf(t, err).Kind != frontend.Unreadable {
			t.Errorf("got %v", err)
		}
	}
	if _, err := frontend.Open(frontend.Options{LibClang: dir}); failureOf(t, err).Kind != frontend.NoClang {
		t.Errorf("got %v", err)
	}
}

// hanging returns a file whose preprocessing never ends: it includes a pipe that nobody writes to.
func hanging(t *testing.T) frontend.Command {
	t.Helper()
	dir := t.TempDir()
	if err := syscall.Mkfifo(dir+"/pipe.h", 0o600); err != nil {
		t.Fatal(err)
	}
	return frontend.Command{File: write(t, dir+"/hang.c", "#include \"pipe.h\"\n")}
}

func TestHangAndCancellationLeaveNothingBehind(t *testing.T) {
	cmd, scratch := hanging(t), t.TempDir()
	t.Setenv("TMPDIR", scratch)
	if _, err := open(t, frontend.Options{Timeout: 200 * time.Millisecond}).Parse(t.Context(), cmd, nil); failureOf(t, err).Kind != frontend.Timeout {
		t.Errorf("got %v", err)
	}
	f := open(t, frontend.Options{})
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := f.Parse(ctx, cmd, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	f.Close()
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestKilledProcessIsProbablyOutOfMemory(t *testing.T) {
	path := write(t, t.TempDir()+"/a.c", "")
	for victim, script := range map[string]string{
		"the worker":        "kill -KILL $PPID",
		"clang":             "kill -KILL $$",
		"a wrapper's child": "sh -c 'kill -KILL $$'; exit $?",
		"the driver's child": "echo 'clang: error: unable to execute command: Killed' >&2; " +
			"echo 'clang: error: clang frontend command failed due to signal (use -v to see invocation)' >&2; exit 1",
	} {
		_, err := open(t, frontend.Options{LibClang: fedoraPrefix(t, script)}).Parse(t.Context(), frontend.Command{File: path}, nil)
		if f := failureOf(t, err); f.Kind != frontend.Crash || !strings.Contains(f.Cause, "out of memory") || !strings.Contains(f.Remedy, "-j") {
			t.Errorf("%s: got %v", victim, err)
		}
	}
}

func TestFlagsNeitherRunNorLoadNorWrite(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/more", "-MD -MF "+dir+"/written")
	write(t, dir+"/forced.h", "int forced;\n")
	write(t, dir+"/forced.h.pch", "not a precompiled header")
	write(t, dir+"/a.c", "int *p = &forced;\n")
	args := []string{
		"-MD", "-MF", "written", "-o", "written", "-Wp,-MD,written", "-save-temps", "-Xclang", "-load", "-Xclang", "plugin.so",
		"-fplugin=plugin.so", "--config", "more", "@more", "-D@more", "-I", "@more", "-include", "@more", "-B.",
		"--target=../more", "-ivfsoverlay", "more", "-fmodules", "-include", "forced.h",
	}
	if _, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: "a.c", Dir: dir, Compiler: dir + "/cc", Args: args}, nil); err != nil {
		t.Error(err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 4 {
		t.Errorf("the directory now holds %v", files)
	}
}
