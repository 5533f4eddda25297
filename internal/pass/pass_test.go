package pass

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"omplint/internal/finding"
	"omplint/internal/ir"
)

func analyzer(name string, run func(*analysis.Pass), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{Name: name, Doc: name, Requires: requires, Run: func(p *analysis.Pass) (any, error) {
		run(p)
		return nil, nil
	}}
}

func TestRequirementsRunFirstAndOnce(t *testing.T) {
	var order []string
	note := func(p *analysis.Pass) { order = append(order, p.Analyzer.Name) }
	base := analyzer("base", note)
	if err := NewDriver(t.Context(), nil).Run(analyzer("a", note, base), analyzer("b", note, base)); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(order, " "); got != "base a b" {
		t.Errorf("got %q", got)
	}
}

func TestInputs(t *testing.T) {
	input := Input[int]("number", "a number")
	got := 0
	user := analyzer("user", func(p *analysis.Pass) { got = p.ResultOf[input].(int) }, input)
	driver := NewDriver(t.Context(), nil)
	if err := driver.Run(user); err == nil {
		t.Error("ran without its input")
	}
	driver.Supply(input, 7)
	if err := driver.Run(user); err != nil || got != 7 {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestCancelledRunFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := NewDriver(ctx, nil).Run(analyzer("a", func(*analysis.Pass) { cancel() }))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDiagnosticKeepsItsPlaces(t *testing.T) {
	at := ir.Span{File: "/a.c", Line: 3, Col: 9, EndLine: 4, EndCol: 2, Expanded: true}
	other := ir.Span{File: "/b.h", Line: 7, Col: 1, EndLine: 7, EndCol: 1}
	driver := NewDriver(t.Context(), nil)
	err := driver.Run(analyzer("a", func(p *analysis.Pass) {
		pos, end := Of(p).Range(at)
		otherPos, otherEnd := Of(p).Range(other)
		if got := p.Fset.Position(pos).String(); got != "/a.c:3:9" {
			t.Errorf("the FileSet gives %s", got)
		}
		p.Report(analysis.Diagnostic{
			Pos: pos, End: end, Category: "rule", Message: "wrong",
			Related: []analysis.RelatedInformation{{Pos: otherPos, Message: "here"}},
			SuggestedFixes: []analysis.SuggestedFix{
				{Message: "mend", TextEdits: []analysis.TextEdit{{Pos: otherPos, End: otherEnd, NewText: []byte("x")}}},
			},
		})
	}, Current))
	want := []finding.Finding{{
		Rule: "rule", Level: finding.Warning, Span: at, Message: "wrong",
		Related: []finding.Related{{Span: other, Message: "here"}},
		Fixes:   []finding.Fix{{Title: "mend", Edits: []finding.Edit{{Span: other, Text: "x"}}}},
	}}
	if err != nil || !reflect.DeepEqual(driver.Findings(), want) {
		t.Errorf("got %+v, %v", driver.Findings(), err)
	}
}
