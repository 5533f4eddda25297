package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"omplint/frontend"
	"omplint/internal/report/sariftest"
)

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	testscript.Main(m, map[string]func(){"omplint": main})
}

func TestScripts(t *testing.T) { testscript.Run(t, scripts("testdata/script")) }

func scripts(dir string) testscript.Params {
	return testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "check": check, "replace": replace, "fixture": fixture, "empty": empty,
		},
		Setup: func(env *testscript.Env) error {
			// A home of its own keeps the user's cache and git settings out of the tests.
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("OMPLINT_LIBCLANG", os.Getenv("OMPLINT_LIBCLANG"))
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.invalid")
			}
			return nil
		},
	}
}

// exits STATUS PROGRAM ARG... runs a program, which must exit with just that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("a stack trace was printed")
	}
}

// check STATUS ARG... runs omplint twice: for SARIF, which must be valid, and then for the text
// that the script goes on to match.
func check(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, slices.Insert(slices.Clone(args), 1, "omplint", "--format", "sarif"))
	ts.Check(sariftest.Check([]byte(ts.ReadFile("stdout"))))
	exits(ts, false, slices.Insert(args, 1, "omplint"))
}

// replace FILE OLD NEW edits a file. \n stands for a line end.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	old, edited := strings.ReplaceAll(args[1], `\n`, "\n"), strings.ReplaceAll(args[2], `\n`, "\n")
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, edited)), 0o666))
}

// fixture NAME DIR copies the files of testdata/NAME to DIR.
func fixture(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(filepath.Join("testdata", args[0]))))
}

// empty DIR requires that a directory holds nothing.
func empty(ts *testscript.TestScript, _ bool, args []string) {
	left, err := os.ReadDir(ts.MkAbs(args[0]))
	if ts.Check(err); len(left) > 0 {
		ts.Fatalf("%s holds %v", args[0], left)
	}
}
