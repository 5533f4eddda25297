package compat

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"omplint/internal/cli"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/scripttest"
	"omplint/internal/wanttest"
)

// Each script starts in a copy of its release's directory.
func TestScripts(t *testing.T) {
	eachRelease(t, func(t *testing.T, dir string) {
		ruleIDs := strings.Fields(read(t, filepath.Join(dir, "rule-ids.txt")))
		testscript.Run(t, testscript.Params{
			Dir:                 filepath.Join(dir, "scripts"),
			RequireExplicitExec: true,
			Cmds: map[string]func(*testscript.TestScript, bool, []string){
				"exits": scripttest.Exits, "replace": scripttest.Replace, "extends": extends,
				"wants": func(ts *testscript.TestScript, _ bool, paths []string) { wants(ts, ruleIDs, paths) },
			},
			Setup: func(env *testscript.Env) error {
				env.Setenv(binaryVariable, *binary)
				if err := os.CopyFS(env.WorkDir, os.DirFS(dir)); err != nil {
					return err
				}
				return scripttest.Setup(env)
			},
		})
	})
}

// A script cannot time a signal, so this is not in one.
func TestStatusOfAnInterruptedRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	args := []string{"--no-cache", "testdata/release1/rules"}
	if status := cli.Run(ctx, args, cli.Streams{Out: io.Discard, Err: io.Discard}); status != 130 {
		t.Errorf("exit status %d, want 130", status)
	}
}

var firstLine = regexp.MustCompile(`(?m)^(\S+):(\d+):\d+: (note|warning|error): .+ \[([a-z-]+)\]$`)

// wants PATH... requires that the text on stdout has just the findings that the "want" comments
// under those paths expect, and none if there is no path. Rules of later releases are ignored.
func wants(ts *testscript.TestScript, ruleIDs, paths []string) {
	levels := map[string]finding.Level{"note": finding.Note, "warning": finding.Warning, "error": finding.Error}
	var findings []finding.Finding
	for _, match := range firstLine.FindAllStringSubmatch(ts.ReadFile("stdout"), -1) {
		line, err := strconv.ParseInt(match[2], 10, 32)
		ts.Check(err)
		if slices.Contains(ruleIDs, match[4]) {
			span := ir.Span{File: ts.MkAbs(match[1]), Line: int32(line)}
			findings = append(findings, finding.Finding{Span: span, Level: levels[match[3]], Rule: match[4]})
		}
	}
	sources := map[string][]byte{}
	for _, root := range paths {
		ts.Check(filepath.WalkDir(ts.MkAbs(root), func(path string, _ fs.DirEntry, err error) error {
			if extension := filepath.Ext(path); err == nil && (extension == ".c" || extension == ".cpp") {
				sources[path], err = os.ReadFile(path)
			}
			return err
		}))
	}
	if problems := wanttest.Mismatches(sources, findings); len(problems) > 0 {
		ts.Fatalf("%s", strings.Join(problems, "\n"))
	}
}
