package frontend_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

var fixtureFlag = regexp.MustCompile(`(?m)^// (?:options|flags):.* (-std=\S+|-fopenmp-version=\d+)`)

// fixtureStride has a plain run compare only some of the fixtures. The build tag e2e sets it to 1.
var fixtureStride = 8

func TestPruningChangesNoFixture(t *testing.T) {
	seen := 0
	whole := open(t, frontend.Options{NoPrune: true})
	for _, dir := range []string{"../testdata", "../examples", "../rules/testdata/findings", "internal/lower/testdata"} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".c" && filepath.Ext(path) != ".cpp" {
				return err
			}
			if seen++; seen%fixtureStride != 0 {
				return nil
			}
			text, err := os.ReadFile(path)
			cmd := frontend.Command{File: path}
			if flag := fixtureFlag.FindSubmatch(text); flag != nil {
				cmd.Args = []string{string(flag[1])}
			}
			t.Run(path, func(t *testing.T) {
				t.Parallel()
				if _, err := sharedFrontend(t).Parse(t.Context(), cmd, nil); err != nil {
					t.Skip(err) // as for a library that is not installed
				}
				compareWithWhole(t, whole, cmd)
			})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// compareWithWhole returns a command's unit, which must be what a frontend that does not prune
// gives. It also reports whether the two are alike to the last byte.
func compareWithWhole(t *testing.T, whole *frontend.Frontend, cmd frontend.Command) (*ir.Unit, bool) {
	t.Helper()
	var units [2]*ir.Unit
	var keys [2]frontend.Key
	var facts [2][]string
	for i, f := range []*frontend.Frontend{sharedFrontend(t), whole} {
		unit, key, err := f.Load(t.Context(), cmd, nil)
		if err != nil {
			t.Fatal(err)
		}
		units[i], keys[i], facts[i] = unit, key, factsOf(t, unit)
	}
	for i, side := range []string{"pruned", "whole"} {
		for _, fact := range facts[i] {
			if !slices.Contains(facts[1-i], fact) {
				t.Errorf("only the %s text gives\n%s", side, fact)
			}
		}
	}
	return units[0], keys[0] == keys[1]
}

// placeInText is in the names of closures and unnamed types, and pruning moves it.
var placeInText = regexp.MustCompile(` at [^)]*\)`)

// factsOf returns the printed functions of a unit, and the layouts and signatures that printing leaves out.
func factsOf(t *testing.T, unit *ir.Unit) []string {
	t.Helper()
	var printed strings.Builder
	if err := ir.Print(&printed, unit); err != nil {
		t.Fatal(err)
	}
	facts := strings.Split(strings.TrimSpace(printed.String()), "\n\n")
	eachPointer(reflect.ValueOf(unit), map[any]bool{}, func(part any) {
		var fact []any
		switch part := part.(type) {
		case *ir.Type:
			if fact = append(fact, part.Name, part.Size); part.Record != nil {
				fact = append(fact, part.Record.Destructor != nil, part.Record.Invoke != nil)
				for _, f := range part.Record.Fields {
					fact = append(fact, f.Name, f.Offset)
				}
			}
		case *ir.Callee:
			fact = append(fact, part.Name, part.System, part.Result.Name)
			for _, param := range part.Params {
				fact = append(fact, param.Name)
			}
		default:
			return
		}
		facts = append(facts, placeInText.ReplaceAllString(fmt.Sprintln(fact...), ")"))
	})
	return facts
}

func eachPointer(v reflect.Value, seen map[any]bool, visit func(any)) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && !seen[v.Interface()] {
			seen[v.Interface()] = true
			visit(v.Interface())
			eachPointer(v.Elem(), seen, visit)
		}
	case reflect.Interface:
		eachPointer(v.Elem(), seen, visit)
	case reflect.Struct:
		for i := range v.NumField() {
			eachPointer(v.Field(i), seen, visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			eachPointer(v.Index(i), seen, visit)
		}
	default:
	}
}
