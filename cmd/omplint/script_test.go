package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"omplint/frontend"
	"omplint/internal/report/sariftest"
	"omplint/internal/scripttest"
)

func TestMain(m *testing.M) {
	frontend.ServeWorker()
	testscript.Main(m, map[string]func(){"omplint": main, "hoard": hoard})
}

func TestScripts(t *testing.T) { testscript.Run(t, scripts("testdata/script")) }

func scripts(dir string) testscript.Params {
	return testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scripttest.Exits, "check": check, "replace": scripttest.Replace, "fixture": fixture, "empty": empty, "many": many,
		},
		Setup: scripttest.Setup,
	}
}

// check STATUS ARG... runs omplint twice: for SARIF, which must be valid, and then for the text
// that the script goes on to match.
func check(ts *testscript.TestScript, _ bool, args []string) {
	scripttest.Exits(ts, false, slices.Insert(slices.Clone(args), 1, "omplint", "--format", "sarif"))
	ts.Check(sariftest.Check([]byte(ts.ReadFile("stdout"))))
	scripttest.Exits(ts, false, slices.Insert(args, 1, "omplint"))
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

// many DIR N adds N empty sources to a directory.
func many(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	for i := range n {
		ts.Check(os.WriteFile(filepath.Join(ts.MkAbs(args[0]), fmt.Sprintf("empty%d.c", i)), nil, 0o666))
	}
}
