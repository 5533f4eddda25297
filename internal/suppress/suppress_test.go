package suppress

import (
	"fmt"
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/fix"
	"omplint/internal/ir"
	"omplint/internal/source"
)

func find(text string) []Comment {
	return Find("/a.c", source.NewFile([]byte(text)), []string{"rule-a", "rule-b"})
}

func TestFind(t *testing.T) {
	const comment = "// omplint: ignore rule-a -- why"
	for text, want := range map[string]string{
		comment + "\nx;\ny;":        "[rule-a] why 2-2",
		"x; " + comment + "\ny;":    "[rule-a] why 1-1",
		comment + "\n// more\n\nx;": "[rule-a] why 4-4",
		comment + "\n#pragma omp target \\\n map(a) \\\n map(b)\nx;":         "[rule-a] why 2-4",
		"#pragma omp target \\\n map(a) " + comment + "\nx;":                 "[rule-a] why 1-2",
		comment + "\ncopy(a, \")\",\n  b);\nx;":                              "[rule-a] why 2-3",
		comment + "\nsubmit([&] {\n  x;\n});":                                "[rule-a] why 2-2",
		"\ufeff" + comment + "\r\n#pragma a \\\r\n b\r\nx;\r\n":              "[rule-a] why 2-3",
		"/* omplint: ignore rule-a,rule-b: two\n * lines */\nx;":             "[rule-a rule-b] two lines 3-3",
		"/* omplint: ignore rule-a -- why */ x;":                             "[rule-a] why 1-1",
		"//omplint:ignore rule-a , rule-b — caf\xe9\nx;":                     "[rule-a rule-b] caf\xe9 2-2",
		"// omplint: ignore rule-a --\n// wrapped\nx;":                       "[rule-a] wrapped 3-3",
		"n = 1'000; c = '\"'; " + comment:                                    "[rule-a] why 1-1",
		`s = "\"` + comment + `";`:                                           "",
		"s = R\"x(\n)\" " + comment + "\n)x\";":                              "",
		"/*\nsee\n" + comment + "\n*/":                                       "",
		"//\u00a0omplint:\u00a0ignore\trule-a -- why\nx;":                    "[rule-a] why 2-2",
		"\u00a0" + comment + "\n\u00a0\nx;":                                  "[rule-a] why 3-3",
		"// run omplint: ignore the rest":                                    "",
		"// omplint: ignore rule-a\nx;":                                      `it gives no reason; write "omplint: ignore rule-a -- why the code is right"`,
		"// omplint: ignore rule-bb -- why\nx;":                              `there is no rule "rule-bb"; did you mean "rule-b"?`,
		"// omplint: ignore -- why\nx;":                                      `it is not of the form "omplint: ignore RULE -- reason"`,
		"// omplint: disable rule-a -- why\nx;":                              `it is not of the form "omplint: ignore RULE -- reason"`,
		comment + "\n// omplint: ignore rule-b -- too\n#pragma omp target\n": "[rule-a] why 3-3; [rule-b] too 3-3",
	} {
		var got []string
		for _, c := range find(text) {
			if c.Problem != "" {
				got = append(got, c.Problem)
			} else {
				got = append(got, fmt.Sprintf("%v %s %d-%d", c.Rules, c.Reason, c.First, c.Last))
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q\n got %q\nwant %s", text, got, want)
		}
	}
}

func TestInsertionGoesAboveAContinuedDirective(t *testing.T) {
	file := source.NewFile([]byte("x;\r\n\t#pragma omp target \\\r\n\t\tmap(a)\r\n"))
	f := finding.Finding{Rule: "rule-a", Span: ir.Span{File: "/a.c", Line: 3, Col: 3}}
	edited := string(fix.Edited(file, []finding.Edit{Insertion(f, file, "why")}))
	if want := "x;\r\n\t// omplint: ignore rule-a -- why\r\n\t#pragma omp target \\\r\n\t\tmap(a)\r\n"; edited != want {
		t.Fatalf("got %q, want %q", edited, want)
	}
	if c := find(edited)[0]; !c.Covers("rule-a", 4) || c.Covers("rule-b", 4) || c.Covers("rule-a", 1) {
		t.Errorf("the comment is read as %+v", c)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("// omplint: ignore rule-a -- why\n#pragma omp target \\\n map(a)\n")
	f.Add("f('\"', R\"x(a)x\", 1'0); /* omplint: ignore rule-a,rule-b:\r * c */ (\n")
	f.Fuzz(func(t *testing.T, text string) {
		file := source.NewFile([]byte(text))
		for _, c := range find(text) {
			written := file.Text(c.Span)
			if !strings.HasPrefix(written, "/") || !strings.Contains(written, marker) || c.First < 1 || c.First > c.Last || c.Last > file.LineCount() {
				t.Errorf("%+v is misplaced, at %q", c, written)
			}
			if c.Problem == "" && (c.Reason == "" || len(c.Rules) == 0) {
				t.Errorf("%+v is accepted", c)
			}
		}
	})
}
