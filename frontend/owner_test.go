package frontend_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

const kernelHeader = `#pragma once
#include <stdlib.h>
template <class T> void fill(T *a, int n) {
#pragma omp target teams loop map(from: a[0:n])
  for (int i = 0; i < n; i++) a[i] = 1;
}
`

// parseIn lays out files in a new directory, and parses p/a.cpp from there. The project is a path in it, or empty.
func parseIn(t *testing.T, files map[string]string, project, args string) (unit *ir.Unit, dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(dir, name), strings.ReplaceAll(text, "$DIR", dir))
	}
	command := frontend.Command{File: "p/a.cpp", Dir: dir, Args: strings.Fields(args)}
	if project != "" {
		command.Project = filepath.Join(dir, project)
	}
	unit, err := sharedFrontend(t).Parse(t.Context(), command, nil)
	if err == nil {
		err = ir.Check(unit)
	}
	if err != nil {
		t.Fatal(err)
	}
	return unit, dir
}

func TestWhoseHeader(t *testing.T) {
	const pragma = "#pragma GCC system_header\n"
	for name, c := range map[string]struct {
		header, prefix, project, args string
		forced                        string // the text of build/pch.h
		isOwn                         bool
	}{
		"isystem":               {header: "p/inc", project: "p", args: "-isystem p/inc", isOwn: true},
		"idirafter":             {header: "p/inc", project: "p", args: "-idirafter p/inc", isOwn: true},
		"pragma":                {header: "p/inc", prefix: pragma, project: "p", args: "-Ip/inc", isOwn: true},
		"pragma and isystem":    {header: "p/inc", prefix: pragma, project: "p", args: "-isystem p/inc", isOwn: true},
		"from a system header":  {header: "p/inc", project: "p", args: "-Ip/inc -isystem sdk -include plugin.h", isOwn: true},
		"no project":            {header: "p/inc", args: "-isystem p/inc"},
		"vendored":              {header: "p/third_party", project: "p", args: "-isystem p/third_party"},
		"vendored with -I":      {header: "p/third_party", project: "p", args: "-Ip/third_party", isOwn: true},
		"pragma elsewhere":      {header: "lib", prefix: pragma, project: "p", args: "-Ilib"},
		"precompiled by path":   {header: "p/inc", args: "-Ip/inc", forced: pragma + `#include "$DIR/p/inc/k.h"`, isOwn: true},
		"precompiled by name":   {header: "lib", project: "p", args: "-Ilib/", forced: "#pragma clang system_header\n#include <k.h>", isOwn: true},
		"precompiled system":    {header: "lib", project: "p", args: "-I. -isystem lib", forced: pragma + "#include <k.h>"},
		"precompiled overruled": {header: "lib", project: "p", args: "-Ilib -isystem lib", forced: pragma + "#include <k.h>"},
		"precompiled pragma":    {header: "lib", prefix: pragma, project: "p", args: "-Ilib", forced: pragma + "#include <k.h>"},
	} {
		t.Run(name, func(t *testing.T) {
			unit, dir := parseIn(t, map[string]string{
				"p/a.cpp":         "#include <k.h>\nvoid f(double *a) { fill(a, 8); }\n",
				c.header + "/k.h": c.prefix + kernelHeader, "build/pch.h": c.forced, "sdk/plugin.h": "#include <k.h>\n",
			}, c.project, c.args+" -include build/pch.h")
			var got, want []ir.Span
			for _, d := range directivesOf(unit) {
				got = append(got, ir.Span{File: d.Span.File, Line: d.Span.Line})
			}
			if c.isOwn {
				want = []ir.Span{{File: filepath.Join(dir, c.header, "k.h"), Line: int32(4 + strings.Count(c.prefix, "\n"))}}
			}
			if !slices.Equal(got, want) {
				t.Errorf("got directives at %v, want %v", got, want)
			}
			if i := slices.IndexFunc(unit.Includes, func(path string) bool { return !strings.HasPrefix(path, dir) }); i >= 0 {
				t.Errorf("%s counts as the user's", unit.Includes[i])
			}
		})
	}
}

// Eigen lets a project add members to its classes in this way.
func TestOwnHeaderInsideSystemClass(t *testing.T) {
	unit, _ := parseIn(t, map[string]string{
		"sdk/matrix.h": "namespace sdk {\ntemplate <class T> struct Matrix {\nT *data; int n;\n#include PLUGIN\n};\n}\n",
		"p/members.h":  "void upload() {\n#pragma omp target enter data map(to: data[0:n])\n}\n",
		"p/a.cpp":      "#include <vector>\n#define PLUGIN \"members.h\"\n#include <matrix.h>\nvoid f(sdk::Matrix<double> &m) { m.upload(); }\n",
	}, "p", "-Ip -isystem sdk")
	if got := directivesOf(unit); len(got) != 1 || filepath.Base(got[0].Span.File) != "members.h" {
		t.Errorf("got the directives %v in %q", got, functionsOf(unit))
	}
}

func TestProjectIsPartOfTheCacheKey(t *testing.T) {
	dir, f := t.TempDir(), open(t, frontend.Options{CacheDir: t.TempDir()})
	write(t, dir+"/inc/k.h", kernelHeader)
	file := write(t, dir+"/a.cpp", "#include <k.h>\nvoid f(double *a) { fill(a, 8); }\n")
	for want, project := range []string{"", dir} {
		unit, err := f.Parse(t.Context(), frontend.Command{File: file, Args: []string{"-isystem", dir + "/inc"}, Project: project}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(directivesOf(unit)); got != want {
			t.Errorf("got %d directives with the project %q", got, project)
		}
	}
}
