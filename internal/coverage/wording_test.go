package coverage_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"omplint/internal/coverage"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// constantsOf returns the names of an enumeration's values. They are read from the package's
// source, so that a new one cannot be overlooked.
func constantsOf(t *testing.T, dir, typeName string) (names []string) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			block, ok := declaration.(*ast.GenDecl)
			if !ok || block.Tok != token.CONST {
				continue
			}
			if first, ok := block.Specs[0].(*ast.ValueSpec).Type.(*ast.Ident); ok && first.Name == typeName {
				for _, spec := range block.Specs {
					names = append(names, spec.(*ast.ValueSpec).Names[0].Name)
				}
			}
		}
	}
	if len(names) < 2 {
		t.Fatalf("%s has the values %v", typeName, names)
	}
	return names
}

func TestEveryReasonIsWordedAndInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/coverage.md")
	if err != nil {
		t.Fatal(err)
	}
	causes := map[string]coverage.Cause{}
	for i, name := range constantsOf(t, "../event", "LossReason")[1:] {
		causes[name] = coverage.Cause{Loss: event.Loss{Reason: event.LossReason(i + 1), At: at(88), Function: "f", Storage: "tiles"}}
	}
	for i, name := range constantsOf(t, ".", "Omission")[1:] {
		causes[name] = coverage.Cause{Omission: coverage.Omission(i + 1)}
	}
	sentences := map[string]bool{}
	for name, cause := range causes {
		section := coverage.Sections(coverage.Items{{Cause: cause}})[0]
		why := section.Groups[0].Why(place)
		if section.Title == "" || section.Remedy == "" || why == "" || sentences[why] || strings.ContainsAny(why+section.Remedy, "{}") {
			t.Errorf("%s lacks words of its own: %q in %+v", name, why, section)
		}
		sentences[why] = true
		cause.Model = ir.OpenACC
		if words := (coverage.Item{Cause: cause}).Verdict(place); strings.Contains(words, "map") || strings.Contains(words, "Map") {
			t.Errorf("%s does not speak OpenACC: %s", name, words)
		}
		if cause.Omission == coverage.NoOmission && cause.Loss.Reason != event.FarFromEdit && !strings.Contains(why, " at a.c:88") {
			t.Errorf("%s does not give the place: %s", name, why)
		}
		if !strings.Contains(string(manual), "\n| `"+section.Reason+"` |") {
			t.Errorf("the manual has no row for %s, %q", name, section.Reason)
		}
	}
}

func TestEveryBoundIsWorded(t *testing.T) {
	for i, name := range constantsOf(t, "../event", "Bound") {
		if limit := coverage.LimitOf(event.Bound(i)); name != "InternalError" && (limit.Name == "" || limit.Remedy == "") {
			t.Errorf("%s has %+v", name, limit)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for want, o := range map[string]event.Offload{
		"This transfer was checked.": {Kind: event.LibraryCopy},
		"This kernel was not checked: 'tiles' became unknown at a.c:88, in the call of 'f', which has no body. " +
			"Add the function's file, or describe it in .omplint.toml.": {
			Gap: event.Loss{Reason: event.NoBody, At: at(88), Function: "f", Storage: "tiles"},
		},
		"This kernel was checked on some paths only: omplint lost track, where paths fork that then differ in a mapping or a pointer. " +
			"There is no remedy: this is a limit of omplint.": {
			Gap: event.Loss{Reason: event.PathsDisagree}, Partly: true,
		},
		"This transfer was not checked: the analysis of '{storage}' was cut short at a.c:3 by the limit on call-depth. " +
			"Raise call-depth under [limits] in .omplint.toml.": {
			Kind: event.DataDirective, Gap: event.Loss{Reason: event.DepthLimit, At: at(3), Function: "{storage}"},
		},
		"This kernel was not checked: 'f' was stepped over at a.c:3 late in a long run, so 'u' became unknown. " +
			"Raise steps under [limits] in .omplint.toml.": {
			Gap: event.Loss{Reason: event.SteppedOver, At: at(3), Function: "f", Storage: "u"},
		},
	} {
		if got := coverage.Of(o).Verdict(place); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
