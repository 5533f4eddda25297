package wanttest

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"omplint/internal/finding"
	"omplint/internal/source"
)

// A want is one expected finding. Its level may be empty.
type want struct {
	file        string
	line        int32
	rule, level string
}

var wantComment = regexp.MustCompile(`(?://|/\*) want(-next)?:([\w ,-]*)`)

// Check runs a fixture and compares its findings with its comments.
func Check(t testing.TB, fixture Fixture) Outcome {
	t.Helper()
	outcome := Run(t, fixture)
	if problems := Mismatches(fixture.Files, outcome.Findings); len(problems) > 0 {
		t.Errorf("%s\n\n%s", strings.Join(problems, "\n"), outcome.Text(t))
	}
	return outcome
}

// Mismatches lists the findings that no comment in files expects, and the comments that no finding meets.
func Mismatches(files map[string][]byte, findings []finding.Finding) []string {
	sources := source.NewFiles(files)
	var wants []want
	for _, path := range slices.Sorted(maps.Keys(files)) {
		wants = append(wants, wantsOf(path, sources.File(path))...)
	}
	var problems []string
	for _, f := range findings {
		line := firstLine(sources.File(f.Span.File), f.Span.Line)
		i := slices.IndexFunc(wants, func(w want) bool {
			return w.file == f.Span.File && w.line == line && w.rule == f.Rule && (w.level == "" || w.level == f.Level.String())
		})
		if i >= 0 {
			wants = slices.Delete(wants, i, i+1)
		} else if !tolerates(files[f.Span.File], f.Rule) {
			problems = append(problems, fmt.Sprintf("%s:%d: unexpected %s %s", f.Span.File, f.Span.Line, f.Rule, f.Level))
		}
	}
	for _, w := range wants {
		problems = append(problems, strings.TrimSpace(fmt.Sprintf("%s:%d: missing %s %s", w.file, w.line, w.rule, w.level)))
	}
	return problems
}

var toleratesLine = regexp.MustCompile(`(?m)^// tolerates:(.*)`)

func tolerates(text []byte, rule string) bool {
	match := toleratesLine.FindSubmatch(text)
	return match != nil && slices.Contains(strings.Fields(string(match[1])), rule)
}

func wantsOf(path string, file *source.File) []want {
	var wants []want
	for line := int32(1); line <= file.LineCount(); line++ {
		match := wantComment.FindStringSubmatch(file.Line(line))
		if match == nil {
			continue
		}
		meant := line
		if match[1] != "" {
			meant++
		}
		for entry := range strings.SplitSeq(match[2], ",") {
			rule, level, _ := strings.Cut(strings.TrimSpace(entry), " ")
			if rule != "none" {
				wants = append(wants, want{path, firstLine(file, meant), rule, level})
			}
		}
	}
	return wants
}

// firstLine returns the line that a line continues, or else the line itself.
func firstLine(file *source.File, line int32) int32 {
	for strings.HasSuffix(file.Line(line-1), `\`) {
		line--
	}
	return line
}
